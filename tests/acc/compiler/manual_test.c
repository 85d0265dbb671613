/* The manual is true: its examples run, and it and the editors' files know every word. */
#include "acc/compiler/compiler.h"
#include "tests/support/images.h"

#include <stdlib.h>
#include <string.h>

/* The next fenced block at or after `*page`, or NULL. Its language is left in `kind`. */
static const char *next_block(const char **page, const char **kind) {
    const char *open = strstr(*page, "\n```");
    if (!open)
        return NULL;
    const char *body = strchr(open + 1, '\n'), *close = strstr(body, "\n```");
    *kind = format_text("%.*s", (int)(body - open - 4), open + 4);
    *page = close + 4;
    return format_text("%.*s", (int)(close - body), body + 1);
}

/* The tutorial makes its own project. The other pages are the language's reference. */
static const struct {
    const char *name;
    int fewest_examples;
} pages[] = {{"tutorial", 4}, {"language", 6},    {"drawing", 3},
             {"objects", 5},  {"expressions", 1}, {"text", 4}};

/* The page on text uses a font with letters, and a sprite with borders. */
static void add_art_for_text(void) {
    char ascii[0x7f - ' ' + 1] = "";
    for (int i = 0; i < 0x7f - ' '; i++)
        ascii[i] = (char)(' ' + i);
    write_text("hello/ascii.txt", ascii);
    write_image("hello/ui.png", noise_image(1, 100, 100, 0));
    write_text("hello/sprites.txt", "window ui.png nine 12 12 12 12\n"
                                    "font ui ui.png grid 10 10 charsfrom ascii.txt\n");
}

START_TEST(every_example_does_what_its_page_says) {
    const char *name = pages[_i].name, *kind = NULL;
    const char *page = read_file(format_text("%s/docs/%s.md", getenv("ACC_SOURCE"), name), NULL);
    if (_i)
        run_ok("acc init hello");
    if (strcmp(name, "text") == 0)
        add_art_for_text();
    int scripts = 0;
    for (const char *block; (block = next_block(&page, &kind));) {
        if (strcmp(kind, "sh") == 0) {
            run_ok("set -e\n%s", block);
            continue;
        }
        write_text("hello/obj.txt", block);
        scripts++;
        if (strcmp(kind, "acc-error") == 0) {
            const char *messages = next_block(&page, &kind);
            ck_assert_str_eq(run("acc build hello").err, messages);
            continue;
        }
        ck_assert_str_eq(kind, "acc");
        run_ok(
            "set -e; acc build hello; for event in $(sed -n 's/.*EVENT_\\([A-Za-z]*\\).*/\\1/p' hello/build/assets.h); do "
            "acc trace hello --event $event >trace; grep -q draw trace; done; test -f trace; rm trace");
    }
    ck_assert_int_ge(scripts, pages[_i].fewest_examples);
}
END_TEST

static const char *read_from_source(const char *path) {
    return read_file(format_text("%s/%s", getenv("ACC_SOURCE"), path), NULL);
}

static const char *read_reference(void) {
    const char *reference = "";
    for (size_t i = 1; i < COUNT_OF(pages); i++)
        reference = format_text("%s%s", reference,
                                read_from_source(format_text("docs/%s.md", pages[i].name)));
    return reference;
}

