/* The language server's diagnostics: that they are a build's, and that they follow every change. */
#include "tests/acc/editor/client.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static glob_t cases;

static bool is_ascii(const char *text) {
    while (*text && (uint8_t)*text < 0x80)
        text++;
    return !*text;
}

/* As a build prints them. Its columns count characters, so they are the same only in ASCII. */
static void write_as_messages(FILE *file, const char *path, bool has_columns) {
    const cJSON *list = diagnostics_of(path);
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        const char *message = text_member(item, "message");
        fprintf(file, "%s:%d", path, member(item, "range.start.line")->valueint + 1);
        if (has_columns)
            fprintf(file, ":%d", member(item, "range.start.character")->valueint + 1);
        fprintf(file, ": %s: %.*s\n", member(item, "severity")->valueint == 1 ? "error" : "warning",
                (int)strcspn(message, "\n"), message);
    }
}

START_TEST(the_unsaved_text_of_a_golden_case_has_the_errors_of_its_build) {
    run_ok("cp -R \"$ACC_SOURCE\"/tests/acc/compiler/golden/parts . && chmod -R u+w parts && "
           "cp parts/sprites.txt \"$ACC_SOURCE\"/samples/gallery/art/digits.png "
           "\"$ACC_SOURCE\"/samples/gallery/art/level.png .");
    glob_t files;
    ck_assert_int_eq(glob("parts/*.txt", 0, NULL, &files), 0);
    client_start("{}");
    size_t failures = 0;
    for (size_t i = 0; i < cases.gl_pathc; i++) {
        const char *script = read_file(cases.gl_pathv[i], NULL);
        write_text("obj.txt", "saved earlier\n");
        client_edit("obj.txt", script);
        FILE *served = fopen("served", "w");
        write_as_messages(served, "obj.txt", is_ascii(script));
        for (size_t j = 0; j < files.gl_pathc; j++)
            write_as_messages(served, files.gl_pathv[j], is_ascii(script));
        failures += ftell(served) > 0;
        fclose(served);

        write_text("obj.txt", script);
        Result diff = run("acc build 2>&1 | grep -aE '^[^ ]+: (error|warning): ' | sed -E '%s' | "
                          "sort >built; sort served | diff built -",
                          is_ascii(script) ? "" : "s/^([^:]+:[0-9]+):[0-9]+/\\1/");
        ck_assert_msg(diff.status == 0, "%s:\n%.1000s", cases.gl_pathv[i], diff.out);
    }
    ck_assert_uint_gt(failures, 30);
    globfree(&files);
}
END_TEST

START_TEST(positions_count_utf16_units_whatever_the_line_ends) {
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    client_start("{}");
    run_ok("mkdir '폴더 100%%'");
    client_edit("폴더 100%/obj.txt",
                format_text("\xef\xbb\xbfgoto Nowhere%svar 말 = \"😀한\", 값 = 없음%s",
                            line_ends[_i], line_ends[_i]));
    const cJSON *list = diagnostics_of("폴더 100%/obj.txt");
    ck_assert_str_eq(range_text(member(list, "0.range")), "0:6-0:13");
    ck_assert_str_eq(range_text(member(list, "1.range")), "1:19-1:21");
}
END_TEST

START_TEST(a_fix_replaces_the_wrong_word_in_a_script_or_a_list) {
    write_test_image("hero.png", 4, 4, 1);
    client_start("{}");
    client_edit("sprites.txt", "hero hero.png" CURSOR " pivt 1 2\n");
    const cJSON *fix = member(client_result("codeAction", ""), "0");
    ck_assert_str_eq(text_member(fix, "title"), "Change to 'pivot'");
    client_edit("sprites.txt",
                apply_edits("hero hero.png pivt 1 2\n", member(fix, "edit.changes")->child));
    client_edit("obj.txt", "end\n" CURSOR "draw herp 0 0\n");
    ck_assert_str_eq(apply_edits("end\ndraw herp 0 0\n",
                                 member(client_result("codeAction", ""), "0.edit.changes")->child),
                     "end\ndraw hero 0 0\n");
    client_move("obj.txt", 0, 0);
    ck_assert_int_eq(cJSON_GetArraySize(client_result("codeAction", "")), 0);
}
END_TEST

