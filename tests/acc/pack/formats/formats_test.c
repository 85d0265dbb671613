/* What the engines' formats hold. tests/engines has the engines themselves draw them. */
#include "tests/support/images.h"
#include "tests/support/projects.h"

static const char *const engine_formats[] = {"json-hash", "json-array", "phaser", "sparrow",
                                             "libgdx",    "godot",      "lua",    "css"};

static void write_project(const char *more_lines) {
    write_image("game/coin.png", noise_image(1, 5, 3, 2));
    for (int i = 0; i < 3; i++)
        write_image(format_text("game/walk/%d.png", i), noise_image(2 + i, 6, 8, 1));
    write_text("game/sprites.txt",
               format_text("coin coin.png pivot 3 7\n"
                           "walk walk/*.png pivot center bottom ticks 2 4 2\n%s",
                           more_lines));
}

/* Builds the project, and gives one of its files. */
static const char *built(const char *format, const char *file) {
    run_ok("acc build game -o out --format %s", format);
    return read_file(format_text("out/%s", file), NULL);
}

static const char *query(const char *filter, const char *file) {
    return run_ok("jq -jc '%s' out/%s", filter, file);
}

static const char *refusal(const char *command) {
    Result result = run("%s", command);
    ck_assert_msg(result.status == 1, "status %d: %s", result.status, result.err);
    ck_assert(!file_exists("out"));
    return result.err;
}

START_TEST(json_has_pivots_times_borders_and_marks) {
    write_project("panel coin.png nine 3 2 4 3\nmark hand coin at 1 -2\n");
    built("json-hash", "atlas-0.json");
    ck_assert_str_eq(query(".animations", "atlas-0.json"),
                     "{\"walk\":[\"walk/0\",\"walk/1\",\"walk/2\"]}");
    ck_assert_str_eq(query("[.frames[].duration]", "atlas-0.json"), "[null,33,67,33,null]");
    ck_assert_str_eq(query(".frames[\"walk/1\"].anchor", "atlas-0.json"), "{\"x\":0.5,\"y\":1}");
    ck_assert_str_eq(query(".frames.coin.marks[] | [.name, .x, .y]", "atlas-0.json"),
                     "[\"hand\",1,-2]");
    ck_assert_str_eq(query(".frames.panel | [.trimmed, .borders, .scale9Borders]", "atlas-0.json"),
                     "[false,{\"left\":3,\"top\":2,\"right\":4,\"bottom\":3},"
                     "{\"x\":3,\"y\":2,\"w\":2,\"h\":2}]");
}
END_TEST

START_TEST(a_lone_sprite_is_an_animation_only_if_it_has_a_time) {
    write_project("idle coin.png ticks 30\nsolo solo/\n");
    write_image("game/solo/gem.png", noise_image(9, 4, 4, 0));
    built("json-hash", "atlas-0.json");
    ck_assert_str_eq(query(".animations | keys", "atlas-0.json"), "[\"idle\",\"walk\"]");
    ck_assert_str_eq(query(".frames | [.solo == .solo_gem, .solo.frame.w]", "atlas-0.json"),
                     "[true,4]");
}
END_TEST

START_TEST(phaser_has_a_rate_for_even_times_and_durations_for_others) {
    write_project("run walk/*.png ticks 5\n");
    built("phaser --name town", "town.json");
    ck_assert_str_eq(query("[.anims[] | [.key, .frameRate, .frames[1]]]", "town.anims.json"),
                     "[[\"walk\",30,{\"key\":\"town\",\"frame\":\"walk/1\",\"duration\":67}],"
                     "[\"run\",12,{\"key\":\"town\",\"frame\":\"run/1\"}]]");
}
END_TEST

START_TEST(a_scaled_set_names_its_own_pages_and_maps) {
    write_project("");
    write_image("game/coin_n.png", noise_image(7, 9, 7, 0));
    built("phaser --scale 1,0.5 --maps _n --texture webp", "atlas@0.5x.json");
    ck_assert_str_eq(query(".textures[] | [.image, .normalMap, .scale]", "atlas@0.5x.json"),
                     "[\"atlas@0.5x-0.webp\",\"atlas@0.5x-0_n.webp\",0.5]");
    ck_assert_str_eq(query(".anims[0].frames[0].key", "atlas@0.5x.anims.json"), "atlas");
}
END_TEST

START_TEST(sparrow_has_pivots_and_names_that_sort_as_text) {
    write_project("");
    const char *xml = built("sparrow", "atlas-0.xml");
    assert_contains(xml, "<SubTexture name=\"walk/0002\"");
    assert_contains(xml, "width=\"5\" height=\"3\" frameX=\"-2\" frameY=\"-2\" frameWidth=\"9\" "
                         "frameHeight=\"7\" pivotX=\"3\" pivotY=\"7\"/>");
}
END_TEST