/* The syntax files list words as alternatives of a pattern: (one|two|three). */
static void assert_editors_know(const char *word) {
    static const char *const paths[] = {"editors/vim/syntax/acc.vim",
                                        "editors/vscode/acc.tmLanguage.json"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        ck_assert_msg(
            run("grep -qE \"[(']%s[|]|[|]%s[|)']\" \"$ACC_SOURCE/%s\"", word, word, paths[i])
                    .status == 0,
            "%s lacks %s", paths[i], word);
}

START_TEST(each_statement_has_its_row_in_the_reference_and_is_in_the_syntax_files) {
    const char *page = read_reference();
    for (size_t i = 0; i < STATEMENT_FORM_COUNT; i++) {
        const StatementForm *form = &statement_forms[i];
        const char *row = format_text("\n| `%s%s%s` | %s", form->word, *form->operands ? " " : "",
                                      form->operands, form->summary);
        ck_assert_msg(strstr(page, row), "the reference lacks %s", row);
        assert_editors_know(form->word);
    }
}
END_TEST

START_TEST(each_function_has_its_form_in_the_reference_and_is_in_the_syntax_files) {
    const char *table = strstr(read_reference(), "\n| Built in |");
    ck_assert_ptr_nonnull(table);
    for (const Function *function = functions; function->name; function++) {
        const char *form = function->parameters
                               ? format_text("`%s(%s)`", function->name, function->parameters)
                               : format_text("`%s`", function->name);
        ck_assert_msg(strstr(table, form), "the reference lacks %s", form);
        assert_editors_know(function->name);
    }
}
END_TEST

START_TEST(vim_colours_a_word_by_its_place) {
    write_text("obj.txt",
               "loop: over 3 in_quad { draw text 0..sin(1) 0 0xff00ff00 } # draw\n\xe3\x80\x80"
               "end\nmove += 1\nmove self.x rot=1\n");
    write_text(
        "probe.vim",
        "set encoding=utf-8 runtimepath+=$ACC_SOURCE/editors/vim\nfiletype on\nsyntax on\nedit obj.txt\n"
        "call writefile([join(map([1, 7, 12, 14, 24, 29, 35, 37, 46, 61], "
        "'synIDattr(synID(1, v:val, 1), \"name\")')), join(map([[2, 4], [3, 1], [4, 1], [4, 11], [4, 13]], "
        "'synIDattr(synID(v:val[0], v:val[1], 1), \"name\")'))], 'groups')\nquit\n");
    run_ok("vim -es -N -u NONE -i NONE -S probe.vim </dev/null");
    ck_assert_str_eq(
        read_file("groups", NULL),
        "accLabel accFlow accNumber accWord accInstruction  "
        "accOperator accFunction accColor accComment\naccFlow  accInstruction accBuiltIn accOption\n");
}
END_TEST

static const char *const odd_folders[] = {"plain", "a`touch ran`b", "br[1]", "p$HOME", "a, b;c"};

START_TEST(vim_knows_an_included_file_and_takes_its_folders_name_as_text) {
    const char *folder = odd_folders[_i];
    write_text(format_text("%s/game/obj.txt", folder), "include \"..\\Shared.TXT\"\n");
    write_text(format_text("%s/shared.txt", folder), "include \"`touch ran`.txt\"\n");
    write_text(format_text("%s/notes.txt", folder), "");
    for (int is_script = 0; is_script < 2; is_script++) {
        run_ok("vim -es -N -u NONE -i NONE --cmd 'set runtimepath^=$ACC_SOURCE/editors/vim' "
               "--cmd 'filetype on' -c 'call writefile([&filetype], \"type\")' -c quit '%s/%s' "
               "</dev/null",
               folder, is_script ? "shared.txt" : "notes.txt");
        ck_assert_str_eq(run_ok("find . -name ran"), "");
        ck_assert_str_eq(read_file("type", NULL), is_script ? "acc\n" : "text\n");
    }
}
END_TEST

START_TEST(each_link_in_the_manual_leads_to_a_file) {
    ck_assert_str_eq(run_ok("cd \"$ACC_SOURCE\" && for page in README.md docs/*.md; do "
                            "for link in $(grep -o '](\\([^)#]*\\)' $page | cut -c 3-); do "
                            "test -e \"$(dirname $page)/$link\" || echo $page $link; done; done"),
                     "");
}
END_TEST

static const char *const commands[] = {"init", "build",  "compile", "pack",
                                       "play", "render", "trace",   "dump"};

START_TEST(a_command_has_help_with_an_example_and_refuses_bad_usage) {
    assert_contains(run_ok("acc --help"), format_text("\n  %s ", commands[_i]));
    assert_contains(run_ok("acc %s --help", commands[_i]),
                    format_text("Example:\n  acc %s ", commands[_i]));
    Result result = run("acc %s --hepl", commands[_i]);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "did you mean '--help'?");
    ck_assert_int_eq(run("acc %s a b ''", commands[_i]).status, 2);
}
END_TEST

