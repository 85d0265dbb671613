/* A build's promises, in the formats of other engines. */
#include "tests/support/projects.h"

/* Each with the file that a game opens first. */
static const char *const formats[][2] = {
    {"json-hash", "atlas-0.json"}, {"json-array", "atlas-0.json"}, {"phaser", "atlas.json"},
    {"sparrow", "atlas-0.xml"},    {"libgdx", "atlas.atlas"},      {"godot", "atlas.tres"},
    {"lua", "atlas.lua"},          {"css", "atlas.css"},
};

/* Two pages and a listed texture. */
static void write_project(const char *settings) {
    write_test_image("game/sheets/frame.png", 8, 8, 1);
    write_test_image("game/art/a.png", 20, 20, 2);
    write_test_image("game/art/b.png", 20, 20, 3);
    write_text("game/textures.txt", "sheets/frame.png\n");
    write_text("game/sprites.txt",
               format_text("pack max-size 32 %s\nart art/\nnote 0 1 1 5 5\n", settings));
}

static void write_project_for(int format) {
    write_project(format_text("format %s", formats[format][0]));
}

/* Changes every output, and leaves one page. */
static void change_project(void) {
    write_test_image("game/sheets/frame.png", 8, 8, 4);
    write_test_image("game/art/a.png", 21, 20, 5);
    run_ok("rm game/art/b.png");
}

static void assert_equals_clean(const char *command) {
    run_ok("%s -o out && rm -rf clean && %s -o clean", command, command);
    ck_assert_str_eq(folder_digest("out"), folder_digest("clean"));
}

static const char *listing(const char *folder) {
    return run_ok("LC_ALL=C ls %s | xargs", folder);
}

START_TEST(the_bytes_depend_on_neither_place_nor_threads) {
    write_project_for(_i);
    run_ok("acc build game -o out -j 1 && cp -r game far && cd far && acc build -j 3");
    ck_assert_str_eq(folder_digest("out"), folder_digest("far/build"));
}
END_TEST

START_TEST(a_second_build_writes_nothing_and_a_changed_one_leaves_nothing_stale) {
    write_project_for(_i);
    run_ok("acc build game -o out");
    const char *stamps = run_ok("ls -liR --full-time out");
    run_ok("acc build game -o out");
    ck_assert_str_eq(run_ok("ls -liR --full-time out"), stamps);
    change_project();
    assert_equals_clean("acc build game");
}
END_TEST

START_TEST(a_failed_build_leaves_the_outputs) {
    write_project_for(_i);
    run_ok("acc build game -o out");
    const char *before = folder_digest("out");
    write_text("game/art/c.png", "no image");
    ck_assert_int_eq(run("acc build game -o out").status, 1);
    ck_assert_str_eq(folder_digest("out"), before);
}
END_TEST

START_TEST(a_change_of_format_removes_the_files_of_the_last) {
    write_project("");
    run_ok("acc build game -o out");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *command = format_text("acc build game --format %s", formats[i][0]);
        if (_i)
            run_ok("rm out/.acc-*");
        write_test_image("game/sheets/frame.png", 8, 8, (uint8_t)(10 + i));
        assert_equals_clean(command);
        ck_assert_str_eq(listing("out"), listing("clean"));
    }
    assert_equals_clean("acc build game");
}
END_TEST

static const char *const commands[] = {"acc build game", "acc pack game/art --max-size 32",
                                       ("acc pack game/art --max-size 32 --name 'a & b' "
                                        "--scale 1,0.5 --texture png8")};

START_TEST(a_folder_is_known_without_its_records) {
    write_project("");
    const char *command = format_text("%s --format %s", commands[_i / COUNT_OF(formats)],
                                      formats[_i % COUNT_OF(formats)][0]);
    run_ok("%s -o out && rm out/.acc-*", command);
    change_project();
    assert_equals_clean(command);
}
END_TEST

START_TEST(scales_maps_and_webp_are_known_without_records) {
    static const char *const options[] = {"--scale 1,0.5 --name hero",
                                          "--format css --texture webp --maps _n",
                                          "--scale 1,0.5 --maps _n"};
    write_project("");
    write_test_image("game/art/a_n.png", 20, 20, 6);
    const char *command = format_text("acc pack game/art --max-size 64 %s", options[_i]);
    run_ok("%s -o out && rm out/.acc-*", command);
    write_test_image("game/art/a.png", 20, 20, 7);
    write_test_image("game/art/a_n.png", 20, 20, 8);
    assert_equals_clean(command);
}
END_TEST

