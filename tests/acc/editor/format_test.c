/* acc fmt: the layout that it gives, what it leaves alone, and that it changes no meaning. */
#include "acc/build/project.h"
#include "acc/build/script_files.h"
#include "acc/editor/format.h"
#include "acc/editor/tokens.h"
#include "runtime/format/program.h"
#include "tests/support/projects.h"

#include <glob.h>
#include <stdlib.h>

typedef struct Example {
    const char *file, *typed, *formatted;
} Example;

static const Example examples[] = {
    {"obj.txt", "on A{\ndraw  a -1,+2 rot = 0 .. -1 self . x =(a-b*-c)\n}",
     "on A {\n    draw a -1, +2 rot=0..-1 self.x=(a - b * -c)\n}\n"},
    {"obj.txt", "var a=1,b=- a\nself.x+=! a&&b?f( a,b ):keys(t,0 :1,5:a?1:2 step)\n",
     "var a = 1, b = -a\nself.x += !a && b ? f(a, b) : keys(t, 0: 1, 5: a ? 1 : 2 step)\n"},
    {"obj.txt", "mirror a-1\nif(a){end}else if b{}else{ end }\n",
     "mirror a - 1\nif (a) { end } else if b { } else { end }\n"},
    {"obj.txt", "draw a (1) sin(2) 1. ..5 1 ..< 5\n", "draw a (1) sin(2) 1. ..5 1..<5\n"},
    {"obj.txt", "text  f \"a  { b+1 :08}\u3000\"\u00a0\tm [ 0 ]\n",
     "text f \"a  { b+1 :08}\u3000\" m[0]\n"},
    {"obj.txt", "\n\non A\n{\n\n\tend\n\n\n\tend\n\n}\n\n\n", "on A {\n    end\n\n    end\n}\n"},
    {"obj.txt", "on A { hold { end }\nend }\n", "on A {\n    hold { end }\n    end\n}\n"},
    {"obj.txt", "on A // why\n{\nend\n}\n", "on A    // why\n{\n    end\n}\n"},
    {"obj.txt", "hold {\nx = keys(t,\n# low\n1: 2, // a\n3: 4\n-1\n)\n}\n",
     "hold {\n    x = keys(t,\n        # low\n        1: 2,    // a\n        3: 4\n        - 1\n"
     "    )\n}\n"},
    {"obj.txt", "goto A\n  # first\n  A :\nend\n# done\n\n# next\non B {\nC:\n# last\n}\nend\n",
     "goto A\n# first\nA:\n    end\n    # done\n\n# next\non B {\nC:\n    # last\n}\nend\n"},
    {"obj.txt", "var 속도 # a\nend\nvar b = 1 #b  \n          # more\n# own\n\nend # c\n",
     "var 속도     # a\nend\nvar b = 1    #b  \n             # more\n# own\n\nend    # c\n"},
    {"obj.txt", "macro while a b { }\nwhile  1  -2\n", "macro while a b { }\nwhile 1 -2\n"},
    {"obj.txt", "\xef\xbb\xbfon A {\r\nend #\xb0\xa1\r\n}",
     "\xef\xbb\xbfon A {\r\n    end    #\xb0\xa1\r\n}\r\n"},
    {"obj.txt", "hold {\rend\r}\r", "hold {\r    end\r}\r"},
    {"obj.txt", "on Go { // a\n\t// b\n}\n", "on Go {    // a\n    // b\n}\n"},
    {"obj.txt", "on Go { // a\n        // b\n        // c\n        end\n}\n",
     "on Go {    // a\n    // b\n    // c\n    end\n}\n"},
    {"obj.txt", "end\t// a\n\t// b\n\t// c\nend\n", "end    // a\n       // b\n       // c\nend\n"},
    {"obj.txt", "hold { # a\nmove 100 200 # b\nend # c\n} # d\nmove 1 2 # e\n",
     "hold {    # a\n    move 100 200    # b\n    end             # c\n}    # d\nmove 1 2    # e\n"},
    {"obj.txt", "", ""},
    {"sprites.txt", "a a.png grid  8 8  pivot  left  top\n\nlonger b.png\npack max-size  1024\n",
     "a  a.png  grid 8 8  pivot left top\n\nlonger  b.png\npack max-size 1024\n"},
    {"sprites.txt",
     " a a.png pivot\t1 2 # one\n\n\n  # own\n주인공 art/hero.png nearest\nlong b.png   c.png\n"
     "0 1  2 3 4 nearest\nfont  f f.ttf size 9\nmark hand a at 1 2    3 4\nMARK x long at 0 0\n"
     "pack   scale 1,0.5",
     "a  a.png  pivot 1 2    # one\n\n# own\n주인공  art/hero.png  nearest\n"
     "long    b.png c.png\n0 1 2 3 4             nearest\nfont f f.ttf size 9\n"
     "mark hand a    at 1 2  3 4\nMARK x    long at 0 0\npack scale 1,0.5\n"},
    {"sprites.txt", "a art/#2\nb \"x  y.png\"#c\n", "a  art/#2\nb  \"x  y.png\"    #c\n"},
    {"Textures.TXT", "  a  b.png # one\r\n\r\n\r\n\t\"#c.png\"// two\r\n",
     "a  b.png    # one\r\n\r\n\"#c.png\"    // two\r\n"},
};

