/* The software renderer, through its public calls. */
#include "base/memory.h"
#include "runtime/format/container.h"
#include "runtime/render/premultiply.h"
#include "runtime/render/soft/soft.h"
#include "tests/runtime/app/sprite_table.h"
#include "tests/runtime/render/scene.h"
#include "tests/support/support.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SCENE_BYTES = SCENE_WIDTH * SCENE_HEIGHT * 4 };

static Art art;
static Set loose;

static void open_art(void) {
    art = art_create(1);
    open_set(&loose, art.sprites, ART_SPRITES);
}

static void close_art(void) {
    acc_soft_free(loose.soft);
    art_free(&art);
}

static void assert_random_scenes_follow_the_model(const Art *drawn, const acc_soft *soft) {
    for (uint64_t seed = 0; seed < 700; seed++) {
        acc_draw draws[SCENE_MAX_DRAWS];
        uint8_t pixels[SCENE_BYTES];
        Scene scene = scene_create(drawn, seed, draws);
        scene_draw(&scene, soft, pixels);
        const char *mismatch = model_mismatch(&scene, pixels, 2);
        ck_assert_msg(!mismatch, "seed %d: %s", (int)seed, mismatch);
    }
}

START_TEST(random_scenes_are_within_two_levels_of_the_model) {
    assert_random_scenes_follow_the_model(&art, loose.soft);
}

START_TEST(a_rectangle_of_a_sheet_looks_like_a_loose_file) {
    Art sheets = art_as_sheets(&art);
    Set set;
    open_set(&set, sheets.sprites, ART_SPRITES);
    assert_random_scenes_follow_the_model(&sheets, set.soft);
    acc_soft_free(set.soft);
}

START_TEST(the_model_notices_a_wrong_pixel) {
    acc_draw draw = acc_plain_draw(0, art.sprites[0].pivot_x, art.sprites[0].pivot_y);
    Scene scene = {SCENE_WIDTH, SCENE_HEIGHT, 0xff808080, art.sprites, {.items = &draw, .count = 1},
                   {.zoom = 1}};
    uint8_t pixels[SCENE_BYTES];
    scene_draw(&scene, loose.soft, pixels);
    ck_assert_ptr_null(model_mismatch(&scene, pixels, 2));
    pixels[1] ^= 4;
    assert_contains(model_mismatch(&scene, pixels, 2), "G at (0, 0)");
}

/* The digest holds on every processor, as all kernels must match it. */
START_TEST(every_instruction_set_gives_the_same_bytes) {
    for (const acc_kernel *const *kernel = acc_kernels(); *kernel; kernel++) {
        uint32_t digest = 0;
        for (uint64_t seed = 0; seed < 3000; seed++) {
            acc_draw draws[SCENE_MAX_DRAWS];
            uint8_t pixels[SCENE_BYTES], fastest[SCENE_BYTES];
            Scene scene = scene_create(&art, seed, draws);
            scene_draw(&scene, loose.soft, fastest);
            acc_canvas canvas = {.pixels = pixels, .width = scene.width, .height = scene.height};
            acc_soft_clear(&canvas, scene.background);
            acc_soft_draw_with(*kernel, loose.soft, &canvas, &scene.draws, &scene.view);
            if (memcmp(pixels, fastest, SCENE_BYTES) != 0)
                ck_abort_msg("%s differs for seed %d", (*kernel)->name, (int)seed);
            digest = acc_crc32(digest, pixels, SCENE_BYTES);
        }
        ck_assert_uint_eq(digest, 1700281232U);
    }
}

/* Ragged and hollow, with wide transparent margins, which the renderer passes over unread. */
static acc_image ragged_image(uint64_t *seed) {
    acc_image image = {40 + random_below(seed, 400), 10 + random_below(seed, 80), NULL};
    image.pixels = lasting((size_t)4 * image.width * image.height);
    for (uint32_t y = 0; y < image.height; y++)
        for (uint32_t patch = random_below(seed, 3); patch > 0; patch--) {
            uint32_t first = random_below(seed, image.width),
                     end = first + 1 + random_below(seed, 40);
            for (uint32_t i = 4 * first; i < 4 * MIN(end, image.width); i++)
                image.pixels[4 * y * image.width + i] = (uint8_t)random_below(seed, 256);
        }
    return image;
}