START_TEST(a_users_file_is_neither_replaced_nor_removed) {
    write_project_for(_i);
    const char *first = formats[_i][1];
    write_text(format_text("out/%s", first), "mine");
    assert_contains(run("acc build game -o out").err, "acc did not write this file");
    run_ok("rm -r out && acc build game -o out && cd out && rm .acc-* && cp %s atlas-old%s", first,
           first + strlen("atlas"));
    run_ok("acc build game -o out && test -f out/atlas-old%s", first + strlen("atlas"));
}
END_TEST

START_TEST(make_follows_the_depfile) {
    write_project_for(_i);
    write_text("Makefile", format_text("out/%s:\n\tacc build game -o out --depfile out/deps.d\n"
                                       "-include out/deps.d\n",
                                       formats[_i][1]));
    run_ok("make && make -q && touch -d '1 hour ago' out/%s && ! make -q && make && make -q",
           formats[_i][1]);
}
END_TEST

START_TEST(a_script_keeps_accs_own_files_beside_the_engines) {
    write_project("format phaser");
    write_text("game/obj.txt", "on Go { draw note 0 0 }\n");
    run_ok("acc build game -o out");
    ck_assert_str_eq(listing("out"), "assets.h atlas-0.png atlas-1.png atlas.anims.json atlas.json "
                                     "obj.oc sheets sprites.dat textures.str\n");
    ck_assert_uint_eq(acc_sprite_count(load_built("out")), 3);
    run_ok("rm game/obj.txt && acc build game -o out");
    ck_assert_str_eq(listing("out"),
                     "atlas-0.png atlas-1.png atlas.anims.json atlas.json sheets\n");
    write_text("game/obj.txt", "on Go { draw note 0 0 }\n");
    assert_equals_clean("acc build game");
}
END_TEST

START_TEST(a_preview_is_in_accs_format_and_leaves_the_build_alone) {
    write_project("format css texture png8");
    run_ok("acc build game");
    const char *before = folder_digest("game/build");
    write_text("game/obj.txt", "on Go { draw note 0 0 }\n");
    run_ok("acc render game --event Go -o shot.png");
    ck_assert_str_eq(folder_digest("game/build"), before);
}
END_TEST

static const char *const refused_settings[][2] = {
    {"format lua rotate", "cannot turn a frame back"},
    {"format lua texture webp", "use png8, or pack the art without obj.txt\n"},
    {"texture webp", "use png8, or pack the art in another --format and without obj.txt\n"},
};

START_TEST(a_preview_refuses_what_a_build_refuses) {
    write_project(refused_settings[_i][0]);
    write_text("game/obj.txt", "on Go { draw note 0 0 }\n");
    Result built = run("acc build game"), shown = run("acc render game --event Go -o shot.png");
    assert_contains(built.err, refused_settings[_i][1]);
    ck_assert_int_eq(shown.status, 1);
    ck_assert_str_eq(shown.err, built.err);
}
END_TEST

START_TEST(a_message_about_a_setting_points_to_where_it_was_given) {
    write_test_image("a.png", 4, 4, 1);
    write_text("obj.txt", "on Go { draw a 0 0 }\n");
    write_text("sprites.txt", "a a.png\npack format lua rotate\n");
    assert_contains(run("acc build").err, "sprites.txt:2:17: error: readers of the lua");
    assert_contains(run("acc trace . --event Go").err,
                    "sprites.txt:2:17: error: readers of the lua");

    write_text("sprites.txt", "a a.png\npack texture png8 maps _n\n");
    assert_contains(run("acc build --texture webp").err, "acc: error: acc's own runtime");
    assert_contains(run("acc build --maps _e").err, "acc: warning: no image has a map");
    for (int build = 0; build < 2; build++)
        assert_contains(run("acc build").err, "sprites.txt:2:19: warning: no image has a map");
}
END_TEST

START_TEST(exclude_points_to_except) {
    write_project("exclude foo");
    assert_contains(run("acc build game").err, "write 'except PATTERN'");
    assert_contains(run("acc build game --exclude foo").err, "write 'except PATTERN'");
    assert_contains(run("acc pack game --except foo").err, "did you mean '--exclude'?");
    write_text("game/sprites.txt", "art art/ exclude a.png\n");
    assert_contains(run("acc build game").err, "did you mean 'except'?");
}
END_TEST

