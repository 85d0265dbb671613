/* What sprites.txt and textures.txt mean, and what is said of their mistakes. */
#include "acc/build/project.h"
#include "runtime/format/sprites.h"
#include "tests/support/projects.h"

#include <stdlib.h>
#include <string.h>

START_TEST(rectangles_are_numbered_in_order_and_lie_on_the_listed_textures) {
    write_test_image("first.png", 8, 8, 1);
    write_test_image("my sheets/second #2.png", 32, 16, 2);
    write_text("textures.txt", "first.png # the frame\n\n// notes\n  my sheets\\second #2.png  \n");
    write_test_image("loose.png", 3, 3, 3);
    const acc_sprites *sprites =
        build_list("0 0 0 8 8\nnote 1 16 4 32 16\nloose loose.png\n0,2,2,2,2//blank");
    ck_assert_uint_eq(acc_sprite_count(sprites), 4);
    ck_assert_int_eq(acc_find_sprite(sprites, "note"), 1);
    ck_assert_str_eq(origin_of(1, 15, 11), "2@31,15");
    ck_assert_str_eq(origins_of("loose"), "3@0,0");
    ck_assert_uint_eq(acc_sprite_at(sprites, 3).w, 0);
    ck_assert_str_eq(acc_assets_texture_path(loaded_assets(), 1), "my sheets/second #2.png");
    ck_assert_str_eq(acc_assets_texture_path(loaded_assets(), 2), "atlas-0.png");
    run_ok("cmp first.png build/first.png");
}
END_TEST

START_TEST(a_texture_from_outside_the_project_is_copied_inside_the_output) {
    write_test_image("common/ui.png", 4, 4, 1);
    write_text("game/textures.txt", "../common/ui.png\n\"./../common/ui.png\"\n");
    run_ok("acc build game && cmp common/ui.png game/build/common/ui.png");
    ck_assert_uint_eq(acc_texture_count(load_built("game/build")), 2);
    ck_assert(!file_exists("game/common"));
}
END_TEST

START_TEST(two_files_that_would_have_one_name_are_both_named) {
    write_test_image("art/a-b.png", 4, 4, 1);
    write_test_image("art/a_b.png", 4, 4, 2);
    write_text("sprites.txt", "all art/\n");
    assert_contains(run("acc build").err,
                    "'a-b.png' is named 'all_a_b_2', because 'all_a_b' is taken by 'a_b.png'");
}
END_TEST

START_TEST(two_sources_for_one_output_file_are_both_named) {
    write_test_image("game/ui.png", 4, 4, 1);
    write_test_image("UI.png", 4, 4, 2);
    write_text("game/textures.txt", "ui.png\n../UI.png\n");
    Result result = run("acc build game");
    assert_contains(result.err, "textures.txt:2:1: error: 'game/../UI.png' would be copied");
    assert_contains(result.err, "textures.txt:1:1: note: 'game/ui.png'");

    write_test_image("atlas-0.png", 4, 4, 3);
    write_text("textures.txt", "atlas-0.png\n");
    assert_list_refused("a UI.png\n", "would take the place of the built file 'atlas-0.png'");
}
END_TEST

START_TEST(pivots_are_pixels_or_align_words) {
    static const acc_point expected[] = {{0, 0}, {5, 3}, {10, 0}, {0, 6}, {5, 6}, {-1.5F, 20}};
    write_test_image("a.png", 10, 6, 1);
    const acc_sprites *sprites =
        build_list("a a.png\nb a.png pivot center middle\nc a.png pivot right\n"
                   "d a.png pivot bottom nearest\ne a.png PIVOT Bottom Center\n"
                   "f a.png pivot -1.5, 020\n");
    for (uint32_t i = 0; i < COUNT_OF(expected); i++) {
        acc_sprite sprite = acc_sprite_at(sprites, i);
        ck_assert(sprite.pivot_x == expected[i].x && sprite.pivot_y == expected[i].y);
        ck_assert_int_eq(sprite.flags & ACC_SPRITE_NEAREST, i == 3);
    }
}
END_TEST

