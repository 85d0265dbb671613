/* Each limit on both sides, and input that is made to exhaust acc, under caps on memory and time.
 * The limits of the lists are in tests/acc/build, and those of the packer in tests/acc/pack. */
#include "base/memory.h"
#include "base/png_encode.h"
#include "tests/support/caps.h"

#include <stdlib.h>
#include <string.h>

/* Runs shell commands that print obj.txt, in a copy of the sandbox. Beside $n they have:
 *   lines N TEXT    N lines of the text, in which each @ is the line's number
 *   doubling N BODY macros m0 to mN, of which m0 is the body and each other uses the last twice */
static void write_script(long n, const char *commands) {
    run_ok("cp -R \"$ACC_SOURCE\"/tests/fuzz/project/* . && chmod -R u+w .");
    run_ok("lines() { seq \"$1\" | sed \"s/.*/$(printf %%s \"$2\" | tr @ '&')/\"; }\n"
           "doubling() { printf \"macro m0 {\\n$2\\n}\\n\"; for i in $(seq \"$1\"); do\n"
           "    printf 'macro m%%d {\\nm%%d\\nm%%d\\n}\\n' $i $((i - 1)) $((i - 1)); done; }\n"
           "n=%ld\n{ %s\n} >obj.txt",
           n, commands);
}

static void assert_refused(Result result, const char *message) {
    ck_assert_msg(result.status == 1, "status %d: %.500s", result.status, result.err);
    assert_contains(result.err, message);
}

typedef struct Limit {
    long most;
    const char *script, *command, *message;
} Limit;

static void try_both_sides(const Limit *limit, int megabytes) {
    write_script(limit->most, limit->script);
    Result result = run_capped(megabytes, limit->command);
    ck_assert_msg(result.status == 0, "status %d: %.500s", result.status, result.err);
    write_script(limit->most + 1, limit->script);
    assert_refused(run_capped(megabytes, limit->command), limit->message);
    run_ok("rm -rf build obj.* more.txt");
}

#define NESTING "nested deeper than the limit of 200"
#define NAMES "more names of this kind than the limit of 65,535"
#define VALUES "more values at once than the limit of 1,024"
#define OUTPUTS "were dropped; the limit is 1,048,576 a frame"
#define INSTRUCTIONS "the limit of 32 million instructions"

static const Limit limits[] = {
    {200, "lines $n 'if age {'; lines $n '}'", "build", NESTING},
    {200, "echo layer $(lines $n '(0 +') age $(lines $n ')')", "build", NESTING},
    {200, "echo layer $(lines $n 'abs(') age $(lines $n ')')", "build", NESTING},
    {200, "for i in $(seq $n); do echo \"macro m$i { m$((i - 1)) }\"; done | sed 1s/m0//; echo m$n",
     "build", NESTING},
    {200,
     "for i in $(seq $n); do echo \"include \\\"$((i + 1))\\\"\" >$i; done; : >$n;"
     "echo 'include \"1\"'",
     "build", NESTING},
    {65535, "lines $n 'L@: randomjump 1 L@'", "build", "are jumped to than the limit of 65,535"},
    {65535, "lines $n 'goto L'; echo L:", "build", NAMES},
    {65535, "lines $n 'emit cue@'", "build", NAMES},
    {65535, "lines $n 'box kind@ 0 0 1 1'", "build", NAMES},
    {1024, "lines $n 'var v@'", "build", "more top-level variables than the limit of 1,024"},
    {1024, "echo 'on A {'; lines $n 'var v@'; echo '}'", "trace", VALUES},
    {1024, "echo 'hold {'; lines $n 'var v@'; echo '}'", "trace", VALUES},
    {4095, "echo \"text digits \\\"$(printf %0${n}d 0)\\\" 0 0 1 0\"", "trace",
     "limit of 4095 bytes"},
    {18, "echo \"text digits \\\"{1e$n / 10}\\\" 0 0 1 0\"", "trace", "out of range"},
    {30, "echo \"text digits \\\"{age:$n}\\\" 0 0 1 0\"", "trace", "up to 30 wide"},
    {9, "echo \"text digits \\\"{age:.$n}\\\" 0 0 1 0\"", "trace", "up to 9 decimals"},
    {16384, "echo rect 0 0 $n 1 0xffffffff", "render -o x.png", "the limit is 16384 a side"},
    {65536, "echo \"on A { repeat $n - 1 { spawn B 0 0 } }\"; echo 'on B { }'", "trace",
     "the limit is 65,536 objects"},
};

START_TEST(a_limit_may_be_reached_and_not_passed) {
    try_both_sides(&limits[_i], USUAL_MEGABYTES);
}
END_TEST

/* Four objects share the work, which would be over the budget of one. */
#define IN_ONE_FRAME(statement)                                                            \
    "echo 'var count'; echo \"on A { repeat 4 i { spawn B 0 0 count=(($n + i) / 4) } }\";" \
    "echo 'on B { repeat count { " statement " } }'"

