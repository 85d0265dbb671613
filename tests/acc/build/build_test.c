/* What acc build promises of its output folder, from one build to the next. */
#include "acc/build/project.h"
#include "acc/build/stages.h"
#include "base/clock.h"
#include "tests/support/projects.h"

#include <string.h>

static void write_project(void) {
    write_test_image("game/sheets/frame.png", 8, 8, 1);
    write_test_image("game/walk/1.png", 20, 20, 2);
    write_test_image("game/icons/a.png", 20, 20, 3);
    write_text("game/textures.txt", "sheets/frame.png\n");
    write_text("game/sprites.txt", "0 0 0 8 8\nwalk walk/*.png\nicons icons/\npack max-size 32\n");
    write_text("game/obj.txt", "include \"more.txt\"\non Go { draw icons X 0 0xffffffff }\n");
    write_text("game/more.txt", "const X = 1\n");
}

/* Which stages a build of the project would redo: "", "art", "script" or "art script". */
static const char *stale_stages(void) {
    Diagnostics diagnostics = {0};
    Build build;
    ck_assert(build_make(&build, &(Project){.folder = "game"}, BUILD_TO_LOAD, &diagnostics));
    const OutputFile *files = build.output.files.items;
    bool art = files[0].bytes, script = files[build.first_script_file].bytes;
    build_free(&build);
    diagnostics_free(&diagnostics);
    return art && script ? "art script" : art ? "art" : script ? "script" : "";
}

static const char *const edits[][2] = {
    {"true", ""},
    {"touch obj.txt sprites.txt walk/.1.png.swp icons/notes.md", ""},
    {"echo 'const X = 2' >more.txt", "script"},
    {"mv obj.txt OBJ.TXT", "script"},
    {"rm obj.txt", "script"},
    {"rm build/obj.oc", "script"},
    {"echo >>build/assets.h", "script"},
    {"cp icons/a.png walk/1.png", "art"},
    {"cp icons/a.png sheets/frame.png", "art"},
    {"rm build/atlas-1.png", "art"},
    {"rm build/sprites.dat", "art"},
    {"mv walk old && mkdir walk && cp icons/a.png walk/1.png", "art"},
    {"cp icons/a.png walk/2.png", "art script"},
    {"mkdir icons/more && cp walk/1.png icons/more", "art script"},
    {"mv icons/a.png icons/b.png", "art script"},
    {"echo 'icons icons/' >sprites.txt && rm textures.txt", "art script"},
    {"echo damage >>build/.acc-cache", "art script"},
};

START_TEST(neither_an_output_nor_a_broken_link_is_suggested_for_a_missing_file) {
    write_project();
    run_ok("acc build game && ln -s nowhere game/icons/lost.jpg");
    write_text("game/sprites.txt", "a atlas-0.png\nb lost.jpg\nc frame.png\n");
    const char *errors = run("acc build game").err;
    assert_contains(errors, "cannot find 'atlas-0.png': No such file");
    assert_contains(errors, "cannot find 'lost.jpg': No such file");
    assert_contains(errors, "did you mean 'sheets/frame.png'?");
}
END_TEST

static void assert_warns_as_a_clean_build(const char *command) {
    const char *clean = run("rm -rf clean && acc build game -o clean").err;
    Result result = run("%s", command);
    ck_assert_int_eq(result.status, 0);
    ck_assert_str_eq(result.err, clean);
}

START_TEST(a_stage_that_is_not_redone_repeats_its_warnings) {
    write_project();
    write_text("game/icons/b.psd", "8BPS");
    write_text("game/more.txt", "const X = 1\non Short { over 0.5 { draw walk 0 0 } }\n");
    const char *warnings = run("acc build game").err;
    assert_contains(warnings, "game/more.txt:2:");
    assert_contains(warnings, "b.psd");
    ck_assert_str_eq(stale_stages(), "");
    assert_warns_as_a_clean_build("acc build game");
    assert_warns_as_a_clean_build("acc trace game");
    assert_contains(run("cd game && acc build").err, "\nmore.txt:2:");
    write_test_image("game/walk/1.png", 20, 20, 9);
    assert_warns_as_a_clean_build("acc build game");

    run_ok("for i in $(seq 120); do echo \"on E$i { over 0.5 { } }\"; done >>game/more.txt");
    assert_contains(run("acc build game").err, "acc: and 22 more warnings");
    assert_warns_as_a_clean_build("acc build game");
    write_text("game/more.txt", "const X = 1\n");
    ck_assert_str_eq(run("rm game/icons/b.psd && acc build game && acc build game").err, "");
}
END_TEST