START_TEST(a_pattern_is_a_sequence_in_natural_order) {
    static const char *const names[] = {"w1.png", "w2.PNG", "w03.png", "w10.png",
                                        "w99999999999999999999.png"};
    for (size_t i = COUNT_OF(names); i-- > 0;)
        write_test_image(format_text("walk cycle/%s", names[i]), 2, 2, (uint8_t)i);
    write_test_image("walk cycle/other.png", 2, 2, 9);
    write_text("walk cycle/w4.psd", "");
    write_text("walk cycle/._w1.png", "");
    build_list("walk \"walk cycle/w*.png\" ticks 6\nshort w*/w?.png\nall \"walk cycle/*\"\n");
    ck_assert_str_eq(origins_of("walk"), "0@0,0 1@0,0 2@0,0 3@0,0 4@0,0");
    ck_assert_str_eq(origins_of("short"), "0@0,0 1@0,0");
    ck_assert_uint_eq(sequence_named("all").count, 6);
    ck_assert_uint_eq(ticks_of(4), 6);
    ck_assert_uint_eq(ticks_of(5), 1);
}
END_TEST

START_TEST(a_grid_is_cut_row_by_row) {
    write_test_image("boom.png", 12, 10, 7);
    build_list("boom boom.png grid 4 5 count 5\nall boom.png grid 6 10\n");
    ck_assert_str_eq(origins_of("boom"), "7@0,0 7@4,0 7@8,0 7@0,5 7@4,5");
    ck_assert_str_eq(origin_of(4, 3, 4), "7@7,9");
    ck_assert_str_eq(origins_of("all"), "7@0,0 7@6,0");
}
END_TEST

START_TEST(a_folder_is_a_sequence_and_names_each_of_its_images) {
    write_test_image("icons/coin.png", 2, 2, 1);
    write_test_image("icons/Gem v2.1.png", 2, 2, 2);
    write_test_image("icons/rare/별.png", 2, 2, 3);
    build_list("icons icons/\n");
    ck_assert_str_eq(origins_of("icons"), "1@0,0 2@0,0 3@0,0");
    ck_assert_str_eq(origins_of("icons_Gem_v2_1"), "2@0,0");
    ck_assert_str_eq(origins_of("icons_rare_별"), "3@0,0");

    write_test_image("icons/x[1.png", 2, 2, 4);
    write_test_image("icons/x]1.png", 2, 2, 5);
    build_list("icons icons/\nicons_coin icons/rare/별.png\n");
    ck_assert_str_eq(origins_of("icons_x_1"), "4@0,0");
    ck_assert_str_eq(origins_of("icons_x_1_2"), "5@0,0");
    ck_assert_str_eq(origins_of("icons_coin"), "3@0,0");
    ck_assert_str_eq(origins_of("icons_coin_2"), "1@0,0");
}
END_TEST

START_TEST(no_word_of_the_list_is_lost_as_a_name) {
    write_test_image("a.png", 2, 2, 1);
    write_test_image("font/a.png", 2, 2, 2);
    const acc_sprites *sprites = build_list("font a.png pivot center\npack \"a.png\"\ngrid font\n"
                                            "pivot a.png\nfont font a.png chars \"x\"\n");
    ck_assert_int_eq(acc_find_sprite(sprites, "font"), 0);
    ck_assert_int_eq(acc_find_sprite(sprites, "pack"), 1);
    ck_assert_str_eq(origins_of("grid_a"), "2@0,0");
    ck_assert_int_eq(acc_find_font(sprites, "font"), 0);
}
END_TEST

START_TEST(the_list_keeps_pack_settings_and_the_command_line_overrides_them) {
    write_test_image("a.png", 40, 40, 1);
    write_test_image("b.png", 40, 40, 2);
    const acc_sprites *sprites =
        build_list("a a.png\nb b.png\npack max-size 64,no-trim\npack --pot\n");
    ck_assert_uint_eq(acc_texture_count(sprites), 2);
    ck_assert_uint_eq(acc_texture_at(sprites, 0).width, 64);
    run_ok("acc build --max-size 128");
    ck_assert_uint_eq(acc_texture_count(load_built("build")), 1);
}
END_TEST