static const Limit huge_limits[] = {
    {256 << 20,
     "echo 'include \"more.txt\"'; yes \"#$(printf %098d 0)\" | head -c $((n - 19)) >more.txt",
     "compile obj.txt", "the limit of 256 MiB"},
    {32000000,
     "doubling 24 inccount; for i in $(seq 0 24); do [ $((n >> i & 1)) = 0 ] || echo m$i; done",
     "compile obj.txt", INSTRUCTIONS},
    {1 << 20, IN_ONE_FRAME("draw 0 0 0 0"), "trace", OUTPUTS},
    {1 << 20, IN_ONE_FRAME("box a 0 0 1 1"), "trace", OUTPUTS},
    {1 << 20, IN_ONE_FRAME("emit a"), "trace", OUTPUTS},
    {1 << 20, IN_ONE_FRAME("setdata 0 0 0"), "trace", OUTPUTS},
    /* Each line adds 97 MiB. */
    {10, "doubling 20 'drawpart 0 0 0 0 0 1 1 0'; lines $n m20", "compile obj.txt -o /dev/null",
     "the limit of 1 GiB"},
};

START_TEST(a_huge_limit_may_be_reached_and_not_passed) {
    try_both_sides(&huge_limits[_i], HUGE_MEGABYTES);
}
END_TEST

typedef struct Hostile {
    const char *script, *command;
    const char *message; /* NULL if there is nothing wrong with it */
} Hostile;

#define RUNAWAY "ran too long without ending a frame"

static const Hostile hostile[] = {
    {"doubling 60 inccount; echo m60", "build", INSTRUCTIONS},
    {"doubling 60 ''; echo m60", "build", INSTRUCTIONS},
    {"doubling 23 \"$(lines 12 L@:)\"; echo m23", "build", INSTRUCTIONS},
    {"doubling 23 \"$(lines 12 'if 1 { }')\"; echo m23", "build", INSTRUCTIONS},
    {"doubling 24 'layer 256'; echo m24", "build", "from 0 to 255"},
    {"doubling 24 'layer sine(1)'; echo m24", "build", "did you mean 'sin'"},
    {"lines 99 'layer no@'; doubling 24 'layer no'; echo m24", "build", "unknown name 'no'"},
    {"echo 'macro a { b }'; echo 'macro b { a }'; echo a", "build", "uses itself"},
    {"echo 'include \"b\"'; echo 'include \"obj.txt\"' >b", "build", NULL},
    {"lines 200000 'include \"obj.txt\"'", "build", NULL},
    {"ln -s . here; echo 'include \"here\\obj.txt\"'", "build", NULL},
    {"ln -s a b; ln -s b a; echo 'include \"a\"'", "build", "levels of symbolic links"},
    {"ln -s .. art/more/up; echo 'all art/' >sprites.txt", "build", "loop"},
    {"ln -s .. art/more/up", "pack art -o out", "loop"},
    {"mkfifo pipe; echo 'include \"pipe\"'", "build", "cannot read"},
    {"lines 60000 'const a_name_that_is_as_long_as_any_that_is_compared_number_@ = 0';"
     "lines 100 'layer a_name_that_is_as_long_as_any_that_is_compared_numbr_@'",
     "build", "did you mean"},
    {"printf 'text digits \"{'; lines 1000000 : | tr -d '\\n'", "build", "error"},
    {"printf a; lines 300000 '\u0301\u0323' | tr -d '\\n'; echo :", "build", NULL},
    {"echo layer \"($(lines 100000 ! | tr -d '\\n') 1)\"", "build", NESTING},
    {"printf 'layer (0'; lines 1000000 '+ age' | tr -d '\\n'; echo ')'", "build", NULL},

    {"echo 'on A { hold { spawn A 0 0 } }'", "trace", "the limit is 65,536 objects"},
    {"echo 'on A { hold { spawn A 0 0 } }'", "render -o x.gif", "the limit is 65,536 objects"},
    {"echo 'on A { repeat 1e300 { spawn A 0 0 } }'", "trace", RUNAWAY},
    {"echo 'on A { repeat 60000 { spawn B 0 0 } }'; echo 'on B { repeat 1e300 { } }'", "trace",
     RUNAWAY},
    {"echo 'on A { repeat 60000 { spawn B 0 0 } }'; doubling 18 'mirror 0';"
     "echo 'on B { hold { m18 } }'",
     "trace --frames 3", RUNAWAY},
    /* A jump back over a long animation runs little of it. */
    {"echo 'on A { repeat 2000 { spawn B 0 0 } }'; echo 'on B {'; echo 'First: frameend';"
     "echo 'goto Last'; lines 100000 'setdata 0 0 0'; echo 'Last: goto First'; echo '}'",
     "trace --frames 4", NULL},
};