START_TEST(a_page_that_pot_has_made_smaller_is_blamed_on_it) {
    write_test_image("a.png", 40, 40, 1);
    assert_contains(run("acc pack a.png -o out --max-size 48 --pot").err,
                    "a page of 32; raise --max-size to 64 (--pot rounds 48 down)\n");
}
END_TEST

START_TEST(atlases_of_different_names_share_a_folder) {
    write_project("format godot name town");
    write_test_image("menu/a.png", 4, 4, 9);
    write_text("menu/sprites.txt", "a a.png\npack format lua name \"town menu\"\n");
    const char *all = "acc build game -o out && acc build menu -o out && "
                      "acc pack game/art -o out --format css --name town2";
    run_ok("%s", all);
    const char *stamp = run_ok("ls -li --full-time out/town.tres out/*.lua");
    run_ok("%s", all);
    ck_assert_str_eq(run_ok("ls -li --full-time out/town.tres out/*.lua"), stamp);
    if (_i)
        run_ok("rm out/.acc-*");
    change_project();
    run_ok("%s", all);
    ck_assert_str_eq(listing("out"), "sheets town menu-0.png town menu.lua town-0.png town.sprites "
                                     "town.tres town2-0.png town2.css\n");
}
END_TEST

START_TEST(a_new_name_replaces_the_old_only_in_the_projects_own_folder) {
    write_project("");
    run_ok("acc build game && acc build game --name town && acc build game -o out");
    ck_assert_str_eq(listing("game/build"),
                     "assets.h sheets sprites.dat textures.str town-0.png town-1.png\n");
    assert_contains(run("acc build game -o out --name town").err,
                    "out/sprites.dat: error: this file belongs to a project");
}
END_TEST

START_TEST(a_listed_texture_cannot_take_the_place_of_a_page) {
    write_project("format css name town");
    write_test_image("game/Town-1.png", 8, 8, 1);
    write_text("game/textures.txt", "Town-1.png\n");
    assert_contains(run("acc build game").err, "would take the place of the built file");
}
END_TEST

START_TEST(a_name_must_suit_a_file_and_a_url) {
    static const char *const names[] = {"",    "a/b", "../a", ".a",  "a:b",
                                        "a#b", "50%", "con",  "a\\b"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Result result = run("acc pack art -o out --name '%s'", names[i]);
        ck_assert_msg(result.status == 2, "'%s' gives status %d", names[i], result.status);
    }
}
END_TEST

void add_tests(TCase *tests) {
    int count = COUNT_OF(formats);
    tcase_add_loop_test(tests, the_bytes_depend_on_neither_place_nor_threads, 0, count);
    tcase_add_loop_test(tests, a_second_build_writes_nothing_and_a_changed_one_leaves_nothing_stale,
                        0, count);
    tcase_add_loop_test(tests, a_failed_build_leaves_the_outputs, 0, count);
    tcase_add_loop_test(tests, a_change_of_format_removes_the_files_of_the_last, 0, 2);
    tcase_add_loop_test(tests, a_folder_is_known_without_its_records, 0,
                        count * (int)COUNT_OF(commands));
    tcase_add_loop_test(tests, scales_maps_and_webp_are_known_without_records, 0, 3);
    tcase_add_loop_test(tests, a_users_file_is_neither_replaced_nor_removed, 0, count);
    tcase_add_loop_test(tests, make_follows_the_depfile, 0, count);
    tcase_add_test(tests, a_script_keeps_accs_own_files_beside_the_engines);
    tcase_add_test(tests, a_preview_is_in_accs_format_and_leaves_the_build_alone);
    tcase_add_loop_test(tests, a_preview_refuses_what_a_build_refuses, 0,
                        COUNT_OF(refused_settings));
    tcase_add_test(tests, a_message_about_a_setting_points_to_where_it_was_given);
    tcase_add_test(tests, exclude_points_to_except);
    tcase_add_test(tests, a_page_that_pot_has_made_smaller_is_blamed_on_it);
    tcase_add_loop_test(tests, atlases_of_different_names_share_a_folder, 0, 2);
    tcase_add_test(tests, a_new_name_replaces_the_old_only_in_the_projects_own_folder);
    tcase_add_test(tests, a_listed_texture_cannot_take_the_place_of_a_page);
    tcase_add_test(tests, a_name_must_suit_a_file_and_a_url);
}
