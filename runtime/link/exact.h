/* Forbids fused multiply-adds, which round once where the source rounds twice, and so would give
 * other draws. Our own build passes -ffp-contract=off, but acc_core.c is compiled with a game's
 * flags. gcc ignores the standard's pragma, and Visual C++ has another. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#else
#pragma STDC FP_CONTRACT OFF
#endif
