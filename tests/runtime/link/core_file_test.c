/* acc_core.c, dropped into a project with another compiler and other flags. */
#include "base/memory.h"
#include "tests/samples/install.h"

#define STRICT " -std=c11 -pedantic-errors -Wall -Wextra -Werror"

/* make check takes only the first, which is quick. make check-compilers takes all. */
static const char *const compilers[] = {
    "tcc -Wall -Werror",
    "gcc -O2" STRICT,
    "clang -O2" STRICT,
    "clang -O0 -DACC_NO_HINTS" STRICT " -Wno-unused-parameter",
    /* Left to themselves, both fuse a multiply and an add where the processor can. */
    "gcc -O3 -march=native",
    "clang -O3 -march=native",
#ifdef __x86_64__
    "gcc -O2 -m32 -msse2 -mfpmath=sse",
#endif
};

/* A cue's value is a double, and so shows an error that rounding to a draw's floats would hide. */
static const char arithmetic[] =
    "input rate = 0.37\n"
    "on Sums {\n"
    "    over 150 inout_back {\n"
    "        var a = frame * rate - 20\n"
    "        emit v (sin(a) * a + cos(a * a))\n"
    "        emit v (atan2(a, 3.3) + pow(1.1, a) * exp(a / 9) + sqrt(a * a + 0.1))\n"
    "        emit v (0.1..7.7)\n"
    "        group a a rot=a sx=(a / 7) { draw 0 a 0.3 rot=0..9 color=hsv(a * 9, 0.7, 0.9) }\n"
    "    }\n"
    "}\n";

static const char *digests_by(const char *program) {
    return run_ok("for folder in built/*; do (cd $folder && ../../%s) || exit; done", program);
}

START_TEST(the_two_files_give_the_same_bits_as_the_library) {
    run_ok("acc init sums");
    write_text("sums/obj.txt", arithmetic);
    run_ok("for script in sums/obj.txt \"$ACC_SOURCE\"/samples/*/obj.txt; do "
           "folder=${script%%/*}; acc build \"$folder\" -o built/${folder##*/} || exit; done");
    run_ok("cp \"$ACC_BUILD/runtime/link/acc_core.c\" \"$ACC_SOURCE/runtime/include/acc.h\" "
           "\"$ACC_SOURCE/tests/runtime/link/digest.c\" .");
    run_ok(COMPILER " " FLAGS " digest.c \"$ACC_BUILD/libacc-core.a\" -lm -o library");
    run_ok("%s digest.c acc_core.c -lm -o dropped", compilers[_i]);
    const char *expected = digests_by("library");
    assert_contains(expected, "Sums: 150 draws");
    write_text("expected", expected);
    write_text("actual", digests_by("dropped"));
    ck_assert_str_eq(run("diff expected actual | head").out, "");
}

/* The macro is what a compiler defines for the x87 unit, as with a plain -m32. */
START_TEST(the_core_refuses_arithmetic_that_would_give_other_draws) {
    static const char *const flags[] = {"-ffast-math",
                                        "-U__FLT_EVAL_METHOD__ -D__FLT_EVAL_METHOD__=2", "-m32"};
    Result result = run(COMPILER " %s -I\"$ACC_SOURCE/runtime/include\" -fsyntax-only "
                                 "\"$ACC_BUILD/runtime/link/acc_core.c\"",
                        flags[_i]);
    ck_assert_int_ne(result.status, 0);
    assert_contains(result.err, _i ? "-mfpmath=sse" : "without -ffast-math");
}

void add_tests(TCase *tests) {
    bool takes_all = getenv("ACC_TEST_COMPILERS");
    int refusals = 2;
#ifdef __x86_64__
    refusals += takes_all;
#endif
    if (have_program("tcc"))
        tcase_add_loop_test(tests, the_two_files_give_the_same_bits_as_the_library, 0,
                            takes_all ? (int)COUNT_OF(compilers) : 1);
    tcase_add_loop_test(tests, the_core_refuses_arithmetic_that_would_give_other_draws, 0,
                        refusals);
}
