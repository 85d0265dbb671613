/* The language server's help: completion, operand hints, hover, navigation, colours, formatting. */
#include "grammar/script_statements.h"
#include "tests/acc/editor/client.h"
#include "tests/support/images.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LIST                                                                            \
    "# The player.\nhero art/hero.png grid 8 16 ticks 5 pivot 4 16\nicons art/icons/\n" \
    "font ui art/hero.png grid 8 16 chars \"ab\"\nmark hand hero at 1 2\n"
#define SHARED                                                                  \
    "const GOLD = 0xffffd24a\ninput hp = 3\nglobal beat\n# Blinks.\n# Twice.\n" \
    "macro flash what cue how { emit cue\n over 9 how { draw what 0 0 } }\n"    \
    "macro twice a b { flash a b linear }\non Idle { emit ouch\n var hidden }\n"

static void start_project(const char *options) {
    write_test_image("art/hero.png", 16, 16, 1);
    write_test_image("art/icons/gem.png", 300, 150, 2);
    write_text("sprites.txt", LIST);
    write_text("shared.txt", SHARED);
    write_text("obj.txt", "");
    client_start(options);
}

/* The text is a line of the list, if it starts with "L ". Otherwise it ends the script. */
static void type_line(const char *text) {
    if (strncmp(text, "L ", 2) == 0)
        client_edit("sprites.txt", format_text(LIST "%s\n", text + 2));
    else
        client_edit("obj.txt", format_text("include \"shared.txt\"\n%s", text));
}

typedef struct Offer {
    const char *typed, *offered, *absent; /* the last two are words with spaces between */
} Offer;

static const Offer offers[] = {
    {"on A {\n    " CURSOR, "draw over flash hp self", "hero GOLD sin Idle"},
    {"on A { dr" CURSOR " }", "draw drawpart", "over"},
    {"on A { draw " CURSOR, "hero icons_gem at", "draw Idle flash scale="},
    {"on A { var 속도 = 1\n draw hero (1 + " CURSOR, "속도 hp beat GOLD frame sin", "hidden what"},
    {"on A { if 1 { var inner }\n move " CURSOR "\n var later }", "hp", "inner later"},
    {"on A {\nrepeat 3 i { play hero as cel t { move " CURSOR, "i cel t", "as"},
    {"draw hero 0 0 " CURSOR, "GOLD scale= alpha=", "wrap= center inherit"},
    {"text ui \"😀\" 0 0 " CURSOR, "center wrap= as", "inherit"},
    {"text " CURSOR, "ui", "hero hp"},
    {"text ui \"a {h" CURSOR, "hp", "hold"},
    {"spawn " CURSOR, "Idle", "hero hp"},
    {"spawn Idle 0 0 " CURSOR, "inherit attached hp self", "beat scale= GOLD"},
    {"self." CURSOR, "x rot facing scale", "hp draw"},
    {"move parent." CURSOR, "hp x rot", "beat hidden"},
    {"draw hero 0 0 mode=" CURSOR, "add fill", "hero hp"},
    {"group mode=a" CURSOR, "add", "age"},
    {"spawn Idle 0 0 mode=" CURSOR, "hp", "add"},
    {"over 10 out" CURSOR, "out_back inout_sine", "step linear hp"},
    {"move keys(frame, 0: 0, 5: 1 " CURSOR, "step linear", "hp"},
    {"setdrawmode " CURSOR, "add fill", "hero"},
    {"emit o" CURSOR, "ouch", "o"},
    {"move markx(hero, " CURSOR, "hand", "hero"},
    {"flash hero ouch " CURSOR, "out_quad", "hero ouch"},
    {"twice hero " CURSOR, "ouch", "hero out_quad"},
    {"macro m a {\nAgain:\ngoto " CURSOR, "Again Idle a", "hero"},
    {"goto " CURSOR "\nmacro m {\nAgain:\n}", "Idle", "Again"},
    {"include \"" CURSOR "\"", "shared.txt art/", "hero.png"},
    {"# dr" CURSOR, "", "draw"},
    {"text ui \"h" CURSOR "\" 0 0", "", "hp"},
    {"var h" CURSOR, "", "hp"},
    {"L " CURSOR, "font mark pack", "hero"},
    {"L b art/" CURSOR, "hero.png icons/", "pivot"},
    {"L b art/hero.png " CURSOR, "pivot grid", "chars at"},
    {"L font f art/hero.png grid 8 8 " CURSOR, "chars spacing", "pivot"},
    {"L mark foot " CURSOR, "hero icons_gem", "GOLD pivot"},
    {"L mark foot hero " CURSOR, "at rect frames", "pivot"},
    {"L pack " CURSOR, "max-size rotate", "jobs pivot"},
};

