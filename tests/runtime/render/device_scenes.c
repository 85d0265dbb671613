/* Scenes for the back ends on a GPU, beside the model and the software renderer. */
#include "tests/runtime/render/device_scenes.h"

#include "tests/runtime/render/nest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

Art art;
Scene scenes[MOST_SCENES];
acc_draw draws[MOST_SCENES][SCENE_MAX_DRAWS];
acc_rect clips[MOST_SCENES][SCENE_CLIPS];
size_t scene_count;

static const char *const *ways;
static size_t thinning;

void build_packed(uint64_t seed) {
    art = art_create(seed);
    art_write_project(&art, ".");
    run_ok("acc build --rotate --max-size 128");
}

void build_sheets(uint64_t seed) {
    art = art_create(seed);
    art_write_sheets(&art);
    run_ok("acc build");
}

void make_scenes(size_t count, uint64_t seed) {
    for (scene_count = 0; scene_count < count; scene_count++)
        scenes[scene_count] = scene_create(&art, seed + scene_count, draws[scene_count]);
}

void shear_and_clip_scenes(void) {
    for (size_t i = 0; i < scene_count; i++)
        scene_shear_and_clip(&scenes[i], i, clips[i]);
}

void make_scenes_plain(void) {
    for (size_t i = 0; i < scene_count; i++) {
        scenes[i].view = (acc_view){0};
        scenes[i].background |= 0xff000000;
        for (uint32_t j = 0; j < scenes[i].draws.count; j++) {
            acc_draw *draw = &draws[i][j], random = *draw;
            const ModelSprite *sprite = &art.sprites[random.sprite];
            *draw = acc_plain_draw(random.sprite, floorf(random.x) + ceilf((float)sprite->pivot_x),
                                   floorf(random.y) + ceilf((float)sprite->pivot_y));
            draw->color = random.color;
            draw->mode = random.mode % 2 ? ACC_MODE_ADD : ACC_MODE_NORMAL;
        }
    }
}

void check_scenes(const char *way, double levels) {
    const uint8_t *frames = frames_from(way);
    acc_error error;
    acc_assets *assets = acc_assets_load("build", &error);
    ck_assert_msg(assets, "%s", error.text);
    acc_soft *soft = acc_soft_create(assets);
    for (size_t i = 0; i < scene_count; i++, frames += FRAME_BYTES) {
        const char *wrong = model_mismatch(&scenes[i], frames, levels);
        ck_assert_msg(!wrong, "scene %zu, against the model: %s", i, wrong);
        uint8_t expected[FRAME_BYTES];
        scene_draw(&scenes[i], soft, expected);
        wrong = model_disagreement(&scenes[i], frames, expected, levels);
        ck_assert_msg(!wrong, "scene %zu, against software: %s", i, wrong);
    }
    acc_soft_free(soft);
    acc_assets_free(assets);
}

START_TEST(random_scenes_agree_with_the_model_and_with_software) {
    build_packed(1);
    make_scenes(MOST_SCENES / thinning, 1000);
    check_scenes(ways[_i], LEVELS);
}

START_TEST(sheared_and_clipped_scenes_agree_with_the_model_and_with_software) {
    build_packed(16);
    make_scenes(1000 / thinning, 16000);
    shear_and_clip_scenes();
    check_scenes(ways[_i], LEVELS);
}

START_TEST(random_nests_of_groups_and_children_have_the_models_pixels) {
    art = art_create(17);
    acc_assets *assets;
    scene_count = 300 / thinning;
    const NestCase *nests = nests_run(&art, 17000, scene_count, &assets);
    for (size_t i = 0; i < scene_count; i++)
        scenes[i] = nest_as_run(&nests[i]);
    const uint8_t *frames = frames_from(ways[_i]);
    for (size_t i = 0; i < scene_count; i++, frames += FRAME_BYTES) {
        const char *wrong = model_mismatch(&nests[i].expected, frames, NEST_LEVELS);
        ck_assert_msg(!wrong, "%s, in\n%.3000s", wrong, nests[i].script);
    }
    acc_assets_free(assets);
}