static const char *const spellings[] = {
    "\xef\xbb\xbfhit art/hit#1.png ticks 2\r\n\r\nicons art/icons/\r\n",
    "hit art/hit#1.png ticks 2\ricons art/icons",
    "\thit\tart\\hit#1.png\tTICKS\t02\t\n\n \nicons \"art\\icons\\\"\n",
    "# \xc7\xd1\xb1\xdb\nhit, \"art\\\\hit#1.png\", ticks, 2// \"\nicons ./art/icons/# x\n",
    "hit art//hit#1.png ticks 2.0\nicons art/icons// all of them\n",
};

START_TEST(a_list_reads_the_same_however_it_is_saved_or_typed) {
    write_test_image("art/hit#1.png", 2, 2, 1);
    write_test_image("art/icons/a.png", 2, 2, 2);
    build_list("hit \"art/hit#1.png\" ticks 2\nicons art/icons/\n");
    const char *clean = folder_digest("build");
    run_ok("rm -r build sprites.txt");
    write_text("SPRITES.TXT", spellings[_i]);
    run_ok("acc build");
    ck_assert_str_eq(folder_digest("build"), clean);
}
END_TEST

START_TEST(accents_match_whichever_way_they_are_composed) {
    static const char *const forms[] = {"caf\xc3\xa9", "cafe\xcc\x81"};
    const char *folder = forms[_i & 1], *file = forms[_i >> 1 & 1], *typed = forms[_i >> 2];
    write_test_image(format_text("%s/%s.png", folder, file), 2, 2, 1);
    build_list(
        format_text("%s %s/%s.png\nb %s/caf?.png\nc %s/\n", typed, typed, typed, typed, typed));
    ck_assert_str_eq(origins_of(forms[0]), "1@0,0");
    ck_assert_str_eq(origins_of("b"), "1@0,0");
    ck_assert_str_eq(origins_of("c_caf\xc3\xa9"), "1@0,0");
}
END_TEST

