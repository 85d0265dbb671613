/* The Direct3D 9 renderer under Wine, beside the model, the software renderer and ID3DXSprite. */
#include "tests/runtime/render/device_scenes.h"
#include "tests/runtime/render/scene_record.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t repeats = 1;

static Result drive(const char *way) {
    FILE *file = fopen("scenes", "wb");
    ck_assert_ptr_nonnull(file);
    for (const Scene *scene = scenes; scene < scenes + scene_count; scene++) {
        SceneRecord record = {.width = scene->width,
                              .height = scene->height,
                              .background = scene->background,
                              .draw_count = scene->draws.count,
                              .repeats = repeats,
                              .clip_count = scene->draws.clips.count,
                              .origin = scene->view.origin,
                              .zoom = scene->view.zoom};
        ck_assert(record.draw_count <= RECORD_DRAWS && record.clip_count <= RECORD_CLIPS);
        for (uint32_t i = 0; i < record.clip_count; i++)
            record.clips[i] = scene->draws.clips.items[i];
        memcpy(record.draws, scene->draws.items, scene->draws.count * sizeof(acc_draw));
        if (scene->view.layer_offsets)
            memcpy(record.layer_offsets, scene->view.layer_offsets, sizeof record.layer_offsets);
        fwrite(&record, sizeof record, 1, file);
    }
    ck_assert_int_eq(fclose(file), 0);
    return run("wine \"$ACC_RELEASE/tests/d3d9_driver.exe\" %s", way);
}

const uint8_t *frames_from(const char *way) {
    Result result = drive(way);
    ck_assert_msg(result.status == 0, "status %d: %.1000s", result.status, result.err);
    size_t size;
    const char *frames = read_file("frames", &size);
    ck_assert_uint_eq(size, scene_count * FRAME_BYTES);
    return (const uint8_t *)frames;
}

START_TEST(art_that_is_loaded_before_a_reset_succeeds_is_drawn_after_it) {
    build_packed(14);
    make_scenes(20, 14000);
    check_scenes("late", LEVELS);
}

START_TEST(null_arguments_fail_or_do_nothing) {
    build_packed(15);
    make_scenes(1, 0);
    check_scenes("nulls", LEVELS);
}

START_TEST(padding_to_powers_of_two_changes_no_picture) {
    build_sheets(3);
    make_scenes(300, 3000);
    check_scenes("powers_of_two", LEVELS);
}

START_TEST(a_games_device_draws_the_same_and_keeps_its_state) {
    build_packed(4);
    make_scenes(120, 4000);
    for (size_t i = 0; i < scene_count; i++)
        scenes[i].background |= 0xff000000;
    check_scenes("games", LEVELS);
    check_scenes("games_ex", LEVELS);
}

START_TEST(unscaled_normal_and_add_agree_with_id3dxsprite) {
    art = art_create(7);
    for (int i = 0; i < ART_SPRITES;
         i++) { /* ID3DXSprite blurs a sprite whose pivot is not whole */
        art.sprites[i].pivot_x = floor(art.sprites[i].pivot_x);
        art.sprites[i].pivot_y = floor(art.sprites[i].pivot_y);
    }
    art_write_sheets(&art);
    run_ok("acc build");
    make_scenes(300, 7000);
    make_scenes_plain();
    const uint8_t *ours = frames_from("own"), *theirs = frames_from("d3dx");
    for (size_t i = 0; i < scene_count; i++, ours += FRAME_BYTES, theirs += FRAME_BYTES) {
        /* ID3DXSprite blends alpha as it does colour, which leaves an opaque frame see-through. */
        uint8_t opaque[FRAME_BYTES];
        for (size_t j = 0; j < FRAME_BYTES; j++)
            opaque[j] = j % 4 == 3 ? 255 : theirs[j];
        const char *wrong = model_disagreement(&scenes[i], ours, opaque, LEVELS);
        ck_assert_msg(!wrong, "scene %zu: %s", i, wrong);
    }
}

START_TEST(a_run_of_one_texture_and_mode_is_one_draw_call) {
    build_sheets(8);
    make_scenes(1, 0);
    scenes[0].view = (acc_view){0};
    scenes[0].draws.count = 6;
    for (int i = 0; i < 6; i++) {
        draws[0][i] = acc_plain_draw(i < 2 ? 0 : 1, 30 + i, 30);
        draws[0][i].mode = i < 4 ? ACC_MODE_NORMAL : ACC_MODE_ADD;
    }
    ck_assert_str_eq(drive("own").out, "3");

    clips[0][0] = (acc_rect){0, 0, SCENE_WIDTH, 31};
    scenes[0].draws.clips.items = clips[0];
    scenes[0].draws.clips.count = draws[0][1].clip = draws[0][2].clip = 1;
    ck_assert_str_eq(drive("own").out, "3");
}

START_TEST(a_list_longer_than_the_vertex_buffer_loses_no_draw) {
    build_sheets(9);
    make_scenes(1, 0);
    scenes[0].view = (acc_view){0};
    scenes[0].draws.count = 2;
    /* The two cancel out only while each of them is drawn as often as the other. */
    for (int i = 0; i < 2; i++)
        draws[0][i] = (acc_draw){.sx = 1,
                                 .sy = 1,
                                 .color = 0xff010101,
                                 .channels = ACC_RGBA,
                                 .shape = ACC_SHAPE_RECT,
                                 .rect = {0, 0, 1, 1},
                                 .mode = i ? ACC_MODE_SUB : ACC_MODE_ADD};
    scenes[0].background = 0xff808080;
    repeats = 20000;
    ck_assert_str_eq(drive("own").out, "40000");
    ck_assert_mem_eq(read_file("frames", NULL), "\x80\x80\x80\xff", 4);
}

START_TEST(a_texture_too_large_for_the_device_is_refused_by_name) {
    art = art_create(10);
    art_write_project(&art, ".");
    run_ok("acc build");
    make_scenes(1, 0);
    Result result = drive("small_textures");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "atlas-0.png is ");
    assert_contains(result.err, "takes at most 80 by 80");
}

START_TEST(a_device_that_cannot_blend_as_acc_does_is_refused) {
    build_packed(11);
    make_scenes(1, 0);
    assert_contains(drive("plain_blending").err, "lacks separate alpha blending");
}

void add_tests(TCase *tests) {
    static const char *const own_device[] = {"own"}; /* which is reset between scenes */
    add_device_tests(tests, own_device, 1, 1);
    tcase_add_test(tests, art_that_is_loaded_before_a_reset_succeeds_is_drawn_after_it);
    tcase_add_test(tests, null_arguments_fail_or_do_nothing);
    tcase_add_test(tests, padding_to_powers_of_two_changes_no_picture);
    tcase_add_test(tests, a_games_device_draws_the_same_and_keeps_its_state);
    tcase_add_test(tests, unscaled_normal_and_add_agree_with_id3dxsprite);
    tcase_add_test(tests, a_run_of_one_texture_and_mode_is_one_draw_call);
    tcase_add_test(tests, a_list_longer_than_the_vertex_buffer_loses_no_draw);
    tcase_add_test(tests, a_texture_too_large_for_the_device_is_refused_by_name);
    tcase_add_test(tests, a_device_that_cannot_blend_as_acc_does_is_refused);
}