START_TEST(ready_made_sheets_are_clamped_at_their_edges) {
    build_sheets(2);
    make_scenes(300 / thinning, 2000);
    check_scenes(ways[_i], LEVELS);
}

static void check_rectangles_of_sheets(const char *way, bool overlapping) {
    art = art_create(13);
    art = art_as_sheets(&art);
    art_write_sheets(&art);
    /* With so many rectangles that overlap, the sheets are not given borders. */
    if (overlapping)
        run_ok("for i in $(seq 100); do cat sprites.txt; done >many && mv many sprites.txt");
    run_ok("acc build");
    make_scenes(500 / thinning, 13000);
    check_scenes(way, LEVELS);
    shear_and_clip_scenes();
    check_scenes(way, LEVELS);
}

START_TEST(a_rectangle_of_a_sheet_looks_like_a_loose_file) {
    check_rectangles_of_sheets(ways[_i], false);
}

START_TEST(so_does_one_of_a_sheet_that_gets_no_borders) {
    check_rectangles_of_sheets(ways[_i], true);
}

START_TEST(huge_sprites_are_cut_down_without_moving) {
    build_packed(5);
    make_scenes(300 / thinning, 5000);
    for (size_t i = 0; i < scene_count; i++)
        for (uint32_t j = 0; j < scenes[i].draws.count; j++) {
            /* No float could place the edge of so large a texel to within 1/256 of a pixel. */
            if (art.sprites[draws[i][j].sprite].nearest)
                draws[i][j].sprite--;
            draws[i][j].sx *= powf(10, (float)(i % 5));
            draws[i][j].sy *= powf(10, (float)(i / 5 % 5));
        }
    check_scenes(ways[_i], LEVELS);
}

START_TEST(an_opaque_sprite_is_copied_exactly) {
    art = art_create(6);
    for (int i = 0; i < ART_SPRITES; i++)
        for (size_t j = 0; j < (size_t)art.sprites[i].width * art.sprites[i].height; j++)
            art.sprites[i].image.pixels[4 * j + 3] = 255;
    art_write_project(&art, ".");
    run_ok("acc build --rotate");
    make_scenes(100 / thinning, 6000);
    make_scenes_plain();
    for (size_t i = 0; i < scene_count; i++)
        for (uint32_t j = 0; j < scenes[i].draws.count; j++)
            draws[i][j] = acc_plain_draw(draws[i][j].sprite, draws[i][j].x, draws[i][j].y);
    check_scenes(ways[_i], 0);
}

START_TEST(an_unsmoothed_sprite_half_way_between_pixels_is_not_frayed) {
    enum { NEAREST_SPRITE = 3, STEP = 4 };
    build_sheets(12);
    make_scenes(ART_SPRITES / STEP * 10, 0);
    make_scenes_plain();
    for (size_t i = 0; i < scene_count; i++) {
        uint16_t sprite = (NEAREST_SPRITE + STEP * i) % ART_SPRITES;
        ck_assert(art.sprites[sprite].nearest);
        scenes[i].draws.count = 1;
        draws[i][0] = acc_plain_draw(sprite, ceilf((float)art.sprites[sprite].pivot_x) + (float)i,
                                     ceilf((float)art.sprites[sprite].pivot_y));
    }
    const uint8_t *whole = frames_from(ways[_i]);
    for (size_t i = 0; i < scene_count; i++) {
        draws[i][0].x += 0.5F;
        draws[i][0].y += 0.5F;
    }
    ck_assert(memcmp(frames_from(ways[_i]), whole, scene_count * FRAME_BYTES) == 0);
}

/* Quarters put edges and corners on the very centres of pixels, which is where seams open. */
static float quarters(uint64_t *seed, double low, double high) {
    return (float)ceil(4 * random_between(seed, low, high)) / 4;
}