static void assert_words(const cJSON *items, const char *words, bool are_offered) {
    char word[32];
    for (int length; sscanf(words, "%31s%n", word, &length) == 1; words += length) {
        size_t count = 0;
        for (const cJSON *item = items->child; item; item = item->next)
            count += strcmp(text_member(item, "label"), word) == 0;
        ck_assert_msg(count == are_offered, "'%s' is offered %zu times", word, count);
    }
}

START_TEST(completion_offers_what_can_stand_in_a_half_typed_line) {
    start_project("{}");
    type_line(offers[_i].typed);
    const cJSON *items = client_result("completion", "");
    assert_words(items, offers[_i].offered, true);
    assert_words(items, offers[_i].absent, false);
}
END_TEST

START_TEST(numbered_frames_are_offered_once_their_sequence_is_typed) {
    write_test_image("art/flame/1.png", 4, 4, 3);
    write_test_image("art/flame/out.png", 4, 4, 4);
    start_project("{}");
    type_line("L flame art/flame/");
    type_line("play fl" CURSOR);
    const cJSON *list = client_result("completion", "");
    ck_assert(cJSON_IsTrue(cJSON_GetObjectItem(list, "isIncomplete")));
    assert_words(cJSON_GetObjectItem(list, "items"), "flame flame_out", true);
    assert_words(cJSON_GetObjectItem(list, "items"), "flame_1", false);
    type_line("play flame_" CURSOR);
    assert_words(client_result("completion", ""), "flame_1 flame_out", true);
}
END_TEST

/* The form, with the part that is due between < and >. */
static const char *const hints[][2] = {
    {"draw " CURSOR, "draw <sprite> x y [color] [options]"},
    {"draw hero (1 + 2) -" CURSOR, "draw sprite x <y> [color] [options]"},
    {"draw hero 0..5, self.y " CURSOR, "draw sprite x y [<color>] [options]"},
    {"draw hero 0 0 rot=" CURSOR, "draw sprite x y [color] [<options>]"},
    {"draw hero clamp(sin(1), (2 + " CURSOR, "clamp(x, <low>, high)"},
    {"move textwidth(ui, \"a, b\", " CURSOR, "textwidth(font, text [, <wrap>])"},
    {"move keys(frame,\n 0: 1,\n 2: " CURSOR ")", "keys(t, <time: value [ease]>, ...)"},
    {"play hero 0 0 as cel " CURSOR, "play sequence [x y] [options] as sprite [<t>] { }"},
    {"over 2 * 5 " CURSOR, "over frames [<ease>] { }"},
    {"end " CURSOR, "end <attached>"},
    {"hold { flash hero " CURSOR " }", "flash what <cue> how"},
    {"L b art/hero.png grid 8 " CURSOR, "grid width <height>"},
};

START_TEST(a_hint_marks_the_operand_that_is_due) {
    start_project("{}");
    type_line(hints[_i][0]);
    const cJSON *help = client_result("signatureHelp", "");
    const cJSON *signature =
        member(help, format_text("signatures.%d", member(help, "activeSignature")->valueint));
    const cJSON *part = member(
        signature, format_text("parameters.%d.label", member(help, "activeParameter")->valueint));
    ck_assert_ptr_nonnull(part);
    const char *label = text_member(signature, "label");
    int start = member(part, "0")->valueint, end = member(part, "1")->valueint;
    ck_assert_str_eq(
        format_text("%.*s<%.*s>%s", start, label, end - start, label + start, label + end),
        hints[_i][1]);
}
END_TEST

static const char *const hovers[][2] = {
    {"draw he" CURSOR "ro 0 0", "8 × 16, pivot 4 16; 2 sprites, 10 frames long; marks `hand`"},
    {"draw he" CURSOR "ro 0 0", "# The player.\nhero art/hero.png"},
    {"draw icons_gem" CURSOR " 0 0", "300 × 150"},
    {CURSOR "flash hero a b", "# Blinks.\n# Twice.\nmacro flash what cue how"},
    {"move GO" CURSOR "LD 0", "const GOLD = 0xffffd24a"},
    {"move " CURSOR "rand(1, 2) 0", "rand(low, high)\n```\nA random real number"},
    {"move " CURSOR "frame 0", "The steps since"},
    {"move parent." CURSOR "rot 0", "angle, in radians"},
    {"draw hero 0 0 " CURSOR "rot=1", "in radians"},
    {"self." CURSOR "depth = 1", "order within a layer"},
    {"group " CURSOR "upright { }", "only its place"},
    {"L b art/hero.png " CURSOR "nine 1 1 1 1", "nine left top right bottom"},
};