START_TEST(a_build_redoes_only_what_changed_and_equals_a_clean_one) {
    write_project();
    run_ok("cd game && acc build && %s", edits[_i][0]);
    ck_assert_str_eq(stale_stages(), edits[_i][1]);
    run_ok("acc build game && acc build game -o clean");
    ck_assert_str_eq(folder_digest("game/build"), folder_digest("clean"));
    ck_assert_str_eq(stale_stages(), "");
}
END_TEST

START_TEST(an_edit_that_keeps_the_size_and_the_time_is_seen) {
    write_project();
    run_ok("sleep 0.1 && acc build game && cp -p game/more.txt old && "
           "echo 'const X = 2' >game/more.txt && touch -r old game/more.txt");
    ck_assert_str_eq(stale_stages(), "script");
}
END_TEST

/* As on a file system whose clock has not moved on between two edits. */
START_TEST(an_edit_that_keeps_the_whole_stamp_of_a_new_file_is_seen) {
    write_text("a.png", "one");
    run_ok("touch -d tomorrow a.png");
    Inputs inputs = {0};
    inputs_note(&inputs, "a.png");
    ck_assert(!inputs_changed(&inputs));
    write_text("a.png", "two");
    acc_file_stamp("a.png", &inputs.all.items[0].stamp);
    ck_assert(inputs_changed(&inputs));
    inputs_free(&inputs);
}
END_TEST

START_TEST(a_link_whose_target_appears_is_followed) {
    write_project();
    run_ok("ln -s ../../later game/icons/more && sleep 0.1 && acc build game");
    write_test_image("later/b.png", 4, 4, 9);
    run_ok("acc build game && acc build game -o clean");
    ck_assert_str_eq(folder_digest("game/build"), folder_digest("clean"));
}
END_TEST

/* A power cut leaves a file's stamp as it was, which a test can do only to the cache's copy. */
static void zero_unseen(const char *path, size_t spared_end, int64_t boot_shift) {
    size_t size = 0;
    char *bytes = read_file(path, &size);
    memset(bytes, 0, size - spared_end);
    write_bytes(path, bytes, size);
    Cache cache = cache_read("game", "game/build", NULL);
    cache.boot_time -= boot_shift;
    for (Stage *stage = cache.stages; stage < cache.stages + STAGE_COUNT; stage++)
        for (size_t i = 0; i < stage->outputs.all.count; i++)
            acc_file_stamp(stage->outputs.all.items[i].path, &stage->outputs.all.items[i].stamp);
    cache_write(&cache, "game", "game/build", NULL);
    cache_free(&cache);
}

static const char *const outputs[] = {"atlas-1.png", "sheets/frame.png", "textures.str",
                                      "sprites.dat", "obj.oc",           "assets.h"};

START_TEST(an_output_that_a_power_cut_zeroed_is_made_again) {
    write_project();
    run_ok("acc build game && acc build game -o clean");
    const char *path = format_text("game/build/%s", outputs[_i]);
    zero_unseen(path, 0, 0);
    run_ok("acc build game");
    ck_assert_str_eq(folder_digest("game/build"), folder_digest("clean"));
    zero_unseen(path, 20, (int64_t)60 * CLOCK_SECOND);
    run_ok("acc build game");
    ck_assert_str_eq(folder_digest("game/build"), folder_digest("clean"));
}
END_TEST

START_TEST(a_restart_alone_redoes_nothing) {
    write_project();
    size_t size = 0;
    run_ok("acc build game");
    read_file("game/build/obj.oc", &size);
    zero_unseen("game/build/obj.oc", size, (int64_t)60 * CLOCK_SECOND);
    ck_assert_str_eq(stale_stages(), "");
}
END_TEST

static const struct {
    const char *edit;
    int status;
    const char *message;
} misnamed[] = {
    {"mv obj.txt obj.txt.txt", 1, "should 'obj.txt.txt' be called 'obj.txt'?"},
    {"mv sprites.txt Sprites.TXT.rtf", 1, "be called 'sprites.txt'?"},
    {"mv textures.txt 'textures.txt '", 1, "be called 'textures.txt'?"},
    {"ln -sf gone obj.txt", 1, "obj.txt: error: this is a link to a file that does not exist"},
    {"ln -sf gone textures.txt", 1, "textures.txt: error: this is a link"},
    {"cp obj.txt obj.txt.txt", 0, "obj.txt.txt: warning: this file is not read"},
    {"mv obj.txt obj", 0, "obj: warning: this file is not read"},
    {"mv obj.txt ojb.txt", 0, "ojb.txt: warning: this file is not read"},
    {"mv obj.txt obj.tx", 0, "obj.tx: warning: this file is not read"},
    {"mv obj.txt obj.acc", 0, "obj.acc: warning: this file is not read"},
    {"cp obj.txt obj2.txt && cp obj.txt obj.acc", 0, ""},
    {"mv textures.txt texture.txt && sed -i 1d sprites.txt", 0, "texture.txt: warning:"},
    {"cp obj.txt obj.txt.bak && cp obj.txt obj.txt~ && mkdir obj", 0, ""},
    {"rm textures.txt && sed -i 1d sprites.txt && mv more.txt texture.txt && "
     "sed -i s/more/texture/ obj.txt",
     0, ""},
};

