/* What holds for whole kinds of script. The cases of single statements are in golden/. */
#include "runtime/format/program.h"
#include "tests/support/scripts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

static const char *disassembly_of(const char *script) {
    program_of(script);
    return run_ok("acc dump script.oc");
}

START_TEST(a_looped_eased_fade_takes_a_fifth_of_the_lines) {
    const char *original = "setdrawmode add\nFade:\n";
    for (int i = 0; i < 16; i++) {
        double t = i / 15.0;
        original = format_text("%sdraw 4 -13 -10 0x%02xff0000\nframeend\n", original,
                               (unsigned)lround(255 * (1 - t) * (1 - t)));
    }
    original = format_text("%sgoto Fade\n", original);
    const char *tween = "setdrawmode add\n"
                        "loop {\n"
                        "    over 16 out_quad { draw 4 -13 -10 alpha(0xffff0000, 255..0) }\n"
                        "}\n";
    write_text("original.txt", original);
    write_text("tween.txt", tween);
    const char *trace = run_ok("acc trace original.txt --json --frames 50");
    ck_assert_uint_eq(count_lines(trace), 50);
    ck_assert(strcmp(trace, run_ok("acc trace tween.txt --json --frames 50")) == 0);
    ck_assert_uint_le(5 * count_lines(tween), count_lines(original));
}
END_TEST

/* A tween of fewer frames than these gets a table, of bounded size. */
START_TEST(a_long_tween_is_no_larger_than_a_shorter_one) {
    size_t sizes[2];
    for (int i = 0; i < 2; i++) {
        program_of(format_text("over %d { draw 0 0..9 0 0xffffffff }", i ? 600000 : 6000));
        read_file("script.oc", &sizes[i]);
    }
    ck_assert_uint_eq(sizes[0], sizes[1]);
}
END_TEST

START_TEST(constant_operands_compile_to_the_original_instructions) {
    ck_assert_str_eq(disassembly_of("const X = 2 * 8, RED = rgba(255, 0, 0, 300)\n"
                                    "macro put s c { drawr s -X (X / 2) (1 > 0 ? 0.5 : frame) c }\n"
                                    "put 3 alpha(RED, 127.5)\n"),
                     disassembly_of("drawr 3 -16 8 0.5 0x80ff0000\n"));
}
END_TEST