START_TEST(the_command_line_says_what_is_wrong_with_it) {
    static const char *const cases[][2] = {
        {"", "Usage: acc COMMAND"},
        {"biuld", "did you mean 'build'?"},
        {"compile", "too few arguments"},
        {"compile a -o", "--output needs a value"},
        {"compile a -z", "unknown option '-z'"},
        {"trace --json=1", "--json takes no value"},
        {"trace a.txt --frames 0", "--frames takes a whole number from 1"},
        {"trace a.txt --seed -1", "--seed takes a whole number"},
        {"trace a.txt --set hp", "--set takes INPUT=VALUE"},
    };
    write_text("a.txt", "end\n");
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        Result result = run("acc %s", cases[i][0]);
        ck_assert_int_eq(result.status, 2);
        assert_contains(result.err, cases[i][1]);
    }
    ck_assert_str_eq(run_ok("acc --version"), PACKAGE_STRING "\n");
    ck_assert_int_eq(run("acc trace a.txt >/dev/full").status, 1);
}
END_TEST

START_TEST(compile_keeps_its_output_after_an_error_and_never_overwrites_an_input) {
    run_ok(
        "acc init p && acc compile p/obj.txt --sprites p/sprites.txt -o a.oc && acc build p && cmp a.oc p/build/obj.oc && cp -R p before");
    write_text("bad.txt", "drwa\n");
    ck_assert_int_eq(run("acc compile bad.txt -o a.oc").status, 1);
    ck_assert_int_eq(run("acc compile p/obj.txt --sprites p/sprites.txt -o p/../p/obj.txt").status,
                     1);
    ck_assert_int_eq(run("acc compile p/obj.txt --sprites p/sprites.txt -o p/art/coin.png").status,
                     1);
    run_ok("cmp a.oc p/build/obj.oc && diff -r p before");
}
END_TEST

START_TEST(the_man_page_and_the_completion_know_the_options) {
    Result page = run("MANWIDTH=100 LC_ALL=C man --warnings -l \"$ACC_BUILD/docs/acc.1\"");
    ck_assert_str_eq(page.err, "");
    assert_contains(page.out, "--event NAME|NUMBER\n");
    assert_contains(page.out, "acc dump FILE");
    ck_assert_str_eq(
        run_ok(
            "bash -c '. \"$ACC_BUILD/docs/acc\"; COMP_CWORD=1; _acc acc p acc; echo ${COMPREPLY[@]}; "
            "COMP_WORDS=(acc build --p) COMP_CWORD=2; _acc acc --p build; echo ${COMPREPLY[@]}'"),
        "pack play\n--prefix --padding --pot\n");
}
END_TEST

START_TEST(every_event_of_every_sample_runs_without_a_fault) {
    const char *count = run_ok(
        "set -e; for script in \"$ACC_SOURCE\"/samples/*/obj.txt; do acc build \"${script%%/*}\" -o out; "
        "for event in $(sed -n 's/.*EVENT_\\([A-Za-z0-9]*\\).*/\\1/p' out/assets.h); do "
        "acc trace out --event $event >/dev/null; echo $event; done; done");
    assert_contains(count, "Burst\n");
    assert_contains(count, "Swing\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_example_does_what_its_page_says, 0, COUNT_OF(pages));
    tcase_add_test(tests, each_statement_has_its_row_in_the_reference_and_is_in_the_syntax_files);
    tcase_add_test(tests, each_function_has_its_form_in_the_reference_and_is_in_the_syntax_files);
    if (have_program("vim")) {
        tcase_add_test(tests, vim_colours_a_word_by_its_place);
        tcase_add_loop_test(tests, vim_knows_an_included_file_and_takes_its_folders_name_as_text, 0,
                            COUNT_OF(odd_folders));
    }
    tcase_add_test(tests, each_link_in_the_manual_leads_to_a_file);
    tcase_add_loop_test(tests, a_command_has_help_with_an_example_and_refuses_bad_usage, 0,
                        sizeof commands / sizeof commands[0]);
    tcase_add_test(tests, the_command_line_says_what_is_wrong_with_it);
    tcase_add_test(tests, compile_keeps_its_output_after_an_error_and_never_overwrites_an_input);
    if (have_program("man"))
        tcase_add_test(tests, the_man_page_and_the_completion_know_the_options);
    tcase_add_test(tests, every_event_of_every_sample_runs_without_a_fault);
}