START_TEST(a_hover_says_what_a_word_is) {
    start_project("{}");
    type_line(hovers[_i][0]);
    const char *text = text_member(client_result("hover", ""), "contents.value");
    assert_contains(text, hovers[_i][1]);
    ck_assert_ptr_null(strstr(text, "data:image"));
}
END_TEST

START_TEST(each_statement_has_the_form_and_the_sentence_of_the_table) {
    start_project("{}");
    for (size_t i = 0; i < STATEMENT_FORM_COUNT; i++) {
        type_line(format_text(CURSOR "%s", statement_forms[i].word));
        assert_contains(
            text_member(client_result("hover", ""), "contents.value"),
            format_text("%s\n```\n%s", statement_forms[i].operands, statement_forms[i].summary));
    }
}
END_TEST

static acc_image picture_in_hover(void) {
    const char *text = text_member(client_result("hover", ""), "contents.value");
    const char *data = strstr(text, "(data:image/png;base64,");
    ck_assert_ptr_nonnull(data);
    data = strchr(data, ',') + 1;
    write_bytes("picture.txt", data, strcspn(data, ")"));
    run_ok("base64 -d picture.txt >picture.png");
    return read_image("picture.png");
}

START_TEST(a_sprites_picture_is_magnified_or_shrunk_for_an_editor_that_shows_pictures) {
    start_project("{\"pictures\": true}");
    type_line("draw " CURSOR "hero 0 0");
    acc_image strip = picture_in_hover();
    ck_assert_str_eq(format_text("%ux%u", strip.width, strip.height), "52x48");
    /* The second cell starts at x = 8 of the sheet, and each pixel is three wide. */
    const uint8_t *pixel = strip.pixels + 4 * (6 * (size_t)strip.width + 28 + 3);
    ck_assert_mem_eq(pixel, ((uint8_t[]){9, 2, 1, 255}), 4);
    type_line("draw " CURSOR "icons_gem 0 0");
    ck_assert_uint_eq(picture_in_hover().width, 128);
}
END_TEST

static const char *const definitions[][3] = {
    {"draw " CURSOR "hero 0 0", "sprites.txt", "1:0-1:4"},
    {"draw " CURSOR "icons_gem 0 0", "sprites.txt", "2:0-2:5"},
    {"text " CURSOR "ui \"a\" 0 0", "sprites.txt", "3:5-3:7"},
    {"box " CURSOR "hand hero", "sprites.txt", "4:5-4:9"},
    {"fire Idle" CURSOR, "shared.txt", "8:3-8:7"},
    {"text ui \"😀{" CURSOR "hp}\" 0 0", "shared.txt", "1:6-1:8"},
    {"macro m hp { move " CURSOR "hp 0 }", "obj.txt", "1:8-1:10"},
    {"macro m { var hp = " CURSOR "hp }", "shared.txt", "1:6-1:8"},
    {"macro m hp { spawn Idle 0 0 " CURSOR "hp=hp }", "shared.txt", "1:6-1:8"},
    {"macro go to { goto to }\ngo " CURSOR "hero\nhero:", "obj.txt", "3:0-3:4"},
    {"include " CURSOR "\"shared.txt\"", "shared.txt", "0:0-0:0"},
    {"L b " CURSOR "art\\hero.png", "art/hero.png", "0:0-0:0"},
};

START_TEST(a_sprite_whose_line_has_just_gone_from_the_disk_has_no_definition) {
    write_test_image("art/walk/left.png", 4, 4, 1);
    write_text("sprites.txt", "walk art/walk/\n");
    write_text("obj.txt", "");
    client_start("{}");
    client_edit("obj.txt", "draw walk_l" CURSOR "eft 0 0\n");
    write_text("sprites.txt", "run art/walk/\n");
    ck_assert(cJSON_IsNull(client_result("definition", "")));
}
END_TEST

START_TEST(a_name_leads_to_its_definition) {
    start_project("{}");
    type_line(definitions[_i][0]);
    const cJSON *location = client_result("definition", "");
    ck_assert_str_eq(text_member(location, "uri"), uri_for(definitions[_i][1]));
    ck_assert_str_eq(range_text(member(location, "range")), definitions[_i][2]);
}
END_TEST

static const char *listed(const cJSON *items, const char *key) {
    const char *text = "";
    for (const cJSON *item = items->child; item; item = item->next) {
        const char *label = text_member(item, key), *slash = strrchr(label, '/');
        text = format_text("%s%s %s, ", text, slash ? slash + 1 : label,
                           range_text(member(item, "range")));
    }
    return text;
}