START_TEST(wide_ragged_sprites_follow_the_model_when_copied_or_shrunk_far) {
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        acc_image image = ragged_image(&seed);
        ModelSprite sprite = {image, .width = image.width, .height = image.height,
                              .pivot_x = image.width / 2.0, .nearest = round % 3 == 0};
        Set set;
        open_set(&set, &sprite, 1);
        acc_draw draw = acc_plain_draw(0, random_below(&seed, 70), random_below(&seed, 40) - 20.0F);
        draw.mode = random_below(&seed, 3);
        if (round % 4) {
            draw.sx = (float)exp2(random_between(&seed, -4.5, -1)) * (round % 5 ? 1 : -1);
            draw.sy = (float)exp2(random_between(&seed, -2, 1));
        }
        Scene scene = {SCENE_WIDTH, SCENE_HEIGHT, 0x80406080, &sprite,
                       .draws = {.items = &draw, .count = 1}};
        uint8_t fastest[SCENE_BYTES], pixels[SCENE_BYTES];
        scene_draw(&scene, set.soft, fastest);
        const char *mismatch = model_mismatch(&scene, fastest, 2);
        ck_assert_msg(!mismatch, "round %d: %s", (int)round, mismatch);
        for (const acc_kernel *const *kernel = acc_kernels() + 1; *kernel; kernel++) {
            acc_canvas canvas = {.pixels = pixels, .width = scene.width, .height = scene.height};
            acc_soft_clear(&canvas, scene.background);
            acc_soft_draw_with(*kernel, set.soft, &canvas, &scene.draws, NULL);
            ck_assert(memcmp(pixels, fastest, SCENE_BYTES) == 0);
        }
        acc_soft_free(set.soft);
    }
}

START_TEST(premultiplying_rounds_to_the_nearest_level) {
    for (int alpha = 0; alpha < 256; alpha++) {
        uint8_t pixels[257][4];
        for (int i = 0; i < 257; i++)
            memcpy(pixels[i], (uint8_t[]){i, i, i, alpha}, 4);
        acc_premultiply_pixels(pixels, pixels, 257);
        for (int i = 0; i < 257; i++) {
            uint8_t level = (uint8_t)lround(i % 256 * alpha / 255.0);
            if (memcmp(pixels[i], (uint8_t[]){level, level, level, alpha}, 4) != 0 ||
                acc_premultiply((uint32_t)alpha << 24 | i % 256 * 0x10101) !=
                    ((uint32_t)alpha << 24 | level * 0x10101))
                ck_abort_msg("%d at alpha %d", i, alpha);
        }
    }
}

START_TEST(clips_that_tile_a_canvas_draw_the_same_as_none) {
    enum { STRIDE = SCENE_WIDTH * 4 + 12 };
    const acc_rect clips[] = {{-5, -5, 31.5F, 20}, {31.5F, 0, 1e9F, 20}, {0, 20, 75, INFINITY}};
    for (uint64_t seed = 0; seed < 300; seed++) {
        acc_draw draws[SCENE_MAX_DRAWS];
        uint8_t whole[SCENE_HEIGHT][SCENE_WIDTH * 4], tiled[SCENE_HEIGHT][STRIDE] = {{0}};
        Scene scene = scene_create(&art, seed, draws);
        scene_draw(&scene, loose.soft, (uint8_t *)whole);
        for (size_t i = 0; i < COUNT_OF(clips); i++) {
            acc_canvas canvas = {(uint8_t *)tiled, SCENE_WIDTH, SCENE_HEIGHT, STRIDE, &clips[i]};
            acc_soft_clear(&canvas, scene.background);
            acc_soft_draw(loose.soft, &canvas, &scene.draws, &scene.view);
        }
        for (int y = 0; y < SCENE_HEIGHT; y++)
            if (memcmp(tiled[y], whole[y], sizeof whole[y]) != 0 ||
                memcmp(tiled[y] + sizeof whole[y], (uint8_t[12]){0}, 12) != 0)
                ck_abort_msg("seed %d, row %d", (int)seed, y);
    }
}

