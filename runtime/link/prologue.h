/* What acc_core.c starts with, in place of the flags that our own build passes. */

/* Forbids fused multiply-adds, which round once where the source rounds twice, and so would give
 * other draws. gcc ignores the standard's pragma, and Visual C++ has another. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#else
#pragma STDC FP_CONTRACT OFF
#endif

/* The headers have inline functions that only the rest of acc calls. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-function"
#endif
