/* How a build works with other tools: compilers, make, ninja, editors and terminals. */
#include "tests/support/projects.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

START_TEST(init_writes_a_project_whose_events_all_run) {
    run_ok("acc init 'new/my game' && cd 'new/my game' && acc build");
    load_built("new/my game/build");
    uint32_t count = acc_name_count(acc_assets_program(loaded_assets()), ACC_EVENTS);
    ck_assert_uint_gt(count, 1);
    for (uint32_t event = 0; event < count; event++)
        assert_contains(run_ok("acc trace 'new/my game' --json --event %u", event), "\"sprite\"");
}
END_TEST

START_TEST(init_overwrites_nothing_and_leaves_no_half_project) {
    write_text((const char *[]){"art/spark.png", "OBJ.TXT"}[_i], "mine");
    const char *before = folder_digest(".");
    Result result = run("acc init .");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "overwrites nothing");
    ck_assert_str_eq(folder_digest("."), before);
}
END_TEST

START_TEST(the_header_compiles_as_c_and_cpp_for_any_names) {
    write_test_image("a.png", 4, 2, 1);
    write_text("obj.txt", "goto Twice\ngoto Twice\nTwice:\nend\ninput int = 1\n"
                          "on 시작 {\nemit class\nbox NULL 0 0 1 1\n}\n");
    build_list("a a.png\nA a.png grid 2 2\nCOUNT a.png\n__ a.png\né a.png\nก a.png\n"
               "\xf0\x9e\xa4\x80 a.png\n\xe2\xb8\xaf a.png\nfont a a.png chars \"a\"\n");
    write_text("use.c",
               "#include \"build/assets.h\"\n#include \"build/assets.h\"\n"
               "typedef char right[EVENT_Twice == 0 && EVENT_시작 == 2 && INPUT_int == 0 &&\n"
               "  CUE_class == 0 && BOX_NULL == 0 && SPRITE_A + LENGTH_A == SPRITE_COUNT &&\n"
               "  SPRITE_é == 5 && SPRITE_u0E01 == 6 && FONT_a == 0 ? 1 : -1];\n");
    run_ok("cc -std=c99 -pedantic-errors -Wall -Werror -fsyntax-only use.c");
    for (int standard = 11; standard <= 20; standard += 9)
        run_ok("c++ -std=c++%d -pedantic-errors -Wall -Werror -fsyntax-only -x c++ use.c",
               standard);
}
END_TEST

START_TEST(the_scripts_constants_reach_c_exactly) {
    write_text("more.txt", "const INK = 0x00171226, 너비 = 3, ก = 1, u0E01 = 2\n");
    write_text(
        "obj.txt",
        "on A {\nconst INNER = 1\nmove W 0\n}\ninclude \"more.txt\"\n"
        "const W = 384, DOWN = -3, THIRD = 1 / 3, BIG = 4294967296, VAST = 1e300, NO_END = 1 / 0\n"
        "const WORDS = \"\\\"a\\\\\\n?\?/ */ é1 {W}\", NONE = \"\", ROWS = lines(WORDS)\n");
    run_ok("acc build --prefix L1_");
    write_text("use.c",
               "#include \"build/assets.h\"\n#include <math.h>\n#include <string.h>\n"
               "#define C(name) L1_ACC_CONST_##name\n#ifdef L1_ACC_CONST_INNER\n#error\n#endif\n"
               "typedef char right[C(W) == 384 && 1-C(DOWN) == 4 && C(INK) == 0x171226 &&\n"
               "  C(너비) == 3 && C(u0E01) == 2 && C(ROWS) == 2 && sizeof C(NONE) == 1 ? 1 : -1];\n"
               "int main(void) { return C(THIRD) != 1.0 / 3 || C(BIG) / 8589934592 != 0.5 ||\n"
               "  C(VAST) != 1e300 || C(NO_END) < 1e308 ||\n"
               "  strcmp(C(WORDS), \"\\\"a\\\\\\n?\" \"?/ */ é1 384\"); }\n");
    run_ok("cc -std=c99 -pedantic-errors -Wall -Werror use.c -o use && ./use");
}
END_TEST