START_TEST(a_file_gets_the_one_layout) {
    const Example *example = &examples[_i];
    write_text(example->file, example->typed);
    run_ok("acc fmt %s", example->file);
    ck_assert_str_eq(read_file(example->file, NULL), example->formatted);
    ck_assert_str_eq(run_ok("acc fmt --check %s", example->file), "");
}
END_TEST

START_TEST(a_file_with_a_syntax_error_is_left_alone_and_the_others_are_formatted) {
    write_text("obj.txt", "on A {\ndraw  0 (1\n}\n");
    write_text("sprites.txt", "a   \"open\n");
    write_bytes("wide.acc", "\xff\xfe \0", 4);
    write_text("z.acc", " end");
    Result result = run("acc fmt");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "obj.txt:2:");
    assert_contains(result.err, "sprites.txt:1:5: error: this quote is not closed");
    assert_contains(result.err, "wide.acc: error: this file is UTF-16");
    ck_assert_str_eq(result.out, "Formatted z.acc\n");
    ck_assert_str_eq(read_file("obj.txt", NULL), "on A {\ndraw  0 (1\n}\n");
    ck_assert_str_eq(read_file("sprites.txt", NULL), "a   \"open\n");
}
END_TEST

START_TEST(check_names_the_first_line_that_would_change_and_changes_nothing) {
    write_text("obj.txt", "on A {\r\n  end\r\n}\r\n");
    Result result = run("acc fmt --check");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "obj.txt:2: error: 'acc fmt' would change this file");
    ck_assert_str_eq(read_file("obj.txt", NULL), "on A {\r\n  end\r\n}\r\n");
}
END_TEST

START_TEST(a_folder_stands_for_its_sources_and_what_they_include_there) {
    write_text("top/game/obj.txt", "include \"parts\\More.txt\"\ninclude \"../../outside.txt\"\n");
    write_text("top/game/parts/more.txt", " include \"../obj.txt\"\n");
    static const char *const others[] = {"outside.txt", "top/game/notes.txt", "top/.git/obj.txt",
                                         "elsewhere/obj.txt"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        write_text(others[i], "  two   words");
    run_ok("ln -s ../elsewhere top/link");
    ck_assert_str_eq(run_ok("acc fmt top"), "Formatted top/game/parts/more.txt\n");
    for (size_t i = 0; i < COUNT_OF(others); i++)
        ck_assert_str_eq(read_file(others[i], NULL), "  two   words");
    assert_contains(run("acc fmt top/game/parts").err, "there is no obj.txt");
    assert_contains(run("acc fmt absent.txt").err, "absent.txt: error: No such file");
}
END_TEST

START_TEST(a_named_text_file_is_left_alone_unless_its_project_includes_it) {
    write_text("obj.txt", "include \"more.txt\"\n");
    write_text("more.txt", " end");
    write_text("chars.txt", "가\u3000나");
    Result result = run("acc fmt *.txt");
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.err, "chars.txt: warning: its project does not include this file");
    ck_assert_str_eq(result.out, "Formatted more.txt\n");
    ck_assert_str_eq(read_file("chars.txt", NULL), "가\u3000나");
}
END_TEST

START_TEST(a_macro_of_another_file_can_take_the_word_of_a_statement) {
    write_text("obj.txt", "include \"a.acc\"\ninclude \"b.acc\"\n  while 3 -1\n");
    write_text("a.acc", "  while 4 5\n");
    write_text("b.acc", "macro while a b { move a b }\n");
    run_ok("acc fmt %s", _i ? "a.acc obj.txt" : ".");
    ck_assert_str_eq(read_file("a.acc", NULL), "while 4 5\n");
    assert_contains(read_file("obj.txt", NULL), "\nwhile 3 -1\n");
}
END_TEST

START_TEST(a_read_only_file_is_not_replaced) {
    write_text("obj.txt", " end");
    Result result = run("chmod 444 obj.txt && acc fmt");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "obj.txt: error: this file is read-only");
    ck_assert_str_eq(read_file("obj.txt", NULL), " end");
}
END_TEST

START_TEST(our_samples_and_the_starter_are_formatted) {
    run_ok("acc fmt --check \"$ACC_SOURCE\"/samples \"$ACC_SOURCE\"/acc/cli/starter");
}
END_TEST