START_TEST(a_misnamed_source_is_pointed_out) {
    write_project();
    Result result = run("cd game && acc build && %s && acc build", misnamed[_i].edit);
    ck_assert_int_eq(result.status, misnamed[_i].status);
    if (*misnamed[_i].message)
        assert_contains(result.err, misnamed[_i].message);
    else
        ck_assert_str_eq(result.err, "");
}
END_TEST

START_TEST(files_that_come_out_the_same_are_left_alone) {
    write_project();
    const char *list = "ls -i game/build/assets.h game/build/*.png game/build/sheets";
    const char *before = run_ok("acc build game && %s", list);
    ck_assert_str_eq(run_ok("echo '# note' >>game/sprites.txt && echo 'var more' >>game/more.txt "
                            "&& acc build game && %s",
                            list),
                     before);
}
END_TEST

START_TEST(the_bytes_do_not_depend_on_folder_locale_or_jobs) {
    write_project();
    run_ok("acc build game -j 1 && mkdir -p far/away && cp -r game 'far/away/게임' && "
           "cd far && LC_ALL=C.UTF-8 TZ=Asia/Seoul acc build \"$PWD/away/게임/\" -j 7 -o ../other");
    ck_assert_str_eq(folder_digest("game/build"), folder_digest("other"));
}
END_TEST

START_TEST(a_failed_build_leaves_the_outputs_as_they_were) {
    write_project();
    run_ok("acc build game");
    const char *before = folder_digest("game/build");
    write_test_image("game/walk/2.png", 9, 9, 4);
    write_text("game/more.txt", "nonsense\n");
    ck_assert_int_eq(run("acc build game").status, 1);
    ck_assert_str_eq(folder_digest("game/build"), before);
}
END_TEST

START_TEST(only_stale_files_that_still_hold_what_acc_wrote_are_removed) {
    write_project();
    run_ok(
        "cd game && acc build && echo mine >build/atlas-7.png && echo mine >build/atlas-1.png && "
        "echo 'icons icons/' >sprites.txt && rm textures.txt obj.txt && acc build");
    ck_assert_str_eq(
        run_ok("LC_ALL=C ls game/build"),
        "assets.h\natlas-0.png\natlas-1.png\natlas-7.png\nsprites.dat\ntextures.str\n");
}
END_TEST

START_TEST(a_manifest_cannot_have_files_removed_outside_its_folder) {
    write_project();
    run_ok(
        "acc build game -o out && mkdir kept && cp out/assets.h kept && ln -s ../kept out/link && "
        "sed -n 's| assets.h| ../kept/assets.h|p' out/.acc-outputs >more && "
        "sed -n 's| assets.h| link/assets.h|p' out/.acc-outputs >>more && "
        "cat more >>out/.acc-outputs && rm out/obj.oc && acc build game -o out");
    ck_assert(file_exists("kept/assets.h"));
}
END_TEST

START_TEST(an_input_is_never_overwritten) {
    write_test_image("atlas-0.png", 4, 4, 1);
    write_text("sprites.txt", "a atlas-0.png\n");
    const char *before = folder_digest(".");
    assert_contains(run("acc build -o .").err, "would overwrite the input 'atlas-0.png'");
    assert_contains(run("acc build --depfile ./sprites.txt").err, "would overwrite the input");
    ck_assert_str_eq(folder_digest("."), before);
}
END_TEST

START_TEST(a_link_in_the_output_folder_does_not_lead_a_copy_out_of_it) {
    write_project();
    run_ok("mkdir out elsewhere && ln -s ../elsewhere out/sheets");
    assert_contains(run("acc build game -o out").err, "does not lead to a folder within 'out'");
    ck_assert_str_eq(run_ok("ls -A elsewhere"), "");
}
END_TEST