/* The red channel of one row, drawn over black. */
static const char *drawn_row(const acc_soft *soft, acc_draw draw) {
    uint8_t pixels[8][4];
    acc_canvas canvas = {.pixels = (uint8_t *)pixels, .width = 8, .height = 1};
    acc_soft_clear(&canvas, 0xff000000);
    acc_soft_draw(soft, &canvas, &(acc_draw_list){.items = &draw, .count = 1}, NULL);
    char row[9] = "";
    for (int x = 0; x < 8; x++)
        row[x] = (char)(pixels[x][0] ? pixels[x][0] : '.');
    return format_text("%s", row);
}

static acc_draw lettered_rect(acc_rect rect) {
    acc_draw draw = acc_plain_draw(0, 0, 0);
    draw.shape = ACC_SHAPE_RECT;
    draw.color = 0xff000000 | 'r' << 16;
    draw.rect = rect;
    return draw;
}

START_TEST(a_centre_on_an_outline_is_drawn_only_at_the_top_and_left) {
    ck_assert_str_eq(drawn_row(NULL, lettered_rect((acc_rect){1.5F, 0.5F, 4.5F, 1})), ".rrr....");
    ck_assert_str_eq(drawn_row(NULL, lettered_rect((acc_rect){1.5F, 0, 4.5F, 0.5F})), "........");
    acc_draw turned = lettered_rect((acc_rect){-4.5F, -1, -1.5F, -0.5F});
    turned.rot = (float)M_PI;
    ck_assert_str_eq(drawn_row(NULL, turned), ".rrr....");
}

START_TEST(a_rectangle_of_any_size_covers_the_canvas) {
    acc_draw draw = lettered_rect((acc_rect){-1e30F, -1e30F, 1e30F, 1e30F});
    ck_assert_str_eq(drawn_row(NULL, draw), "rrrrrrrr");
    draw.rot = 1;
    ck_assert_str_eq(drawn_row(NULL, draw), "rrrrrrrr");
}

START_TEST(nearest_keeps_texels_evenly_wide_when_centres_fall_between_them) {
    uint8_t letters[] = {'a', 0, 0, 255, 'b', 0, 0, 255};
    Set set;
    open_set(&set, &(ModelSprite){{2, 1, letters}, .width = 2, .height = 1, .nearest = true}, 1);
    acc_draw draw = acc_plain_draw(0, 1.5F, 0);
    draw.sx = 3;
    ck_assert_str_eq(drawn_row(set.soft, draw), ".aaabbb.");
    draw.x = 7.5F;
    draw.sx = -3;
    ck_assert_str_eq(drawn_row(set.soft, draw), ".bbbaaa.");
    acc_soft_free(set.soft);
}

START_TEST(an_opaque_sprite_is_copied_exactly) {
    uint8_t levels[256][4], pixels[256][4];
    for (int i = 0; i < 256; i++)
        memcpy(levels[i], (uint8_t[]){i, 255 - i, i * 7, 255}, 4);
    Set set;
    open_set(&set, &(ModelSprite){{256, 1, (uint8_t *)levels}, .width = 256, .height = 1}, 1);
    acc_canvas canvas = {.pixels = (uint8_t *)pixels, .width = 256, .height = 1};
    acc_draw draw = acc_plain_draw(0, 0, 0);
    acc_soft_clear(&canvas, 0xffff0080);
    acc_soft_draw(set.soft, &canvas, &(acc_draw_list){.items = &draw, .count = 1}, NULL);
    ck_assert_mem_eq(pixels, levels, sizeof levels);
    acc_soft_free(set.soft);
}

