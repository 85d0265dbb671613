/* Rename: what it changes, what it refuses, and that the compiler agrees with it on every name. */
#include "acc/editor/analysis.h"
#include "acc/editor/lsp/positions.h"
#include "runtime/format/program.h"
#include "tests/acc/editor/client.h"

#include <glob.h>
#include <stdlib.h>

#define LIST "hero a.png\nicons icons/\nmark hand hero at 1 2\n"

typedef struct Case {
    const char *script, *new_name;
    const char *outcome; /* the new script; or after "!", a part of the refusal */
    const char *list;    /* the new one, if it changes */
} Case;

static const Case cases[] = {
    {"var " CURSOR
     "a\nmacro unused { a += 1 }\nmacro own a { move a parent.a }\non B { spawn B a 0 a=a }",
     "속도",
     "var 속도\nmacro unused { 속도 += 1 }\nmacro own a { move a parent.속도 }\n"
     "on B { spawn B 속도 0 속도=속도 }",
     NULL},
    {"on A { var " CURSOR "i\n move i 0 }\non B { var i }", "j",
     "on A { var j\n move j 0 }\non B { var i }", NULL},
    {"var " CURSOR "e\u0301\nmove \u00e9 0", "x", "var x\nmove x 0", NULL},
    {"var " CURSOR "a\nmove (a +\ndraw a", "b", "var b\nmove (b +\ndraw b", NULL},
    {"draw " CURSOR "hero 0 0\nemit hero", "frame", "draw frame 0 0\nemit hero",
     "frame a.png\nicons icons/\nmark hand frame at 1 2\n"},
    {"draw " CURSOR "icons 0 0\ndraw icons_gem 0 0", "ui", "draw ui 0 0\ndraw ui_gem 0 0",
     "hero a.png\nui icons/\nmark hand hero at 1 2\n"},
    {"box " CURSOR "hand hero\nmove markx(hero, hand) 0", "paw",
     "box paw hero\nmove markx(hero, paw) 0", "hero a.png\nicons icons/\nmark paw hero at 1 2\n"},
    {"macro a to { goto to }\nmacro b to { a to }\nb End\n" CURSOR "End:", "Z",
     "macro a to { goto to }\nmacro b to { a to }\nb Z\nZ:", NULL},

    {"var " CURSOR "add\ndraw 0 add 0 mode=add", "b", "var b\ndraw 0 b 0 mode=add", NULL},
    {"const " CURSOR "x = 1\nmove x parent.x", "b", "const b = 1\nmove b parent.x", NULL},

    {"var " CURSOR "a\nmove a parent.x", "x", "!change what 'x' means", NULL},
    {"var " CURSOR "a", "hero", "!'hero' is taken, by the sprite", NULL},
    {"draw " CURSOR "hero 0 0", "icons_gem", "!'icons_gem' is taken", NULL},
    {"emit " CURSOR "a\nemit b", "b", "!'b' is taken, by the cue", NULL},
    {"var a\non A { var " CURSOR "b }", "a", "!error at obj.txt:2: 'a' is already a variable",
     NULL},
    {"var " CURSOR "a\nmacro m p { move a p }", "p", "!change what 'p' means at obj.txt:2", NULL},
    {"macro m " CURSOR "p { move p frame }", "frame", "!change what 'frame' means", NULL},
    {"move " CURSOR "hero 0", "age", "!change what 'hero' means", NULL},
    {"macro " CURSOR "m a b { }\nmove 1 2", "move", "!change what 'move' means", NULL},
    {"macro " CURSOR "m { }", "draw", "!is already an instruction", NULL},
    {"macro m p { emit p\n draw p 0 0 }\nm " CURSOR "hero", "x", "!both the sprite and the cue",
     NULL},
    {"draw " CURSOR "icons_gem 0 0", "x", "!comes from the name of a file", NULL},
    {CURSOR "draw hero 0 0", "x", "!no name of yours", NULL},
    {"var " CURSOR "a", "two words", "!a name holds letters", NULL},
    {"var " CURSOR "a", "", "!a name holds letters", NULL},
};

static const char *after_changes(const cJSON *reply, const char *path) {
    return apply_edits(read_file(path, NULL), cJSON_GetObjectItemCaseSensitive(
                                                  member(reply, "result.changes"), uri_for(path)));
}

START_TEST(a_rename_changes_just_what_the_name_stands_for_or_says_why_not) {
    const Case *wanted = &cases[_i];
    const char *mark = strstr(wanted->script, CURSOR);
    write_test_image("a.png", 4, 4, 1);
    write_test_image("icons/gem.png", 4, 4, 1);
    write_text("sprites.txt", LIST);
    write_text("obj.txt", format_text("%.*s%s", (int)(mark - wanted->script), wanted->script,
                                      mark + strlen(CURSOR)));
    client_start("{}");
    client_edit("obj.txt", wanted->script);
    const cJSON *reply = client_ask("rename", format_text(",\"newName\":\"%s\"", wanted->new_name));
    if (*wanted->outcome == '!') {
        assert_contains(text_member(reply, "error.message"), wanted->outcome + 1);
        return;
    }
    ck_assert_str_eq(text_member(reply, "error.message"), "");
    ck_assert_str_eq(after_changes(reply, "obj.txt"), wanted->outcome);
    ck_assert_str_eq(after_changes(reply, "sprites.txt"), wanted->list ? wanted->list : LIST);
}
END_TEST