START_TEST(a_link_and_permissions_stay_and_a_formatted_file_is_not_written) {
    write_text("real.acc", " end");
    run_ok("chmod 640 real.acc && ln -s real.acc link.acc && acc fmt link.acc && test -L link.acc");
    const char *before = run_ok("stat -c '%%a %%i %%y' real.acc");
    ck_assert_int_eq(strncmp(before, "640 ", 4), 0);
    ck_assert_str_eq(read_file("real.acc", NULL), "end\n");
    ck_assert_str_eq(run_ok("acc fmt real.acc && stat -c '%%a %%i %%y' real.acc"), before);
}
END_TEST

/* ---- Properties ------------------------------------------------------------------------------ */

/* Adds and removes blanks around tokens, and sometimes adds a line end or a comment. */
static Buffer scrambled(const char *path, uint64_t *seed) {
    static const char *const gaps[] = {" ", "  ", "\t", " \u3000"};
    static const char *const line_ends[] = {"\n", "\n\n\n", " # a }\n", "\n // b\n"};
    Diagnostics diagnostics = {0};
    const Source *source = diagnostics_read(&diagnostics, path, NO_PLACE);
    Tokens tokens = {0};
    script_tokenize(source, &tokens);
    Buffer text = {0};
    bool in_string = false;
    Place end = source->start;
    for (const Token *token = tokens.items; token->kind != TOKEN_END; end = token++->span.end) {
        TokenKind kind = token->kind,
                  before = token > tokens.items ? token[-1].kind : TOKEN_NEWLINE;
        bool is_free = kind == TOKEN_COMMA || kind == TOKEN_CLOSE || kind == TOKEN_ASSIGN ||
                       kind == TOKEN_STAR || kind == TOKEN_DOTS || kind == TOKEN_OPEN_BRACE ||
                       kind == TOKEN_CLOSE_BRACE || before == TOKEN_OPEN || before == TOKEN_STAR ||
                       before == TOKEN_NEWLINE;
        if (in_string)
            buffer_append(&text, source_at(source, end), token->span.start - end);
        else if (is_free ? random_below(seed, 2) : token->span.start > end)
            buffer_format(&text, "%s", gaps[random_below(seed, COUNT_OF(gaps))]);
        if (kind == TOKEN_NEWLINE)
            buffer_format(&text, "%s", line_ends[random_below(seed, COUNT_OF(line_ends))]);
        else
            buffer_append(&text, source_at(source, token->span.start),
                          token->span.end - token->span.start);
        in_string = kind == TOKEN_OPEN_QUOTE || (in_string && kind != TOKEN_CLOSE_QUOTE);
        bool may_break = kind == TOKEN_OPEN_BRACE || (kind == TOKEN_OPEN && !in_string);
        if (may_break && random_below(seed, 8) == 0)
            buffer_format(&text, "%s", line_ends[random_below(seed, COUNT_OF(line_ends))]);
    }
    free(tokens.items);
    diagnostics_free(&diagnostics);
    return text;
}

static bool format_text_of(const char *path, const Buffer *text, Buffer *formatted) {
    Diagnostics diagnostics = {0};
    bool fine = format_file(path, text, NULL, &diagnostics, formatted);
    diagnostics_free(&diagnostics);
    return fine;
}

static const Buffer *find_script(const Overlay *overlay, const char *path) {
    return strcmp(path, "obj.txt") == 0 ? overlay->context : NULL;
}

/* All of the program but for its line numbers; or "" if it does not compile. */
static Buffer program_of_text(const Buffer *text, const acc_sprites *sprites) {
    Diagnostics diagnostics = {.overlay = &(Overlay){find_script, text}};
    Buffer bytes = {0}, kept = {0};
    acc_program program;
    buffer_append(&kept, "", 0);
    if (script_compile_file("obj.txt", NULL, &(ScriptRequest){.sprites = sprites}, &diagnostics,
                            &bytes)) {
        ck_assert(acc_program_open(&program, bytes.items, bytes.count, sprites) == ACC_OK);
        const acc_table *tables = program.tables;
        buffer_append(&kept, tables[ACC_PROGRAM_CODE].bytes, tables[ACC_PROGRAM_CODE].count);
        buffer_append(&kept, tables[ACC_PROGRAM_STRINGS].bytes, tables[ACC_PROGRAM_STRINGS].count);
        buffer_append(&kept, tables[ACC_PROGRAM_CONSTANTS].bytes,
                      tables[ACC_PROGRAM_CONSTANTS].count * sizeof(double));
        buffer_append(&kept, tables[ACC_PROGRAM_VARIABLES].bytes,
                      tables[ACC_PROGRAM_VARIABLES].count * sizeof(double));
    }
    free(bytes.items);
    diagnostics_free(&diagnostics);
    return kept;
}