START_TEST(sampling_does_not_drift_along_the_widest_canvas) {
    enum { WIDTH = ACC_MAX_CANVAS_SIDE };
    static uint8_t stripes[WIDTH][4], pixels[WIDTH][4];
    for (int i = 0; i < WIDTH; i++)
        memset(stripes[i], i % 2 * 255, 4);
    ModelSprite sprite = {{WIDTH, 1, (uint8_t *)stripes}, .width = WIDTH, .height = 1};
    Set set;
    open_set(&set, &sprite, 1);
    acc_draw draw = acc_plain_draw(0, 0.3F, 0);
    Scene scene = {WIDTH, 1, 0xff000000, &sprite, {.items = &draw, .count = 1}, {.zoom = 1}};
    for (int i = 0; i < 2; i++) {
        draw.sx = i ? 1.0137F : 0.9863F;
        scene_draw(&scene, set.soft, (uint8_t *)pixels);
        ck_assert_pstr_eq(model_mismatch(&scene, (uint8_t *)pixels, 2), NULL);
    }
    acc_soft_free(set.soft);
}

static uint32_t batch_count(const acc_draw *draw, acc_vertex *vertices) {
    acc_batch batch;
    acc_draw copy = *draw;
    return acc_make_batches(&loose.table, &(acc_draw_list){.items = &copy, .count = 1}, NULL,
                            vertices, &batch);
}

START_TEST(a_draw_that_makes_no_sense_is_skipped) {
    acc_draw draws[10];
    for (size_t i = 0; i < COUNT_OF(draws); i++)
        draws[i] = lettered_rect((acc_rect){0, 0, 8, 1});
    draws[0] = acc_plain_draw(ART_SPRITES, 0, 0);
    draws[1].shape = 3;
    draws[2].mode = ACC_MODE_COUNT;
    draws[3].x = NAN;
    draws[4].sy = INFINITY;
    draws[5].rot = INFINITY;
    draws[6].rect.right = NAN;
    draws[7].rect.left = 9;
    draws[8].sx = 0;
    draws[9].channels = 0xf0;
    for (size_t i = 0; i < COUNT_OF(draws); i++) {
        acc_vertex vertices[ACC_VERTICES_PER_DRAW];
        ck_assert_str_eq(drawn_row(loose.soft, draws[i]), "........");
        ck_assert_uint_eq(batch_count(&draws[i], vertices), 0);
    }
    ck_assert_str_eq(drawn_row(NULL, acc_plain_draw(0, 0, 0)), "........");
}

START_TEST(extreme_values_stay_inside_the_clip_and_give_finite_vertices) {
    static const float extremes[] = {0,    1e-45F, 1e-30F, 1e-7F,   1e-4F,    3e4F,
                                     2e9F, 1e19F,  1e30F,  FLT_MAX, INFINITY, NAN};
    static uint8_t pixels[3][SCENE_BYTES], zeros[SCENE_BYTES];
    acc_rect clip = {0, SCENE_HEIGHT, SCENE_WIDTH, 2 * SCENE_HEIGHT};
    acc_canvas canvas = {(uint8_t *)pixels, SCENE_WIDTH, 3 * SCENE_HEIGHT, 0, &clip};
    for (uint64_t seed = 0, random = 1; seed < 20000; seed++) {
        acc_draw draws[SCENE_MAX_DRAWS], *draw = draws;
        Scene scene = scene_create(&art, seed, draws);
        scene.draws.count = 1;
        draw->y += SCENE_HEIGHT;
        float *values[] = {&draw->x,   &draw->y,         &draw->sx,          &draw->sy,
                           &draw->rot, &draw->rect.left, &draw->rect.bottom, &scene.view.zoom};
        for (uint32_t i = 0; i <= seed % 3; i++)
            *values[random_below(&random, COUNT_OF(values))] =
                extremes[random_below(&random, COUNT_OF(extremes))] *
                (random_below(&random, 2) ? 1 : -1);
        for (const acc_kernel *const *kernel = acc_kernels(); *kernel; kernel++)
            acc_soft_draw_with(*kernel, loose.soft, &canvas, &scene.draws, &scene.view);
        acc_vertex vertices[ACC_VERTICES_PER_DRAW];
        for (uint32_t i = batch_count(draw, vertices) * ACC_VERTICES_PER_DRAW; i-- > 0;)
            if (!isfinite(vertices[i].x) || !isfinite(vertices[i].y))
                ck_abort_msg("seed %d", (int)seed);
    }
    ck_assert_mem_eq(pixels[0], zeros, SCENE_BYTES);
    ck_assert_mem_ne(pixels[1], zeros, SCENE_BYTES);
    ck_assert_mem_eq(pixels[2], zeros, SCENE_BYTES);
}