START_TEST(libgdx_counts_from_the_bottom_and_has_each_frame_once) {
    acc_image image = blank_image(9, 7);
    texel_at(image, 2, 1)[3] = 255;
    write_image("game/dot.png", image);
    write_text("game/sprites.txt", "dot dot.png pivot 3 2 ticks 6 nearest\n");
    const char *atlas = built("libgdx", "atlas.atlas");
    assert_contains(atlas, "filter: Nearest, Nearest\n");
    ck_assert_str_eq(strstr(atlas, "\ndot\n"), "\ndot\n  index: 0\n  bounds: 1, 1, 1, 1\n"
                                               "  offsets: 2, 5, 9, 7\n  origin: 3, 5\n"
                                               "  duration: 100\n");
}
END_TEST

START_TEST(libgdx_lists_borders_as_left_right_top_bottom) {
    write_project("panel coin.png nine 3 2 4 1\n");
    assert_contains(built("libgdx", "atlas.atlas"), ", 9, 7\n  split: 3, 4, 2, 1\n");
}
END_TEST

START_TEST(godot_has_the_metadata_of_both_its_versions) {
    write_project("");
    const char *texture = built("godot", "atlas.sprites/coin.tres");
    assert_contains(texture, "\nmetadata/pivot = Vector2( 3, 7 )\n");
    assert_contains(texture, "\n__meta__ = { \"pivot\": Vector2( 3, 7 ) }\n");
}
END_TEST

START_TEST(godot_refuses_times_that_would_take_millions_of_frames) {
    write_project("slow walk/*.png ticks 1 65535 65535\n");
    run_ok("for i in 1 2 3 4 5 6 7 8; do echo \"s$i walk/*.png ticks 1 65535 65535\"; done "
           ">>game/sprites.txt");
    assert_contains(refusal("acc build game -o out --format godot"), "too uneven");
}
END_TEST