static acc_draw random_panel(uint64_t *seed) {
    acc_draw panel = acc_plain_draw(0, quarters(seed, 30, 45), quarters(seed, 20, 30));
    panel.shape = ACC_SHAPE_RECT;
    panel.rect.left = quarters(seed, -25, -7);
    panel.rect.top = quarters(seed, -20, -6);
    panel.rect.right = quarters(seed, 7, 25);
    panel.rect.bottom = quarters(seed, 6, 20);
    panel.sx = random_below(seed, 2) ? 1 : quarters(seed, 1, 2);
    panel.sy = random_below(seed, 4) ? 1 : -1;
    panel.rot = (float)(random_below(seed, 4) ? random_below(seed, 4) * M_PI / 2
                                              : random_between(seed, -4, 4));
    return panel;
}

/* The art is translucent, so a pixel that is missed or drawn twice is far off. The model has no
 * panels, and only says which pixels lie on the outline. */
START_TEST(a_panels_slices_meet_without_a_seam_as_in_software) {
    enum { SLICES = ACC_SHAPE_LAST_SLICE + 1 - ACC_SHAPE_SLICE, WIDTH = 12, HEIGHT = 9 };
    uint8_t veil[4 * WIDTH * HEIGHT];
    uint64_t seed = 18;
    for (size_t i = 0; i < sizeof veil; i++)
        veil[i] = (uint8_t)(80 + random_below(&seed, 100));
    write_png("veil.png", &(acc_image){WIDTH, HEIGHT, veil});
    write_text("sprites.txt", "veil veil.png nine 3 2 4 3\n");
    run_ok("acc build");
    scene_count = MOST_SCENES / thinning;
    for (size_t i = 0; i < scene_count; i++) {
        draws[i][0] = random_panel(&seed);
        acc_draw *slices = lasting(SLICES * sizeof *slices);
        for (int j = 0; j < SLICES; j++) {
            slices[j] = draws[i][0];
            slices[j].shape = (uint16_t)(ACC_SHAPE_SLICE + j);
        }
        scenes[i] = (Scene){SCENE_WIDTH, SCENE_HEIGHT, .draws = {.items = slices, .count = SLICES}};
    }
    const uint8_t *frames = frames_from(ways[_i]);
    acc_assets *assets = acc_assets_load("build", NULL);
    acc_soft *soft = acc_soft_create(assets);
    for (size_t i = 0; i < scene_count; i++, frames += FRAME_BYTES) {
        uint8_t expected[FRAME_BYTES];
        scene_draw(&scenes[i], soft, expected);
        scenes[i].draws = (acc_draw_list){.items = draws[i], .count = 1};
        const char *wrong = model_disagreement(&scenes[i], frames, expected, LEVELS);
        ck_assert_msg(!wrong, "panel %zu: %s", i, wrong);
    }
    acc_soft_free(soft);
    acc_assets_free(assets);
}

void add_device_tests(TCase *tests, const char *const *given_ways, int way_count,
                      size_t given_thinning) {
    ways = given_ways;
    thinning = given_thinning;
    /* By default Mesa's software driver filters in 8 bits, which alone can cost 2 levels. */
    setenv("GALLIVM_PERF", "no_aos_sampling", true);
    tcase_add_loop_test(tests, random_scenes_agree_with_the_model_and_with_software, 0, way_count);
    tcase_add_loop_test(tests, sheared_and_clipped_scenes_agree_with_the_model_and_with_software, 0,
                        way_count);
    tcase_add_loop_test(tests, random_nests_of_groups_and_children_have_the_models_pixels, 0,
                        way_count);
    tcase_add_loop_test(tests, ready_made_sheets_are_clamped_at_their_edges, 0, way_count);
    tcase_add_loop_test(tests, a_rectangle_of_a_sheet_looks_like_a_loose_file, 0, way_count);
    tcase_add_loop_test(tests, so_does_one_of_a_sheet_that_gets_no_borders, 0, way_count);
    tcase_add_loop_test(tests, huge_sprites_are_cut_down_without_moving, 0, way_count);
    tcase_add_loop_test(tests, an_opaque_sprite_is_copied_exactly, 0, way_count);
    tcase_add_loop_test(tests, an_unsmoothed_sprite_half_way_between_pixels_is_not_frayed, 0,
                        way_count);
    tcase_add_loop_test(tests, a_panels_slices_meet_without_a_seam_as_in_software, 0, way_count);
}