#define DECOMPOSED "\u1100\u1173\u11b7\u1112\u116a" /* 금화, as macOS stores it */

/* A file, what is typed before and after the cursor, and the fixed text if there is a fix. */
static const char *const mistyped_paths[][4] = {
    {"sprites.txt", "a art/c", "on.png pivot 1 2\n", "a art/coin.png pivot 1 2\n"},
    {"sprites.txt", "a art\\c", "on.png\n", "a art/coin.png\n"},
    {"sprites.txt", "a coin", ".png\n", "a art/coin.png\n"},
    {"sprites.txt", "a a", "tr/c*.png\n", "a art/c*.png\n"},
    {"sprites.txt", "a \"art/big", " ky.png\"\n", "a \"art/big key.png\"\n"},
    {"sprites.txt", "a art/big", "key.png\n", "a \"art/big key.png\"\n"},
    {"sprites.txt", "a ./art//co", "n.png\n", NULL},
    {"sprites.txt", "a art/금화", "들.png\n", "a art/" DECOMPOSED ".png\n"},
    {"textures.txt", "art/big k", "y.png\n", "\"art/big key.png\"\n"},
    {"textures.txt", "\"art/big k", "y.png\"\n", "\"art/big key.png\"\n"},
    {"textures.txt", "art/con.p", "ng\n", "art/coin.png\n"},
    {"obj.txt", "include \"mo", "er.txt\"\n", "include \"more.txt\"\n"},
};

START_TEST(a_fix_replaces_a_whole_path) {
    const char *const *typed = mistyped_paths[_i];
    write_test_image("art/coin.png", 4, 4, 1);
    write_test_image("art/big key.png", 4, 4, 2);
    write_test_image("art/" DECOMPOSED ".png", 4, 4, 3);
    write_text("more.txt", "end\n");
    client_start("{}");
    client_edit(typed[0], format_text("%s" CURSOR "%s", typed[1], typed[2]));
    assert_contains(text_member(diagnostics_of(typed[0]), "0.message"), "did you mean");
    const cJSON *fixes = client_result("codeAction", "");
    ck_assert_int_eq(cJSON_GetArraySize(fixes), typed[3] != NULL);
    if (typed[3])
        ck_assert_str_eq(apply_edits(format_text("%s%s", typed[1], typed[2]),
                                     member(fixes, "0.edit.changes")->child),
                         typed[3]);
}
END_TEST

START_TEST(a_script_follows_the_unsaved_list_and_the_disk_once_that_is_closed) {
    write_test_image("a.png", 4, 4, 1);
    write_text("sprites.txt", "hero a.png\n");
    write_text("obj.txt", "draw boss 0 0\n");
    const char *before = run_ok("find . -printf '%%p %%T@\\n' | sort");
    client_start("{}");
    client_edit("obj.txt", "draw boss 0 0\n");
    assert_contains(diagnostics_text("obj.txt"), "0:5-0:9 unknown name 'boss'");
    client_edit("sprites.txt", "boss a.png\n");
    ck_assert_str_eq(diagnostics_text("obj.txt"), "");
    client_close("sprites.txt");
    assert_contains(diagnostics_text("obj.txt"), "unknown name 'boss'");
    client_close("obj.txt");
    ck_assert_str_eq(diagnostics_text("obj.txt"), "");
    ck_assert_str_eq(run_ok("find . -printf '%%p %%T@\\n' | sort"), before);
}
END_TEST

START_TEST(new_art_and_a_changed_include_are_noticed) {
    write_test_image("art/a.png", 4, 4, 1);
    write_text("sprites.txt", "art art/\n");
    write_text("obj.txt", "");
    write_text("more.txt", "");
    client_start("{}");
    client_edit("obj.txt", "include \"more.txt\"\ndraw art_new 0 0\n");
    client_idle();
    assert_contains(diagnostics_text("obj.txt"), "unknown name 'art_new'");
    write_test_image("art/new.png", 4, 4, 2);
    await_diagnostics("obj.txt", "");
    write_text("more.txt", "\ngoto Nowhere\n");
    await_diagnostics("more.txt", "1:5-1:12 unknown label 'Nowhere'");
    const cJSON *note = member(diagnostics_of("more.txt"), "0.relatedInformation.0");
    ck_assert_str_eq(text_member(note, "location.uri"), uri_for("obj.txt"));
}
END_TEST