START_TEST(only_a_constants_value_or_name_changes_the_header) {
    write_text("obj.txt", "const A = 1, B = 2\non E { move A B }\n");
    run_ok("acc build && cp build/assets.h before.h");
    write_text("obj.txt", "\nconst B = 1 + 1\non E {\nconst C = 5\nmove A C\n}\nconst A = 1\n");
    run_ok("acc build && cmp build/assets.h before.h");
    write_text("obj.txt", "const A = 1, B = 2.5\non E { move A B }\n");
    assert_contains(run_ok("acc build && cat build/assets.h"), "#define ACC_CONST_B 2.5\n");
}
END_TEST

START_TEST(the_header_of_a_second_set_is_a_compile_error) {
    write_text("one/obj.txt", "on A { end }\n");
    write_text("two/obj.txt", "on B { end }\n");
    run_ok("acc build one && acc build one -o same && acc build two");
    const char *compile = "echo | cc -fsyntax-only -include one/build/assets.h -x c - -include";
    run_ok("%s same/assets.h", compile);
    Result result = run("%s two/build/assets.h", compile);
    ck_assert_int_ne(result.status, 0);
    assert_contains(result.err, "the assets.h of another set is already included");
}
END_TEST

START_TEST(sets_with_prefixes_share_a_source_file) {
    write_text("plain/obj.txt", "on Z { end }\n");
    write_text("one/obj.txt", "on A { end }\non Z { end }\n");
    write_text("two/obj.txt", "on A { end }\non B { end }\non Z { box hit 0 0 1 1 }\n");
    write_test_image("two/a.png", 4, 2, 1);
    write_text("two/sprites.txt", "pack prefix L2_\né a.png grid 2 2\n");
    run_ok("acc build plain && acc build one --prefix L1_ && acc build two");
    write_text("use.c", "#include \"one/build/assets.h\"\n#include \"plain/build/assets.h\"\n"
                        "#include \"two/build/assets.h\"\n#include \"one/build/assets.h\"\n"
                        "typedef char right[EVENT_Z == 0 && L1_EVENT_Z == 1 && L2_EVENT_Z == 2 &&\n"
                        "  L2_BOX_hit == 0 && L2_LENGTH_é == L2_ASSETS_SPRITE_COUNT ? 1 : -1];\n");
    run_ok("cc -std=c99 -pedantic-errors -Wall -Werror -fsyntax-only use.c");

    /* The command line overrides the list, and nothing but the header changes. */
    run_ok("cp -r two/build before && acc build two --prefix L1_");
    assert_contains(run("cc -fsyntax-only use.c").err, "as with acc build --prefix");
    run_ok("diff -r -x assets.h -x '.*' before two/build");
    run_ok("acc build two && cmp before/assets.h two/build/assets.h");
}
END_TEST

START_TEST(a_prefix_that_cannot_start_a_name_is_refused) {
    static const char *const prefixes[] = {"1st_", "a-b", "é", "*/",
                                           "this_one_is_a_byte_over_the_limit"};
    write_text("obj.txt", "on A { end }\n");
    for (size_t i = 0; i < sizeof prefixes / sizeof prefixes[0]; i++)
        assert_contains(run("acc build --prefix '%s'", prefixes[i]).err, "the start of a C name");
    write_text("sprites.txt", "pack prefix a.b\n");
    assert_contains(run("acc build").err, "the start of a C name");
    ck_assert(!file_exists("build/assets.h"));
    assert_contains(run("acc pack . -o out --prefix A_").err, "unknown option");
}
END_TEST

START_TEST(two_names_for_one_identifier_are_both_named) {
    write_test_image("a.png", 2, 2, 1);
    assert_list_refused("ก a.png\nu0E01 a.png\n", "'ก' and 'u0E01' would both be SPRITE_u0E01");
}
END_TEST