static const char *const mistakes[][2] = {
    {"a art/gone-away.png", ":1:3: error: cannot find 'art/gone-away.png': No such file"},
    {"a Art/Hreo.png", "cannot find 'Art/Hreo.png'; did you mean 'art/hero.png'?"},
    {"a art/hreo.png", "did you mean 'art/hero.png'?"},
    {"\na art/run*.png", ":2:3: error: no PNG file matches 'art/run*.png'"},
    {"a art/**/*.png", "a pattern has no **"},
    {"a empty/", "the folder 'empty' holds no PNG file"},
    {"a loop/", "'loop/again' links back to 'loop', which makes a loop"},
    {"a photo.png", ":1:3: error: photo.png: the JPEG is cut short"},
    {"a photo.png grid 1 1", ":1:3: error: photo.png: the JPEG is cut short"},
    {"a cut.png grid 1 1", ":1:3: error: cut.png: "},
    {"pack max-size 16\na art/hero.png", ":2:3: error: art/hero.png: "},
    {"0 0 0 33 16", ":1:7: error: this rectangle reaches outside 'art/hero.png', which is 32x16"},
    {"0 8 8 4 4", "not width and height"},
    {"1 0 0 1 1", "there is no texture 1; textures.txt lists 1"},
    {"0 -1 0 1 1", "left must be a whole number from 0 to 16384"},
    {"0 0 0 1.5 1", "right must be a whole number"},
    {"a 0 0 0 1", ":1:10: error: a rectangle is five numbers"},
    {"0 0 0 1 1 1", ":1:11: error: expected an option"},
    {"a art/hero.png grid 5 16", ":1:16: error: a grid of 5x16 does not divide 'art/hero.png'"},
    {"a art/hero.png grid 16 16 count 3", "the count is 3, but 'art/hero.png' has only 2 cells"},
    {"a art/hero.png grid 16", "a cell's height must be a whole number"},
    {"a art/hero.png count 1", "'count' is for a grid"},
    {"a art/ grid 1 1", "'grid' is for a single image file"},
    {"a art/hero.png spacing 1", "'spacing' is for fonts"},
    {"a art/hero.png tiks 2", "unknown option 'tiks'; did you mean 'ticks'?"},
    {"a art/hero.png ticks 0", "ticks must be a whole number from 1 to 65535"},
    {"a art/hero.png ticks 65536", "ticks must be a whole number from 1 to 65535"},
    {"a art/hero.png ticks 1 ticks 1", "'ticks' is given twice"},
    {"a hero.png", "cannot find 'hero.png'; did you mean 'art/hero.png'?"},
    {"a art/hero", "cannot find 'art/hero'; did you mean 'art/hero.png'?"},
    {"a pictures/hero.png", "did you mean 'art/hero.png'?"},
    {"a = art/hero.png", ":1:3: error: a name and its path have no '=' between them"},
    {"a art/hero.png pivot centre middle", "unknown pivot 'centre'; did you mean 'center'?"},
    {"a art/hero.png pivot left botom", "unknown pivot 'botom'; did you mean 'bottom'?"},
    {"a art/hero.png pivot 3", "a pivot is X Y in pixels"},
    {"a art/hero.png pivot left right", ":1:27: error: a pivot is X Y in pixels"},
    {"a art/hero.png pivot 0 32768", "a pivot must lie from -32767 to 32767"},
    {"a art/my hero.png", "a path with spaces or commas needs quotes"},
    {"a \"art/hero.png", "this quote is not closed on its line"},
    {"a \"\"", "this path is empty"},
    {"art/hero.png", "a line starts with a name"},
    {"hero", "expected a path or a rectangle"},
    {"my-hero art/hero.png", ":1:3: error: unexpected character '-'"},
    {"2nd art/hero.png", "a name cannot start with a digit"},
    {"a\xe2\x80\x8b art/hero.png", ":1:2: error: unexpected zero width space"},
    {"a \xe2\x80\x9c"
     "art/hero.png\xe2\x80\x9d",
     "unexpected curly quote"},
    {"a \"\xc7\xd1.png\"", "this is not UTF-8"},
    {"a art/hero.png\na 0 0 0 1 1", "sprites.txt:1:1: note: it was first given here"},
    {"max-size 2048", "settings follow the word pack"},
    {"pack rotat", "unknown setting 'rotat'; did you mean 'rotate'?"},
    {"pack padding 1", "padding must be a whole number from 2"},
    {"pack padding 4,5", ":1:14: error: padding must be a whole number"},
    {"pack jobs 2", "unknown setting 'jobs'"},
    {"pack pot\npack pot", "'pot' is given twice"},
};

START_TEST(a_mistake_is_reported_with_its_line_and_file) {
    write_test_image("art/hero.png", 32, 16, 1);
    write_text("textures.txt", "art/hero.png\n");
    write_text("photo.png", "\xff\xd8\xff\xe0..JFIF..........");
    run_ok("mkdir empty loop && ln -s . loop/again && head -c 60 art/hero.png >cut.png");
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_list_refused(mistakes[i][0], mistakes[i][1]);
}
END_TEST

START_TEST(a_rectangle_with_no_sheet_listed_says_where_to_list_one) {
    assert_list_refused("0 0 0 1 1\n", "there is no texture 0; list its sheet in textures.txt");
}
END_TEST

START_TEST(one_run_reports_the_errors_of_all_three_sources) {
    write_text("textures.txt", "gone.png\n");
    write_text("bad.png", "text");
    write_text("sprites.txt", "a\nb lost.png\nc bad.png\n0 0 0 8 8\n");
    write_text("obj.txt", "draw b 0 0 0xffffffff\ngoto Nowhere\n");
    ck_assert_str_eq(run_ok("acc build 2>&1 | grep -o '^[a-z.]*:[0-9]*'"),
                     "textures.txt:1\nsprites.txt:1\nsprites.txt:2\nsprites.txt:3\nobj.txt:2\n");
}
END_TEST