/* ---- Every name of real scripts -------------------------------------------------------------- */

static const Buffer *find_renamed(const Overlay *overlay, const char *path) {
    static Buffer text;
    if (!overlay->context || !file_exists(path))
        return NULL;
    text.items = (char *)after_changes(overlay->context, path);
    text.count = strlen(text.items);
    return &text;
}

/* The opcodes and operands, but for where texts lie among the strings, which include names. */
static Buffer code_of(const Analysis *analysis) {
    acc_program program;
    ck_assert(acc_program_open(&program, analysis->program.items, analysis->program.count,
                               &analysis->sprites) == ACC_OK);
    acc_table code = program.tables[ACC_PROGRAM_CODE];
    Buffer kept = {0};
    buffer_append(&kept, "", 0);
    for (size_t offset = 0; offset < code.count;) {
        acc_instruction instruction;
        offset += acc_decode(code.bytes + offset, code.count - offset, &instruction);
        const char *signature = acc_instruction_forms[instruction.opcode].signature;
        buffer_append(&kept, &instruction.opcode, sizeof instruction.opcode);
        for (size_t i = 0; signature[i]; i++)
            if (signature[i] != ACC_OPERAND_STRING)
                buffer_append(&kept, &instruction.operands[i], sizeof instruction.operands[i]);
    }
    return kept;
}

static void check_rename(const Analysis *before, const Reference *reference, Locator *locator) {
    const char *path = sources_find(locator->sources, reference->mention->span.start)->path;
    TextPosition at = locator_position(locator, reference->mention->span.start);
    client_edit(path, read_file(path, NULL));
    client_move(path, (int)at.line, (int)at.character);
    /* Marks are numbered in the order of their names, which this ending keeps. */
    const char *name = reference->entity->name;
    const cJSON *reply = client_ask("rename", format_text(",\"newName\":\"%s0가\"", name));
    const char *refusal = text_member(reply, "error.message");
    if (strstr(refusal, "one argument names both"))
        return;
    ck_assert_msg(!*refusal, "'%s' at %s:%u: %s", name, path, at.line + 1, refusal);

    Overlay renamed = {find_renamed, reply};
    Analysis *after = analysis_new(".", NULL, &renamed);
    analysis_update(after);
    Buffer old = code_of(before), new = code_of(after);
    ck_assert_msg(old.count == new.count &&memcmp(old.items, new.items, old.count) == 0,
                  "to rename '%s' at %s:%u changes the code", name, path, at.line + 1);
    free(old.items);
    free(new.items);
    analysis_free(after);
}

/* Renames each thing where it is last named, and gives their count. */
static size_t rename_every(size_t stride) {
    Overlay disk = {find_renamed, NULL};
    Analysis *before = analysis_new(".", NULL, &disk);
    analysis_update(before);
    const Index *index = analysis_index(before);
    Locator locator = {&index->reading.sources, .documents = &(Documents){0}};
    size_t count = 0;
    for (size_t i = 0; before->program.count > 0 && i < index->entities.count; i += stride) {
        const Entity *entity = index->entities.items[i];
        size_t last = index->references.count;
        while (last > 0 && index->references.items[last - 1].entity != entity)
            last--;
        if (last > 0 && !entity->is_derived) {
            check_rename(before, &index->references.items[last - 1], &locator);
            count++;
        }
    }
    locator_free(&locator);
    analysis_free(before);
    return count;
}

static const char *const samples[] = {"gallery", "lantern", "rhythm", "shooter"};

START_TEST(a_name_of_a_sample_can_be_renamed_with_no_change_to_the_code) {
    run_ok("cp -R \"$ACC_SOURCE\"/samples/%s/. . && chmod -R u+w .", samples[_i]);
    client_start("{}");
    ck_assert_uint_gt(rename_every(getenv("ACC_TEST_EVERYTHING") ? 1 : 5), 1);
}
END_TEST

START_TEST(a_name_of_a_golden_case_can_be_renamed_with_no_change_to_the_code) {
    run_ok("cp -R \"$ACC_SOURCE\"/tests/acc/compiler/golden/parts . && chmod -R u+w parts && "
           "cp parts/sprites.txt \"$ACC_SOURCE\"/samples/gallery/art/digits.png "
           "\"$ACC_SOURCE\"/samples/gallery/art/level.png .");
    glob_t scripts;
    ck_assert_int_eq(glob(format_text("%s/tests/acc/compiler/golden/*.txt", getenv("ACC_SOURCE")),
                          0, NULL, &scripts),
                     0);
    client_start("{}");
    size_t count = 0;
    for (size_t i = 0; i < scripts.gl_pathc; i++) {
        write_text("obj.txt", read_file(scripts.gl_pathv[i], NULL));
        client_edit("obj.txt", read_file("obj.txt", NULL));
        count += rename_every(1);
    }
    ck_assert_uint_gt(count, 100);
    globfree(&scripts);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_rename_changes_just_what_the_name_stands_for_or_says_why_not, 0,
                        COUNT_OF(cases));
    tcase_add_loop_test(tests, a_name_of_a_sample_can_be_renamed_with_no_change_to_the_code, 0,
                        COUNT_OF(samples));
    tcase_add_test(tests, a_name_of_a_golden_case_can_be_renamed_with_no_change_to_the_code);
}