START_TEST(what_only_packing_or_the_header_shows_comes_after_a_pause) {
    write_test_image("a.png", 40, 40, 1);
    write_text("sprites.txt", "a a.png\n");
    client_start("{}");
    client_edit("sprites.txt", "a a.png\npack max-size 16\n");
    await_diagnostics("sprites.txt", "0:2-0:3 ");
    write_text("sprites.txt", "a a.png\npack max-size 16\n");
    assert_contains(run("acc build").err, text_member(diagnostics_of("sprites.txt"), "0.message"));
    client_edit("sprites.txt", "ก a.png\nu0E01 a.png\n");
    ck_assert_str_eq(diagnostics_text("sprites.txt"), "");
    await_diagnostics("sprites.txt", "would both be");
}
END_TEST

static const char *const included_paths[] = {"game/more.txt", "game/parts/deep/more.txt",
                                             "more.txt", "shared/more.txt"};

START_TEST(an_included_file_that_is_opened_alone_is_checked_with_its_project) {
    const char *path = included_paths[_i];
    write_text("game/obj.txt", format_text("const SPEED = 2\ninclude \"../%s\"\n", path));
    write_text(path, "");
    client_start("{}");
    client_edit(path, "on Go { move SPEED SPED }\n");
    ck_assert_str_eq(diagnostics_text(path),
                     "0:19-0:23 unknown name 'SPED'; did you mean 'SPEED'?\n");
    const cJSON *reply = client_send_framed(format_text(
        "{\"id\":1,\"method\":\"acc/project\",\"params\":{\"textDocument\":{\"uri\":\"%s\"}}}",
        uri_for(path)));
    assert_contains(text_member(reply, "result.folder"), "/game");
}
END_TEST

START_TEST(a_text_file_in_a_project_is_a_script_only_while_it_is_included) {
    write_text("obj.txt", "");
    write_text("notes.txt", "");
    client_start("{}");
    client_edit("obj.txt", "end\n");
    client_edit("notes.txt", "buy   milk\n");
    ck_assert_str_eq(diagnostics_text("notes.txt"), "");
    ck_assert(cJSON_IsNull(client_result("formatting", "")));
    client_edit("obj.txt", "include \"notes.txt\"\n");
    assert_contains(diagnostics_text("notes.txt"), "unknown instruction 'buy'");
    client_edit("obj.txt", "end\n");
    ck_assert_str_eq(diagnostics_text("notes.txt"), "");
    client_edit("lone.acc", "buy milk\n");
    assert_contains(diagnostics_text("lone.acc"), "unknown instruction 'buy'");
}
END_TEST

void add_tests(TCase *tests) {
    if (glob(format_text("%s/tests/acc/compiler/golden/*.txt", getenv("ACC_SOURCE")), 0, NULL,
             &cases))
        abort();
    tcase_add_test(tests, the_unsaved_text_of_a_golden_case_has_the_errors_of_its_build);
    tcase_add_loop_test(tests, positions_count_utf16_units_whatever_the_line_ends, 0, 3);
    tcase_add_loop_test(tests, a_fix_replaces_a_whole_path, 0, COUNT_OF(mistyped_paths));
    tcase_add_test(tests, a_fix_replaces_the_wrong_word_in_a_script_or_a_list);
    tcase_add_test(tests, a_script_follows_the_unsaved_list_and_the_disk_once_that_is_closed);
    tcase_add_test(tests, new_art_and_a_changed_include_are_noticed);
    tcase_add_test(tests, what_only_packing_or_the_header_shows_comes_after_a_pause);
    tcase_add_loop_test(tests, an_included_file_that_is_opened_alone_is_checked_with_its_project, 0,
                        COUNT_OF(included_paths));
    tcase_add_test(tests, a_text_file_in_a_project_is_a_script_only_while_it_is_included);
}