#define BUILD_RULE "acc build game -o out --depfile out/deps.d && echo built"

/* The pauses let the file system's clock move on, as these tools compare times. */
static bool tool_rebuilds(const char *tool, const char *edit) {
    return run("sleep 0.02 && %s && sleep 0.02 && MAKEFLAGS= %s >log", edit, tool).status == 0 &&
           run("grep -qx built log").status == 0;
}

static void check_depfile(const char *tool) {
    write_test_image("game/my art: $1 #2/é (copy).png", 2, 2, 1);
    write_test_image("spare.png", 2, 2, 2);
    write_text("game/sprites.txt", "art \"my art: $1 #2/\"\n");
    write_text("game/obj.txt", "include \"more.txt\"\n");
    write_text("game/more.txt", "end\n");
    write_text("Makefile", "out/sprites.dat:\n\t@" BUILD_RULE "\n-include out/deps.d\n");
    write_text("build.ninja", "rule acc\n  command = " BUILD_RULE "\n  depfile = out/deps.d\n"
                              "build out/sprites.dat: acc\n");
    static const char *const steps[] = {"true",
                                        "touch game/more.txt",
                                        "touch game/my*/*.png",
                                        "cp spare.png game/my*/",
                                        "rm game/my*/spare.png",
                                        "touch -d yesterday game/textures.txt",
                                        "rm game/textures.txt"};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        ck_assert_msg(tool_rebuilds(tool, steps[i]), "no build after: %s", steps[i]);
        ck_assert_msg(!tool_rebuilds(tool, "true"), "a second build after: %s", steps[i]);
    }
    run_ok("ln -s ../../later game/my*/");
    tool_rebuilds(tool, "true");
    ck_assert(tool_rebuilds(tool, "mkdir later && cp spare.png later"));
    ck_assert(tool_rebuilds(tool, "(cd game/my*/ && cp *.png 'a;touch hit;=%[1].png')"));
    ck_assert(tool_rebuilds(tool, "rm game/my*/a*.png"));
    ck_assert(!file_exists("hit"));
}

START_TEST(make_rebuilds_just_when_an_input_changed) {
    check_depfile("make");
}
END_TEST

START_TEST(ninja_rebuilds_just_when_an_input_changed) {
    check_depfile("ninja");
}
END_TEST

START_TEST(make_settles_when_it_runs_in_the_projects_folder) {
    write_text("obj.txt", "end\n");
    write_text("Makefile",
               "game: out/sprites.dat\n\t@sleep 0.02 && rm -f game && touch game && echo built\n"
               "out/sprites.dat:\n\t@acc build -o out --depfile out/deps.d\n"
               "-include out/deps.d\n");
    ck_assert(tool_rebuilds("make", "true"));
    ck_assert(!tool_rebuilds("make", "true"));
    ck_assert(tool_rebuilds("make", "touch textures.txt"));
    ck_assert(!tool_rebuilds("make", "true"));
}
END_TEST

static void edit_and_await(const char *edit, const char *condition) {
    run_ok("%s && for i in $(seq 3000); do %s && exit; sleep 0.01; done; false", edit, condition);
}