START_TEST(options_on_a_draw_become_the_operands_of_one_instruction) {
    static const char *const cases[][2] = {
        {"draw 3 1 2", "draw 3 1 2 0xffffffff"},
        {"draw 3 1 2 scale=1 rot=0 alpha=255", "draw 3 1 2 0xffffffff"},
        {"draw 3 1 2 scale=2 sy=-2 color=0xffff0000 alpha=128", "draws 3 1 2 2 -4 0x80ff0000"},
        {"draw 3 1 2 rot=0.5 sx=2", "drawsr 3 1 2 2 1 0.5 0xffffffff"},
        {"draw 3 1 2 rot=frame", "drawr 3 1 2 frame 0xffffffff"},
        {"draw 3 1 2 sx=age sy=2 rot=frame", "drawsr 3 1 2 age 2 frame 0xffffffff"},
        {"group { rect 1 2 3 4 alpha=0 }", "rect 1 2 3 4 0x00ffffff"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        ck_assert_str_eq(disassembly_of(cases[i][0]), disassembly_of(cases[i][1]));
}
END_TEST

static const char *const free_words[] = {"group", "clip",  "panel",  "move",
                                         "fire",  "while", "global", "snap"};

/* More uses than the errors at which the compiler gives up, and all above the macro's file. */
START_TEST(a_macro_hides_a_newer_statement_wherever_it_is_defined) {
    const char *listings[2];
    for (int i = 0; i < 2; i++) {
        const char *word = i ? free_words[_i] : "plain", *script = "include \"macros.txt\"\n";
        for (int use = 0; use < 300; use++)
            script = format_text("%s 1 -%d, frame\n%s", word, use, script);
        write_text("macros.txt", format_text("MACRO %s a b c { setdata a b c }\n", word));
        listings[i] = disassembly_of(script);
    }
    assert_contains(listings[0], "-299");
    ck_assert(strcmp(listings[0], listings[1]) == 0);
}
END_TEST

START_TEST(groups_nest_up_to_their_limit) {
    const char *script = "draw 0 0 0";
    for (int depth = 0; depth < 32; depth++)
        script = format_text("group 1 0 { %s }", script);
    write_text("deep.txt", script);
    assert_contains(run_ok("acc trace deep.txt"), "draw 0 at 32 0 ");
    write_text("deep.txt", format_text("clip 0 0 1 1 { %s }", script));
    assert_contains(run("acc compile deep.txt").err, "deeper than the limit of 32");
}
END_TEST

static bool holds_sprite(const acc_program *program, uint32_t variable) {
    acc_name_record record;
    acc_table_read(program->tables[ACC_PROGRAM_VARIABLE_NAMES], variable, &record, sizeof record);
    return record.flags & ACC_NAME_SPRITE;
}

START_TEST(a_variable_is_known_to_hold_a_sprite_whatever_the_order_of_its_assignments) {
    static const char *const lines[] = {
        "a = glow",
        "b = a + n",
        "c = n ? 0 : parent.b",
        "over 2 { var t = c - 1\nd = t }",
        "spawn 0 0 0 e=keys(n, 0: 0, 1: d)",
        "n = e - a",
        "m = n * 2 + (b == c)",
    };
    enum { LINES = sizeof lines / sizeof lines[0] };
    uint64_t state = (uint64_t)_i;
    const char *script = "";
    for (size_t i = 0; i < LINES; i++)
        script = random_below(&state, 2) ? format_text("%s%s\n", script, lines[i])
                                         : format_text("%s\n%s", lines[i], script);
    const acc_program *program =
        program_with_art(format_text("var a, b, c, d, e, n, m\n%s", script));
    for (uint32_t variable = 0; variable < 7; variable++)
        ck_assert_msg(holds_sprite(program, variable) == (variable < 5), "variable %u of\n%s",
                      variable, script);
}
END_TEST

START_TEST(event_n_is_a_three_byte_goto_at_offset_3n) {
    const char *listing = disassembly_of("goto B\ngoto A\nA: frameend\nB: end\non C { }\n");
    write_text("listing", listing);
    ck_assert_str_eq(run_ok("grep goto listing | tr -s ' '"),
                     " goto B // @0\n goto A // @3\n goto C // @6\n");
}
END_TEST

static const char *random_original(uint64_t *state, uint32_t labels) {
    int32_t a = (int32_t)random_below(state, 65536) - 32768;
    uint32_t byte = random_below(state, 256), label = random_below(state, labels);
    uint32_t color = random_below(state, UINT32_MAX);
    double real = random_between(state, -2, 2) * pow(10, random_between(state, -40, 38));
    const char *lines[] = {
        format_text("draw %u %d %d %u", byte, a, -a - 1, color),
        format_text("draws %u %d 0 %.9g -0.0 0x%08x", byte, a, real, color),
        format_text("drawr %u 0 %d %.3g 0x%08x", byte, a, real, color),
        format_text("drawsr 65534 1 2 0.1 %g %.17g 0x%08x", a / 7.0, real, color),
        format_text("setdrawmode screen %s", &"RGBA"[byte % 4]),
        format_text("setdata %u %d %d", byte, a, (int32_t)color),
        format_text("frameend\ngoto _%u", label),
        format_text("frameend\nrandomjump %u _%u", byte, label),
        format_text("frameend\ncountjump %u _%u", byte, label),
        "setcount",
        "inccount",
        "frameend",
        "end",
    };
    return lines[random_below(state, sizeof lines / sizeof lines[0])];
}

START_TEST(the_disassembly_of_an_original_script_compiles_to_the_same_code) {
    uint64_t state = (uint64_t)_i;
    uint32_t labels = 1 + random_below(&state, 8);
    const char *script = _i % 4 ? "" : "inccount\n";
    for (int i = 0; i < _i % 4 - 1; i++)
        script = format_text("%sgoto _%u\n", script, random_below(&state, labels));
    for (uint32_t label = 0; label < labels; label++) {
        script = format_text("%s_%u:\n", script, label);
        for (uint32_t i = random_below(&state, 8); i > 0; i--)
            script = format_text("%s%s\n", script, random_original(&state, labels));
    }
    acc_table code = program_of(script)->tables[ACC_PROGRAM_CODE];
    acc_table again = program_of(run_ok("acc dump script.oc"))->tables[ACC_PROGRAM_CODE];
    ck_assert_uint_eq(code.count, again.count);
    ck_assert_mem_eq(code.bytes, again.bytes, code.count);
}
END_TEST

static const char clean_script[] =
    "on \xed\x95\x9c {\nover 2 out_quad { draw 1 -2 0..5 0xffff0000 }\n"
    "group 1 2 upright scale=keys(frame,\n0: 1,\n9: 2 step\n) {\nself.x += 1\n}\ngoto \xed\x95\x9c\n}\n";

static const char *const saved_forms[] = {
    "printf '\\357\\273\\277'; cat",
    "sed 's/$/\\r/'",
    "tr '\\n' '\\r'",
    "tr ' ' '\\t'",
    "sed 's/^/  /; s/$/ /'",
    "LC_ALL=C sed 's/ /\\xc2\\xa0/g'",
    "LC_ALL=C sed 's/^/ /; s/$/ /; s/ /\\xe3\\x80\\x80/g'",
    "LC_ALL=C sed 's/ /\\xe2\\x80\\xaf\\xe2\\x80\\x83/g'",
    "head -c -1",
    "sed 's/over/OVER/; s/out_quad/Out_Quad/; s/draw/Draw/; s/0xffff/0XFFFF/; s/[a-z.]\\{4,\\}[ (=]/\\U&/g'",
    "LC_ALL=C sed 's/$/ # \\xc7\\xd1\\xb1\\xdb\\x5c/'",                             /* CP949 */
    "LC_ALL=C sed 's/goto .*/goto \\xe1\\x84\\x92\\xe1\\x85\\xa1\\xe1\\x86\\xab/'", /* decomposed */
};

START_TEST(a_script_as_people_save_it_compiles_to_the_same_bytes) {
    program_of(clean_script);
    run_ok(
        "mkdir saved && (%s) <script.txt >saved/script.txt && ! cmp -s script.txt saved/script.txt",
        saved_forms[_i]);
    run_ok("acc compile saved/script.txt && cmp script.oc saved/script.oc");
}
END_TEST

START_TEST(a_script_in_another_encoding_is_told_to_be_saved_as_utf8) {
    static const char *const encodings[] = {"UTF-16", "UTF-16BE", "CP949"};
    write_text("clean.txt", clean_script);
    Result result =
        run("iconv -f UTF-8 -t %s clean.txt >obj.txt && acc compile obj.txt", encodings[_i]);
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "as UTF-8");
}
END_TEST

START_TEST(chance_follows_the_seed_and_its_odds) {
    write_text(
        "obj.txt",
        "repeat 5000 {\nrandomjump 51 Hit\ngoto Next\nHit: emit hit\nNext:\n"
        "var r = rand(2, 4)\nif r < 2 || r >= 4 { emit stray }\nif r < 2.5 { emit low }\n}\n");
    run_ok("acc trace obj.txt --seed 1 >a && acc trace obj.txt --seed 1 | cmp - a && "
           "! acc trace obj.txt --seed 2 | cmp -s - a && ! grep stray a");
    ck_assert_int_le(labs((long)count_lines(run_ok("grep hit a")) - 1000), 100);
    ck_assert_int_le(labs((long)count_lines(run_ok("grep low a")) - 1250), 100);
}
END_TEST

START_TEST(the_side_of_a_choice_that_is_not_taken_draws_no_random_number) {
    write_text(
        "a.txt",
        "var no\nvar x = 0\nx = no && rand(0, 1)\nx = !no || rand(0, 1)\nx = no ? rand(0, 1) : 0\nemit r rand(0, 1)\n");
    write_text("b.txt", "emit r rand(0, 1)\n");
    ck_assert_str_eq(run_ok("acc trace a.txt"), run_ok("acc trace b.txt"));
}
END_TEST

START_TEST(a_fault_far_into_a_long_script_names_its_line) {
    run_ok("(echo 'var zero'; yes 'inccount' | head -5000; echo 'emit e (1 / zero)') >obj.txt");
    assert_contains(run("acc trace obj.txt").err, "obj.txt:5002: error: in frame 0");
}
END_TEST

START_TEST(code_may_be_longer_than_64_kib) {
    run_ok(
        "(echo 'goto Far'; yes 'draw 0 0 0 0xffffffff' | head -9000; echo 'Far: emit far') >obj.txt");
    ck_assert_str_eq(run_ok("acc trace obj.txt"), "frame 0: 0 objects\n  emit far 0\n");
}
END_TEST

static const char *const fades[][2] = {
    {"draw 0 1 2", "alpha(0x12345678, -99..399)"},
    {"draws 0 1 2 3 4", "alpha(0xffffffff..0x00102030, frame..(frame * 30))"},
    {"drawr 0 1 2 3", "alpha(0xffffffff, lerp(1e30, -1e30, frame / 7))"},
    {"drawsr 0 1 2 3 4 5", "alpha(0xffffffff, frame > 3 ? 9 : 0..255)"},
    {"draw 0 1 2", "alpha(0xffffffff, (1 / (frame - 4))..9)"},
};

/* The compiler joins an alpha with its range, and keeps a constant pose in the draw. A sum with
 * `zero` stands in the way of both. */
START_TEST(a_fade_draws_the_same_as_its_parts) {
    const char *draw = fades[_i][0], *color = fades[_i][1];
    write_text("joined/obj.txt", format_text("var zero\nover 8 { %s %s }", draw, color));
    run_ok(
        "mkdir apart && sed -E 's/ 0 1 2/ 0 (1 + zero) 2/; s/(alpha[^,]*,)(.*)\\)/\\1 (\\2) + zero)/' "
        "joined/obj.txt >apart/obj.txt");
    Result joined = run("cd joined && acc trace obj.txt"),
           apart = run("cd apart && acc trace obj.txt");
    assert_contains(joined.out, "frame 3: 1 object\n  draw 0 at 1 2");
    ck_assert_str_eq(joined.out, apart.out);
    ck_assert_int_eq(joined.status, _i == 4);
    ck_assert_int_eq(apart.status, _i == 4);
}
END_TEST

START_TEST(a_constant_a_rounding_error_short_of_a_whole_number_counts_as_that_number) {
    write_text("obj.txt", "over (4.1 * 60) { emit tick }\nrepeat 4.1 * 60 { emit round }\n"
                          "repeat 0.1 * 3 / 0.3 * (1 - 1e-12) { emit once }\n");
    ck_assert_str_eq(run_ok("acc trace obj.txt >trace; grep -c tick trace; grep -c round trace; "
                            "grep -c once trace"),
                     "246\n246\n1\n");
    ck_assert_str_eq(disassembly_of("layer (4.1 * 60)\nsetdata (0.1 * 3 * 10) (-4.1 * 60) 0\n"
                                    "A: frameend\ncountjump (4.1 * 60) A\n"),
                     disassembly_of("layer 246\nsetdata 3 -246 0\nA: frameend\ncountjump 246 A\n"));
}
END_TEST

START_TEST(an_include_that_differs_only_in_case_is_that_file_and_is_read_once) {
    write_text("Parts/Shared.txt", "const X = 7\n");
    write_text("obj.txt",
               "include \"parts\\shared.TXT\"\ninclude \"Parts/Shared.txt\"\nemit x X\n");
    ck_assert_str_eq(run_ok("acc trace obj.txt"), "frame 0: 0 objects\n  emit x 7\n");
}
END_TEST

START_TEST(a_fault_in_a_macro_or_after_one_names_the_file_that_holds_its_line) {
    write_text("lib.txt", "macro bad { emit a (1 / zero) }\n");
    /* A declaration below its use makes the compiler take its second pass. */
    write_text("obj.txt", format_text("%s\ninclude \"lib.txt\"\nbad\nemit b (1 / zero)\n%s\n",
                                      _i ? "" : "var zero", _i ? "var zero" : ""));
    const char *errors = run("acc trace obj.txt").err;
    assert_contains(errors, "lib.txt:1: error: in frame 0");
    assert_contains(errors, "obj.txt:4: error: in frame 0");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, options_on_a_draw_become_the_operands_of_one_instruction);
    tcase_add_loop_test(tests, a_macro_hides_a_newer_statement_wherever_it_is_defined, 0,
                        sizeof free_words / sizeof free_words[0]);
    tcase_add_test(tests, groups_nest_up_to_their_limit);
    tcase_add_loop_test(
        tests, a_variable_is_known_to_hold_a_sprite_whatever_the_order_of_its_assignments, 0, 4);
    tcase_add_loop_test(tests, a_fade_draws_the_same_as_its_parts, 0,
                        sizeof fades / sizeof fades[0]);
    tcase_add_test(tests, a_looped_eased_fade_takes_a_fifth_of_the_lines);
    tcase_add_test(tests, a_long_tween_is_no_larger_than_a_shorter_one);
    tcase_add_test(tests, constant_operands_compile_to_the_original_instructions);
    tcase_add_test(tests, event_n_is_a_three_byte_goto_at_offset_3n);
    tcase_add_loop_test(tests, the_disassembly_of_an_original_script_compiles_to_the_same_code, 0,
                        40);
    tcase_add_loop_test(tests, a_script_as_people_save_it_compiles_to_the_same_bytes, 0,
                        sizeof saved_forms / sizeof saved_forms[0]);
    tcase_add_loop_test(tests, a_script_in_another_encoding_is_told_to_be_saved_as_utf8, 0, 3);
    tcase_add_test(tests, chance_follows_the_seed_and_its_odds);
    tcase_add_test(tests, the_side_of_a_choice_that_is_not_taken_draws_no_random_number);
    tcase_add_test(tests, a_fault_far_into_a_long_script_names_its_line);
    tcase_add_test(tests,
                   a_constant_a_rounding_error_short_of_a_whole_number_counts_as_that_number);
    tcase_add_test(tests, an_include_that_differs_only_in_case_is_that_file_and_is_read_once);
    tcase_add_loop_test(tests, a_fault_in_a_macro_or_after_one_names_the_file_that_holds_its_line,
                        0, 2);
    tcase_add_test(tests, code_may_be_longer_than_64_kib);
}