START_TEST(references_keep_the_sets_of_names_apart) {
    start_project("{}");
    type_line("hero:\ndraw " CURSOR "hero 0 0\nemit hero\ntwice hero hero\ngoto hero # hero");
    ck_assert_str_eq(listed(client_result("references", ""), "uri"),
                     "sprites.txt 1:0-1:4, sprites.txt 4:10-4:14, obj.txt 2:5-2:9, "
                     "obj.txt 4:6-4:10, ");
    ck_assert_int_eq(cJSON_GetArraySize(client_result(
                         "references", ",\"context\":{\"includeDeclaration\":false}")),
                     3);
    ck_assert_str_eq(listed(client_result("documentHighlight", ""), "uri"),
                     " 2:5-2:9,  4:6-4:10, ");
}
END_TEST

START_TEST(the_outline_has_a_files_top_level_names) {
    start_project("{}");
    type_line("var a, b\nmacro m p {\n var c\n}    # done\n\non Go {\n hold {\non Next { }");
    ck_assert_str_eq(listed(client_result("documentSymbol", ""), "name"),
                     "a 1:4-1:5, b 1:7-1:8, m 2:0-4:11, Go 6:0-7:7, Next 8:0-8:11, ");
    type_line("L ");
    ck_assert_str_eq(listed(client_result("documentSymbol", ""), "name"),
                     "hero 1:0-1:4, icons 2:0-2:5, ui 3:5-3:7, hand 4:5-4:9, ");
}
END_TEST

START_TEST(a_colour_has_a_swatch_and_a_picked_one_is_written_back) {
    start_project("{}");
    type_line("draw hero 0xff 0 0x80ff0033 # 0xffffffff");
    const cJSON *colors = client_result("documentColor", "");
    ck_assert_str_eq(listed(colors, "none"), " 1:17-1:27, ");
    ck_assert_double_eq(member(colors, "0.color.blue")->valuedouble, 0.2);
    char *color = cJSON_PrintUnformatted(member(colors, "0.color"));
    ck_assert_str_eq(
        text_member(client_result("colorPresentation", format_text(",\"color\":%s", color)),
                    "0.label"),
        "0x80ff0033");
    cJSON_free(color);
    type_line("L b art/hero.png key 0xffff00ff");
    ck_assert_str_eq(listed(client_result("documentColor", ""), "none"), " 5:19-5:29, ");
}
END_TEST

static const char *const unformatted[][2] = {
    {"obj.txt", "\xef\xbb\xbf\r\n on 가{\r\n\r\ntext\u3000ui \"😀  \"  0 0 # 、 \r\n\r\n\r\nend}"},
    {"sprites.txt", ",a,a.png,\n\u3000\n、b  \"😀.png\" pivot 1 ,2 , #c\n\n"},
};

START_TEST(formatting_gives_what_the_command_gives) {
    const char *path = unformatted[_i][0], *text = unformatted[_i][1];
    write_text(path, text);
    client_start("{}");
    client_edit(path, text);
    run_ok("acc fmt");
    const char *formatted = apply_edits(text, client_result("formatting", ""));
    ck_assert_str_eq(formatted, read_file(path, NULL));
    client_edit(path, formatted);
    ck_assert_int_eq(cJSON_GetArraySize(client_result("formatting", "")), 0);
    client_edit(path, "  \"broken");
    ck_assert(cJSON_IsNull(client_result("formatting", "")));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_sprite_whose_line_has_just_gone_from_the_disk_has_no_definition);
    tcase_add_test(tests, numbered_frames_are_offered_once_their_sequence_is_typed);
    tcase_add_loop_test(tests, completion_offers_what_can_stand_in_a_half_typed_line, 0,
                        COUNT_OF(offers));
    tcase_add_loop_test(tests, a_hint_marks_the_operand_that_is_due, 0, COUNT_OF(hints));
    tcase_add_loop_test(tests, a_hover_says_what_a_word_is, 0, COUNT_OF(hovers));
    tcase_add_test(tests, each_statement_has_the_form_and_the_sentence_of_the_table);
    tcase_add_test(tests,
                   a_sprites_picture_is_magnified_or_shrunk_for_an_editor_that_shows_pictures);
    tcase_add_loop_test(tests, a_name_leads_to_its_definition, 0, COUNT_OF(definitions));
    tcase_add_test(tests, references_keep_the_sets_of_names_apart);
    tcase_add_test(tests, the_outline_has_a_files_top_level_names);
    tcase_add_test(tests, a_colour_has_a_swatch_and_a_picked_one_is_written_back);
    tcase_add_loop_test(tests, formatting_gives_what_the_command_gives, 0, COUNT_OF(unformatted));
}