START_TEST(an_image_of_the_wrong_size_is_refused) {
    acc_texture texture = {2, 2};
    acc_sprites table = sprite_table(NULL, 0, &texture, 1);
    ck_assert_ptr_null(acc_soft_create_from_images(&table, &(acc_image){2, 1, (uint8_t[8]){0}}));
}

START_TEST(straightening_keeps_a_glow_on_a_transparent_background) {
    uint8_t pixels[] = {100, 50, 0, 20, 0, 0, 0, 0, 64, 32, 0, 128, 1, 2, 3, 255};
    uint8_t straight[] = {255, 128, 0, 100, 0, 0, 0, 0, 128, 64, 0, 128, 1, 2, 3, 255};
    acc_soft_straighten(&(acc_canvas){.pixels = pixels, .width = 2, .height = 2});
    ck_assert_mem_eq(pixels, straight, sizeof pixels);
}

START_TEST(null_arguments_do_nothing) {
    ck_assert_ptr_null(acc_soft_create(NULL));
    ck_assert_ptr_null(acc_soft_create_from_images(NULL, NULL));
    ck_assert_ptr_null(acc_soft_create_from_images(&loose.table, NULL));
    acc_draw draw = lettered_rect((acc_rect){0, 0, 8, 1});
    const acc_canvas *unusable[] = {NULL, &(acc_canvas){.width = 8, .height = 1}};
    for (size_t i = 0; i < COUNT_OF(unusable); i++) {
        acc_soft_clear(unusable[i], 0xffffffff);
        acc_soft_draw(loose.soft, unusable[i], &(acc_draw_list){.items = &draw, .count = 1}, NULL);
        acc_soft_straighten(unusable[i]);
    }
    uint8_t pixel[4] = {1, 2, 3, 4};
    acc_canvas canvas = {.pixels = pixel, .width = 1, .height = 1};
    acc_soft_draw(loose.soft, &canvas, NULL, NULL);
    acc_soft_draw(loose.soft, &canvas, &(acc_draw_list){.count = 1}, NULL);
    ck_assert_mem_eq(pixel, "\1\2\3\4", 4);
    acc_soft_free(NULL);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_art, close_art);
    tcase_add_test(tests, random_scenes_are_within_two_levels_of_the_model);
    tcase_add_test(tests, a_rectangle_of_a_sheet_looks_like_a_loose_file);
    tcase_add_test(tests, the_model_notices_a_wrong_pixel);
    tcase_add_test(tests, every_instruction_set_gives_the_same_bytes);
    tcase_add_test(tests, wide_ragged_sprites_follow_the_model_when_copied_or_shrunk_far);
    tcase_add_test(tests, premultiplying_rounds_to_the_nearest_level);
    tcase_add_test(tests, clips_that_tile_a_canvas_draw_the_same_as_none);
    tcase_add_test(tests, a_centre_on_an_outline_is_drawn_only_at_the_top_and_left);
    tcase_add_test(tests, a_rectangle_of_any_size_covers_the_canvas);
    tcase_add_test(tests, nearest_keeps_texels_evenly_wide_when_centres_fall_between_them);
    tcase_add_test(tests, an_opaque_sprite_is_copied_exactly);
    tcase_add_test(tests, sampling_does_not_drift_along_the_widest_canvas);
    tcase_add_test(tests, a_draw_that_makes_no_sense_is_skipped);
    tcase_add_test(tests, extreme_values_stay_inside_the_clip_and_give_finite_vertices);
    tcase_add_test(tests, an_image_of_the_wrong_size_is_refused);
    tcase_add_test(tests, straightening_keeps_a_glow_on_a_transparent_background);
    tcase_add_test(tests, null_arguments_do_nothing);
}