START_TEST(a_list_may_hold_65535_sprites_and_no_more) {
    write_test_image("a.png", 257, 255, 1);
    ck_assert_uint_eq(acc_sprite_count(build_list("a a.png grid 1 1\n")), 65535);
    ck_assert_str_eq(origin_of(65534, 0, 0), "1@0,254");
    assert_list_refused("a a.png grid 1 1\nb a.png\n", "65536 sprites; the limit is 65,535");

    write_text("textures.txt", "a.png\n");
    run_ok("seq -f 's%%.0f 0 0 0 1 1' 65535 >sprites.txt && acc build");
    ck_assert_int_eq(acc_find_sprite(load_built("build"), "s65535"), 65534);
    assert_contains(run("yes 0 0 0 1 1 | head -n 999999 >>sprites.txt; acc build").err,
                    "sprites.txt:65536:1: error: this makes 65536 sprites");
}
END_TEST

START_TEST(a_list_may_hold_65535_textures_and_no_more) {
    write_test_image("a.png", 1, 1, 1);
    run_ok("yes a.png | head -n 65535 >textures.txt && acc build");
    assert_list_refused("a a.png\n", "this makes 65536 textures and pages; the limit is 65,535");
    run_ok("echo a.png >>textures.txt");
    assert_list_refused("", "textures.txt:65536:1: error: this is one texture too many");
}
END_TEST

START_TEST(a_million_errors_print_a_screenful) {
    run_ok("yes 'a b c' | head -n 1000000 | tee textures.txt >sprites.txt");
    ck_assert_int_lt(strtol(run_ok("acc build 2>&1 | wc -l"), NULL, 10), 25);
}
END_TEST

START_TEST(links_that_double_a_folder_at_each_level_are_refused) {
    run_ok("mkdir 0 && for i in $(seq 30); do mkdir $i && "
           "ln -s ../$((i - 1)) $i/a && ln -s ../$((i - 1)) $i/b; done");
    assert_list_refused("a 30/\n", "one folder too many; the limit is 65,535");
}
END_TEST

START_TEST(a_list_read_without_packing_has_the_key_of_the_built_one) {
    run_ok("acc init . && acc build");
    Diagnostics diagnostics = {0};
    Buffer bytes = {0};
    acc_sprites measured;
    Inputs inputs = {0};
    ck_assert(project_read_sprites("sprites.txt", &inputs, &diagnostics, &bytes));
    ck_assert_int_eq(acc_sprites_open(&measured, bytes.items, bytes.count), ACC_OK);
    ck_assert_uint_eq(acc_sprites_key(&measured), acc_sprites_key(load_built("build")));
    free(bytes.items);
    inputs_free(&inputs);
    diagnostics_free(&diagnostics);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, rectangles_are_numbered_in_order_and_lie_on_the_listed_textures);
    tcase_add_test(tests, a_texture_from_outside_the_project_is_copied_inside_the_output);
    tcase_add_test(tests, two_files_that_would_have_one_name_are_both_named);
    tcase_add_test(tests, two_sources_for_one_output_file_are_both_named);
    tcase_add_test(tests, pivots_are_pixels_or_align_words);
    tcase_add_test(tests, a_pattern_is_a_sequence_in_natural_order);
    tcase_add_test(tests, a_grid_is_cut_row_by_row);
    tcase_add_test(tests, a_folder_is_a_sequence_and_names_each_of_its_images);
    tcase_add_test(tests, no_word_of_the_list_is_lost_as_a_name);
    tcase_add_test(tests, the_list_keeps_pack_settings_and_the_command_line_overrides_them);
    tcase_add_loop_test(tests, a_list_reads_the_same_however_it_is_saved_or_typed, 0,
                        COUNT_OF(spellings));
    tcase_add_loop_test(tests, accents_match_whichever_way_they_are_composed, 0, 8);
    tcase_add_test(tests, a_mistake_is_reported_with_its_line_and_file);
    tcase_add_test(tests, a_rectangle_with_no_sheet_listed_says_where_to_list_one);
    tcase_add_test(tests, one_run_reports_the_errors_of_all_three_sources);
    tcase_add_test(tests, a_list_may_hold_65535_sprites_and_no_more);
    tcase_add_test(tests, a_list_may_hold_65535_textures_and_no_more);
    tcase_add_test(tests, a_million_errors_print_a_screenful);
    tcase_add_test(tests, links_that_double_a_folder_at_each_level_are_refused);
    tcase_add_test(tests, a_list_read_without_packing_has_the_key_of_the_built_one);
}