START_TEST(what_is_made_to_exhaust_acc_ends_within_the_caps) {
    const Hostile *input = &hostile[_i];
    write_script(0, input->script);
    Result result = run_capped(USUAL_MEGABYTES, input->command);
    if (input->message)
        assert_refused(result, input->message);
    else
        ck_assert_msg(result.status == 0, "status %d: %.500s", result.status, result.err);
}
END_TEST

static const char *const bad_lines[] = {"draw", "layer no@", "goto No", ")", "L:", "include \"@\""};

START_TEST(a_million_errors_print_a_screenful) {
    write_script(0, format_text("lines 1000000 '%s'", bad_lines[_i]));
    Result result = run_capped(USUAL_MEGABYTES, "build");
    assert_refused(result, "stopped after 100 errors");
    int lines = 0;
    for (const char *next = result.err; *next; next++)
        lines += *next == '\n';
    ck_assert_int_le(lines, 24);
}
END_TEST

/* Its header gives this size, and its pixels are one clear row. */
static void write_png(const char *path, uint32_t width, uint32_t height) {
    Buffer file = {0};
    acc_image row = {width, 1, memory_zeroed(width, 4)};
    png_begin(&file, width, height);
    size_t mark = png_begin_chunk(&file, "IDAT");
    png_append_pixels(&file, &row, 1);
    png_end_chunk(&file, mark);
    png_end_chunk(&file, png_begin_chunk(&file, "IEND"));
    write_bytes(path, file.items, file.count);
    free(file.items);
    free(row.pixels);
}

START_TEST(a_texture_may_be_16384_pixels_wide_and_no_wider) {
    write_text("textures.txt", "a.png");
    write_text("sprites.txt", "0 16383 0 16384 1");
    write_text("obj.txt", "draw 0 0 0 0xffffffff");
    write_png("a.png", 16384, 1);
    ck_assert_int_eq(run_capped(USUAL_MEGABYTES, "render --size 16384x1 -o x.png").status, 0);
    write_png("a.png", 16385, 1);
    assert_refused(run_capped(USUAL_MEGABYTES, "build"), "the limit is 16,384 pixels a side");
}
END_TEST

static const char *const png_readers[] = {"build", "pack art -o out", "render build -o x.png"};

START_TEST(a_png_that_claims_to_be_huge_is_refused_unread) {
    write_script(0, "echo end");
    run_ok("acc build");
    write_png("art/1.png", 16384, 16384);
    write_png("build/sheet.png", 16384, 16384);
    assert_refused(run_capped(USUAL_MEGABYTES, png_readers[_i]), "too small for 16384x16384");
}
END_TEST

static const char *const built_files[] = {"obj.oc", "sprites.dat", "textures.str", "sheet.png"};

START_TEST(a_link_in_a_built_set_is_not_followed_out_of_it) {
    write_script(0, "echo draw 0 0 0 0xffffffff");
    run_ok("acc build && acc trace build && mv build/%s build-2 && ln -s ../build-2 build/%s",
           built_files[_i], built_files[_i]);
    if (_i < 2) /* a trace opens no texture, nor their list */
        assert_refused(run_capped(USUAL_MEGABYTES, "trace build"), "outside");
    assert_refused(run_capped(USUAL_MEGABYTES, "render build -o x.png"), "outside");
}
END_TEST

START_TEST(a_fault_in_a_built_set_quotes_no_file_that_the_set_names) {
    write_text("secret.txt", "layer (256 + age) // private");
    write_text("project/obj.txt", "include \"../secret.txt\"");
    run_ok("acc build project -o set");
    assert_refused(run_capped(USUAL_MEGABYTES, "trace project"), "private");
    Result result = run_capped(USUAL_MEGABYTES, "trace set");
    assert_refused(result, "../secret.txt:1: error");
    ck_assert(!strstr(result.err, "private"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_limit_may_be_reached_and_not_passed, 0, COUNT_OF(limits));
    if (!instrumented)
        tcase_add_loop_test(tests, a_huge_limit_may_be_reached_and_not_passed, 0,
                            COUNT_OF(huge_limits));
    tcase_add_loop_test(tests, what_is_made_to_exhaust_acc_ends_within_the_caps, 0,
                        COUNT_OF(hostile));
    tcase_add_loop_test(tests, a_million_errors_print_a_screenful, 0, COUNT_OF(bad_lines));
    tcase_add_test(tests, a_texture_may_be_16384_pixels_wide_and_no_wider);
    tcase_add_loop_test(tests, a_png_that_claims_to_be_huge_is_refused_unread, 0,
                        COUNT_OF(png_readers));
    tcase_add_loop_test(tests, a_link_in_a_built_set_is_not_followed_out_of_it, 0,
                        COUNT_OF(built_files));
    tcase_add_test(tests, a_fault_in_a_built_set_quotes_no_file_that_the_set_names);
}