START_TEST(watching_follows_saves_of_every_kind_and_outlives_errors) {
    write_test_image("art/a.png", 2, 2, 1);
    write_text("sprites.txt", "art art/\n");
    /* The timeout ends the watcher even if this test fails first. */
    pid_t watcher = fork();
    if (watcher == 0) {
        execlp("sh", "sh", "-c", "exec timeout 100 acc build --watch >log 2>&1", (char *)NULL);
        _exit(127);
    }
    static const char *const steps[][2] = {
        {"true", "SPRITE_art_a"},
        {"echo 'on Appears { end }' >obj.txt", "EVENT_Appears"},
        {"echo 'on Renamed { end }' >new && mv new obj.txt", "EVENT_Renamed"},
        {"mv obj.txt obj.txt~ && echo 'on Backed { end }' >obj.txt", "EVENT_Backed"},
        {"mkdir art/new && cp art/a.png art/new/b.png", "SPRITE_art_new_b"},
        {"cp art/a.png art/new/c.png", "SPRITE_art_new_c"},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        edit_and_await(steps[i][0], format_text("grep -qs %s build/assets.h", steps[i][1]));
    edit_and_await("echo 'include \"lib/more.txt\"' >obj.txt", "grep -q more.txt log");
    run_ok("grep -q EVENT_Backed build/assets.h");
    edit_and_await("mkdir lib && echo 'on Mended { end }' >lib/more.txt",
                   "grep -qs EVENT_Mended build/assets.h");
    kill(watcher, SIGTERM);
    waitpid(watcher, NULL, 0);
}
END_TEST

START_TEST(a_build_sums_up_on_a_terminal_and_is_quiet_in_a_pipe) {
    write_test_image("a.png", 30, 30, 1);
    write_text("sprites.txt", "a a.png\n");
    ck_assert_str_eq(run_ok("acc build 2>&1"), "");
    assert_contains(run_ok("TERM=xterm script -qec 'acc build' /dev/null </dev/null"),
                    "build: 1 sprite, 1 page, 100.0% full, ");
}
END_TEST

START_TEST(a_file_may_be_written_to_the_standard_output) {
    write_text("sprites.txt", "");
    assert_contains(run_ok("acc build --depfile /dev/stdout | cat"), "build/sprites.dat:");
    assert_contains(run_ok("(echo first && acc build --depfile /dev/stdout) >log && cat log"),
                    "first\nbuild/sprites.dat:");
}
END_TEST

static const char *const printing[] = {"trace --frames 500", "trace --frames 1", "--version",
                                       "dump build/obj.oc",  "build --help",     "init new"};

START_TEST(a_full_disk_under_the_standard_output_is_named) {
    write_text("obj.txt", "hold { rect 0 0 frame 1 0xffffffff }\n");
    Result result = run("acc build && acc %s >/dev/full", printing[_i]);
    ck_assert_int_eq(result.status, 1);
    ck_assert_str_eq(result.err, "acc: error: cannot write the output: No space left on device\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, init_writes_a_project_whose_events_all_run);
    tcase_add_loop_test(tests, init_overwrites_nothing_and_leaves_no_half_project, 0, 2);
    if (have_program("cc") && have_program("c++"))
        tcase_add_test(tests, the_header_compiles_as_c_and_cpp_for_any_names);
    if (have_program("cc"))
        tcase_add_test(tests, the_header_of_a_second_set_is_a_compile_error);
    if (have_program("cc"))
        tcase_add_test(tests, the_scripts_constants_reach_c_exactly);
    tcase_add_test(tests, only_a_constants_value_or_name_changes_the_header);
    tcase_add_test(tests, sets_with_prefixes_share_a_source_file);
    tcase_add_test(tests, a_prefix_that_cannot_start_a_name_is_refused);
    tcase_add_test(tests, two_names_for_one_identifier_are_both_named);
    if (have_program("make")) {
        tcase_add_test(tests, make_rebuilds_just_when_an_input_changed);
        tcase_add_test(tests, make_settles_when_it_runs_in_the_projects_folder);
    }
    if (have_program("ninja"))
        tcase_add_test(tests, ninja_rebuilds_just_when_an_input_changed);
    tcase_add_test(tests, watching_follows_saves_of_every_kind_and_outlives_errors);
    if (have_program("script"))
        tcase_add_test(tests, a_build_sums_up_on_a_terminal_and_is_quiet_in_a_pipe);
    tcase_add_loop_test(tests, a_full_disk_under_the_standard_output_is_named, 0,
                        COUNT_OF(printing));
    tcase_add_test(tests, a_file_may_be_written_to_the_standard_output);
}