/* Gives whether the script compiled. */
static bool check_scrambled(const char *path, const acc_sprites *sprites, uint64_t seed) {
    Buffer typed = scrambled(path, &seed), once = {0}, twice = {0};
    Buffer before = program_of_text(&typed, sprites), after = {0};
    if (format_text_of("obj.txt", &typed, &once)) {
        ck_assert_msg(format_text_of("obj.txt", &once, &twice) && !strcmp(once.items, twice.items),
                      "a second run changes %s", path);
        after = program_of_text(&once, sprites);
    }
    ck_assert_msg(before.count == after.count &&
                      (!after.count || memcmp(before.items, after.items, after.count) == 0),
                  "formatting changes the code of %s", path);
    bool compiled = before.count > 0;
    Buffer all[] = {typed, once, twice, before, after};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        free(all[i].items);
    return compiled;
}

static size_t check_scripts(const char *pattern, uint64_t rounds) {
    Diagnostics diagnostics = {0};
    Inputs inputs = {.stamps_only = true};
    Buffer table = {0};
    acc_sprites sprites;
    glob_t scripts;
    ck_assert(project_read_sprites("sprites.txt", &inputs, &diagnostics, &table));
    ck_assert(acc_sprites_open(&sprites, table.items, table.count) == ACC_OK);
    ck_assert_int_eq(glob(format_text("%s/%s", getenv("ACC_SOURCE"), pattern), 0, NULL, &scripts),
                     0);
    size_t compiled = 0;
    for (size_t i = 0; i < scripts.gl_pathc; i++)
        for (uint64_t seed = 1; seed <= rounds; seed++)
            compiled += check_scrambled(scripts.gl_pathv[i], &sprites, seed);
    globfree(&scripts);
    free(table.items);
    inputs_free(&inputs);
    diagnostics_free(&diagnostics);
    return compiled;
}

START_TEST(formatting_changes_no_instruction_of_a_golden_case_and_is_done_in_one_run) {
    run_ok("cp -R \"$ACC_SOURCE\"/tests/acc/compiler/golden/parts . && chmod -R u+w parts && "
           "cp parts/sprites.txt \"$ACC_SOURCE\"/samples/gallery/art/digits.png "
           "\"$ACC_SOURCE\"/samples/gallery/art/level.png .");
    ck_assert_uint_gt(check_scripts("tests/acc/compiler/golden/*.txt", 5), 100);
}
END_TEST

static const char *const samples[] = {"gallery", "lantern", "platformer", "rhythm", "shooter"};

START_TEST(formatting_changes_no_instruction_of_a_sample_and_is_done_in_one_run) {
    run_ok("cp -R \"$ACC_SOURCE\"/samples/%s/. . && chmod -R u+w .", samples[_i]);
    ck_assert_uint_eq(check_scripts(format_text("samples/%s/obj.txt", samples[_i]), 10), 10);
}
END_TEST

START_TEST(formatting_a_list_changes_no_built_file) {
    run_ok("cp -R \"$ACC_SOURCE\"/tests/fuzz/project/. . && chmod -R u+w . && "
           "sed -i -E '/\"/!s/ +/ \\t, /g' sprites.txt && cp sprites.txt typed");
    run_ok("acc build -o before && acc fmt && acc fmt --check && acc build -o after");
    ck_assert_int_eq(run("cmp -s typed sprites.txt").status, 1);
    ck_assert_str_eq(folder_digest("before"), folder_digest("after"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_macro_of_another_file_can_take_the_word_of_a_statement, 0, 2);
    tcase_add_test(tests, a_read_only_file_is_not_replaced);
    tcase_add_loop_test(tests, a_file_gets_the_one_layout, 0, COUNT_OF(examples));
    tcase_add_test(tests, a_file_with_a_syntax_error_is_left_alone_and_the_others_are_formatted);
    tcase_add_test(tests, check_names_the_first_line_that_would_change_and_changes_nothing);
    tcase_add_test(tests, a_folder_stands_for_its_sources_and_what_they_include_there);
    tcase_add_test(tests, a_named_text_file_is_left_alone_unless_its_project_includes_it);
    tcase_add_test(tests, our_samples_and_the_starter_are_formatted);
    tcase_add_test(tests, a_link_and_permissions_stay_and_a_formatted_file_is_not_written);
    tcase_add_test(tests,
                   formatting_changes_no_instruction_of_a_golden_case_and_is_done_in_one_run);
    tcase_add_loop_test(tests, formatting_changes_no_instruction_of_a_sample_and_is_done_in_one_run,
                        0, COUNT_OF(samples));
    tcase_add_test(tests, formatting_a_list_changes_no_built_file);
}