START_TEST(a_project_built_into_its_own_folder_keeps_its_textures) {
    write_project();
    run_ok("cd game && acc build -o . && echo 'icons icons/' >sprites.txt && rm textures.txt && "
           "acc build -o .");
    ck_assert(file_exists("game/sheets/frame.png"));
}
END_TEST

START_TEST(output_inside_a_packed_folder_is_not_read_back) {
    const char *out = (const char *[]){"build", ".", "art"}[_i];
    write_test_image("art/a.png", 4, 4, 1);
    write_test_image("b.png", 4, 4, 2);
    write_text("sprites.txt", "all ./\ntop *.png\ndeep */*.png\n");
    run_ok("acc build -o %s && acc build -o other && acc build -o %s --pot", out, out);
    ck_assert_uint_eq(acc_sprite_count(load_built(out)), 4);
}
END_TEST

START_TEST(any_source_may_be_absent_but_not_all) {
    write_text("script/obj.txt", "end\n");
    write_text("list/sprites.txt", "");
    run_ok("acc build script && acc build list");
    ck_assert_uint_eq(acc_sprite_count(load_built("script/build")), 0);
    ck_assert_uint_eq(acc_sprite_count(load_built("list/build")), 0);
    ck_assert(!acc_assets_program(loaded_assets()));

    write_text("none/obj.txt.txt", "");
    Result result = run("acc build none");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "should 'obj.txt.txt' be called 'obj.txt'?");
    write_text("script/OBJ.TXT", "");
    assert_contains(run("acc build script").err, "keep only one of them");
}
END_TEST

START_TEST(a_clash_with_a_sprite_names_its_line_even_when_the_art_is_up_to_date) {
    write_project();
    run_ok("acc build game && echo 'const walk = 1' >>game/more.txt");
    assert_contains(run("acc build game").err, "game/sprites.txt:2:1: note:");
}
END_TEST

START_TEST(opening_a_project_shows_its_sources_and_writes_nothing) {
    write_project();
    const char *fresh = run_ok("acc trace game");
    ck_assert(!file_exists("game/build"));
    ck_assert_str_eq(run_ok("acc build game && acc trace game"), fresh);
    ck_assert_str_eq(run_ok("acc trace game/build"), fresh);

    const char *before = folder_digest("game/build");
    write_text("game/more.txt", "const X = 77\n");
    assert_contains(run_ok("acc trace game --json"), "\"x\":77");
    ck_assert_str_eq(folder_digest("game/build"), before);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, neither_an_output_nor_a_broken_link_is_suggested_for_a_missing_file);
    tcase_add_test(tests, a_stage_that_is_not_redone_repeats_its_warnings);
    tcase_add_loop_test(tests, a_build_redoes_only_what_changed_and_equals_a_clean_one, 0,
                        COUNT_OF(edits));
    tcase_add_test(tests, an_edit_that_keeps_the_size_and_the_time_is_seen);
    tcase_add_test(tests, an_edit_that_keeps_the_whole_stamp_of_a_new_file_is_seen);
    tcase_add_test(tests, a_link_whose_target_appears_is_followed);
    tcase_add_loop_test(tests, an_output_that_a_power_cut_zeroed_is_made_again, 0,
                        COUNT_OF(outputs));
    tcase_add_test(tests, a_restart_alone_redoes_nothing);
    tcase_add_loop_test(tests, a_misnamed_source_is_pointed_out, 0, COUNT_OF(misnamed));
    tcase_add_test(tests, files_that_come_out_the_same_are_left_alone);
    tcase_add_test(tests, the_bytes_do_not_depend_on_folder_locale_or_jobs);
    tcase_add_test(tests, a_failed_build_leaves_the_outputs_as_they_were);
    tcase_add_test(tests, only_stale_files_that_still_hold_what_acc_wrote_are_removed);
    tcase_add_test(tests, a_manifest_cannot_have_files_removed_outside_its_folder);
    tcase_add_test(tests, an_input_is_never_overwritten);
    tcase_add_test(tests, a_link_in_the_output_folder_does_not_lead_a_copy_out_of_it);
    tcase_add_test(tests, a_project_built_into_its_own_folder_keeps_its_textures);
    tcase_add_loop_test(tests, output_inside_a_packed_folder_is_not_read_back, 0, 3);
    tcase_add_test(tests, any_source_may_be_absent_but_not_all);
    tcase_add_test(tests, a_clash_with_a_sprite_names_its_line_even_when_the_art_is_up_to_date);
    tcase_add_test(tests, opening_a_project_shows_its_sources_and_writes_nothing);
}