START_TEST(godot_files_differ_by_more_than_case_and_suit_windows) {
    static const char *const names[] = {"a",    "A",    "a~2", "CON", "com1.x", "conx",
                                        "d./e", "d /e", "q?",  "É",   "é",      "tab\t"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        write_image(format_text("art/%s.png", names[i]), noise_image(i, 2, 2, 0));
    run_ok("acc pack art -o out --format godot --strip-extension");
    ck_assert_str_eq(run_ok("cd out/atlas.sprites && find * -type f | LC_ALL=C sort | xargs"),
                     "%43ON.tres %63om1.x.tres A.tres a~2.tres a~3.tres conx.tres d%20/e.tres "
                     "d%2E/e.tres q%3F.tres tab%09.tres É.tres é~2.tres\n");
}
END_TEST

START_TEST(css_classes_stay_apart) {
    write_image("art/a b.png", noise_image(1, 2, 2, 0));
    write_image("art/a_b.png", noise_image(2, 4, 2, 0));
    Result result = run("acc pack art -o out --format css --strip-extension --name 9 --scale 1,2");
    ck_assert_str_eq(result.err, "acc: warning: the class of 'a b' is named '9-a_b~2', because "
                                 "'9-a_b' is taken; rename one of the two\n");
    assert_contains(run_ok("grep -F '.\\39 -a_b {' out/9.css"), "width: 4px");
    assert_contains(run_ok("grep -F '.\\39 -a_b\\~2 {' out/9.css"), "width: 2px");
}
END_TEST

START_TEST(a_file_keeps_its_name_before_one_that_a_list_had_to_alter) {
    write_image("game/k/a b.png", noise_image(1, 2, 2, 0));
    write_image("game/k/a_b.png", noise_image(2, 4, 2, 0));
    write_text("game/sprites.txt", "k k/\n");
    assert_contains(run("acc build game -o out --format json-hash").err, "is named 'k_a_b_2'");
    ck_assert_str_eq(query(".frames | [.k_a_b.frame.w, .k_a_b_2.frame.w]", "atlas-0.json"),
                     "[4,2]");
}
END_TEST

START_TEST(a_libgdx_animation_does_not_take_in_a_still_of_its_name) {
    write_image("art/walk.png", noise_image(1, 2, 2, 0));
    write_image("art/walk_1.png", noise_image(2, 2, 2, 0));
    write_image("art/walk_2.png", noise_image(3, 2, 2, 0));
    assert_contains(run("acc pack art -o out --format libgdx --strip-extension").err,
                    "the animation of 'walk_1' is named 'walk~2'");
    const char *atlas = read_file("out/atlas.atlas", NULL);
    assert_contains(atlas, "\nwalk\n  bounds:");
    assert_contains(atlas, "\nwalk~2\n  index: 1\n");
}
END_TEST

START_TEST(a_sparrow_number_yields_to_a_file_of_that_name) {
    write_project("");
    write_text("game/obj.txt", "on Go { play walk 0 0 }\n");
    run_ok("acc render game --event Go -o walk.gif");
    write_image("art/walk/0000.png", noise_image(1, 3, 2, 0));
    assert_contains(run("acc pack walk.gif art -o out --format sparrow --strip-extension").err,
                    "the frame of 'walk' is named 'walk/0000~2'");
    assert_contains(run_ok("grep -F '\"walk/0000\"' out/atlas-0.xml"), "width=\"3\" height=\"2\"");
}
END_TEST

START_TEST(nearest_frames_have_their_own_pages_where_a_page_has_one_filter) {
    write_project("dot coin.png nearest\n");
    built("json-hash", "atlas-0.json");
    ck_assert_str_eq(query("[.frames[].nearest]", "atlas-0.json"), "[null,null,null,null]");
    ck_assert_str_eq(query(".frames | map_values(.nearest)", "atlas-1.json"), "{\"dot\":true}");
    built("phaser", "atlas.json");
    ck_assert_str_eq(query("[.textures[].frames | length]", "atlas.json"), "[4,1]");
    const char *atlas = built("libgdx", "atlas.atlas");
    assert_contains(strstr(atlas, "Linear, Linear"), "Nearest, Nearest\nrepeat: none\ndot\n");
    const char *texture = built("godot", "atlas.sprites/dot.tres");
    assert_contains(texture, "../atlas-1.png");
    assert_contains(texture, "\nflags = 0\n");
    assert_contains(texture, "\nmetadata/nearest = true\n");
    ck_assert_ptr_null(strstr(read_file("out/atlas.sprites/coin.tres", NULL), "flags"));
}
END_TEST

/* The fox's blade is a slice that shows on only some frames. */
START_TEST(a_frame_with_no_area_has_no_say_in_the_filter_of_a_page) {
    write_project("fox fox.aseprite nearest\n");
    run_ok("cp \"$ACC_SOURCE/samples/platformer/art/fox.aseprite\" game");
    ck_assert_str_eq(run("acc build game -o out --format libgdx").err, "");
    assert_contains(built("libgdx", "atlas.atlas"), "bounds: 0, 0, 0, 0");

    write_text("game/textures.txt", "coin.png\n");
    write_text("game/sprites.txt", "0 0 0 2 2 nearest\nfox fox.aseprite\n");
    ck_assert_str_eq(run("acc build game -o out --format libgdx").err, "");
    assert_contains(strstr(built("libgdx", "atlas.atlas"), "coin.png"), "Nearest, Nearest");
}
END_TEST

START_TEST(lua_and_css_give_each_frame_its_filter) {
    write_project("dot coin.png nearest\n");
    built("lua", "atlas.lua");
    assert_contains(run_ok("grep -F '[\"dot\"]' out/atlas.lua"), "filter = \"nearest\"");
    assert_contains(run_ok("grep -F '[\"coin\"]' out/atlas.lua"), "filter = \"linear\"");
    built("css", "atlas.css");
    ck_assert_str_eq(run_ok("grep pixelated out/atlas.css | cut -d' ' -f1"), ".atlas-dot\n");
    ck_assert(!file_exists("out/atlas-1.png"));
}
END_TEST

START_TEST(a_ready_made_sheet_with_both_filters_gets_a_warning) {
    write_project("a 0 0 0 2 2 nearest\nb 0 2 2 4 4\n");
    write_text("game/textures.txt", "coin.png\n");
    assert_contains(run("acc build game -o out --format libgdx").err,
                    "warning: 'a' is 'nearest' and other sprites of 'coin.png' are not");
    ck_assert_str_eq(run("acc build game -o out --format lua").err, "");
}
END_TEST

START_TEST(webp_gets_a_warning_where_the_usual_reader_lacks_it) {
    write_project("");
    Result result = run("acc build game -o out --texture webp --format %s", engine_formats[_i]);
    ck_assert_int_eq(result.status, 0);
    if (strstr("sparrow libgdx lua", engine_formats[_i]))
        assert_contains(result.err, "cannot load the pages of --texture webp");
    else
        ck_assert_str_eq(result.err, "");
}
END_TEST

START_TEST(css_at_another_scale_has_the_sizes_of_the_sources) {
    write_image("art/a.png", noise_image(1, 8, 4, 0));
    run_ok("acc pack art -o out --format css --strip-extension --scale 0.5");
    const char *css = read_file("out/atlas@0.5x.css", NULL);
    assert_contains(css, "\n.atlas-a {");
    assert_contains(css, "background-size: 12px 8px; width: 8px; height: 4px");
}
END_TEST

START_TEST(luajit_loads_the_most_sprites_that_there_can_be) {
    write_image("game/a.png", noise_image(1, 4, 4, 0));
    write_text("game/textures.txt", "a.png\n");
    run_ok("seq -f 's%%.0f 0 0 0 4 4 nine 1 1 1 1' 65535 >game/sprites.txt && "
           "acc build game -o out --format lua");
    ck_assert_str_eq(run_ok("luajit -e 'io.write(dofile(\"out/atlas.lua\").frames.s65535.w)'"),
                     "4");
}
END_TEST

START_TEST(lua_keeps_control_characters_in_names) {
    const char *name = "a\n1\r\0012\"\\.png";
    write_image(format_text("art/%s", name), noise_image(1, 2, 2, 0));
    run_ok("acc pack art -o out --format lua");
    ck_assert_str_eq(run_ok("luajit -e 'io.write((next(dofile(\"out/atlas.lua\").frames)))'"),
                     name);
}
END_TEST

static const char *const impossible_names[][2] = {{"sparrow", "bell\a.png"},
                                                  {"libgdx", "12:30.png"},
                                                  {"libgdx", " a.png"},
                                                  {"libgdx", "a\n.png"}};

START_TEST(a_name_that_a_format_cannot_hold_is_refused) {
    write_image(format_text("art/%s", impossible_names[_i][1]), noise_image(1, 2, 2, 0));
    assert_contains(
        refusal(format_text("acc pack art -o out --format %s", impossible_names[_i][0])),
        "cannot hold");
}
END_TEST

START_TEST(only_json_takes_rotate) {
    write_project("pack rotate\n");
    const char *command = format_text("acc build game -o out --format %s", engine_formats[_i]);
    if (strncmp(engine_formats[_i], "json", 4) == 0)
        run_ok("%s", command);
    else
        assert_contains(refusal(command), "cannot turn a frame back");
}
END_TEST

START_TEST(a_list_with_no_sprites_is_refused) {
    write_text("game/sprites.txt", format_text("pack format %s\n", engine_formats[_i]));
    assert_contains(refusal("acc build game -o out"), "there are no sprites");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_frame_with_no_area_has_no_say_in_the_filter_of_a_page);
    tcase_add_test(tests, sparrow_has_pivots_and_names_that_sort_as_text);
    tcase_add_test(tests, libgdx_counts_from_the_bottom_and_has_each_frame_once);
    tcase_add_test(tests, libgdx_lists_borders_as_left_right_top_bottom);
    tcase_add_test(tests, godot_has_the_metadata_of_both_its_versions);
    tcase_add_test(tests, godot_refuses_times_that_would_take_millions_of_frames);
    tcase_add_test(tests, godot_files_differ_by_more_than_case_and_suit_windows);
    tcase_add_test(tests, css_classes_stay_apart);
    tcase_add_test(tests, a_libgdx_animation_does_not_take_in_a_still_of_its_name);
    tcase_add_test(tests, a_sparrow_number_yields_to_a_file_of_that_name);
    tcase_add_test(tests, lua_and_css_give_each_frame_its_filter);
    tcase_add_test(tests, a_ready_made_sheet_with_both_filters_gets_a_warning);
    tcase_add_loop_test(tests, webp_gets_a_warning_where_the_usual_reader_lacks_it, 0,
                        COUNT_OF(engine_formats));
    tcase_add_test(tests, css_at_another_scale_has_the_sizes_of_the_sources);
    tcase_add_loop_test(tests, a_name_that_a_format_cannot_hold_is_refused, 0,
                        COUNT_OF(impossible_names));
    tcase_add_loop_test(tests, only_json_takes_rotate, 0, COUNT_OF(engine_formats));
    tcase_add_loop_test(tests, a_list_with_no_sprites_is_refused, 0, COUNT_OF(engine_formats));
    if (have_program("luajit")) {
        tcase_add_test(tests, luajit_loads_the_most_sprites_that_there_can_be);
        tcase_add_test(tests, lua_keeps_control_characters_in_names);
    }
    if (!have_program("jq"))
        return;
    tcase_add_test(tests, a_file_keeps_its_name_before_one_that_a_list_had_to_alter);
    tcase_add_test(tests, nearest_frames_have_their_own_pages_where_a_page_has_one_filter);
    tcase_add_test(tests, json_has_pivots_times_borders_and_marks);
    tcase_add_test(tests, a_lone_sprite_is_an_animation_only_if_it_has_a_time);
    tcase_add_test(tests, phaser_has_a_rate_for_even_times_and_durations_for_others);
    tcase_add_test(tests, a_scaled_set_names_its_own_pages_and_maps);
}
