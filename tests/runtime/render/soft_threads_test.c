/* The software renderer on several threads. */
#include "runtime/render/soft/soft.h"
#include "tests/runtime/render/scene.h"
#include "tests/support/support.h"

#include <string.h>

enum { WIDTH = 601, HEIGHT = 433, BYTES = 4 * WIDTH * HEIGHT, SCENES = 60 };

static Art art;
static Set set;

static void open_art(void) {
    art = art_create(31);
    open_set(&set, art.sprites, ART_SPRITES);
}

static void close_art(void) {
    acc_soft_free(set.soft);
    art_free(&art);
}

static acc_canvas new_canvas(void) {
    acc_canvas canvas = {.pixels = lasting(BYTES), .width = WIDTH, .height = HEIGHT};
    acc_soft_clear(&canvas, 0xc0406080);
    return canvas;
}

/* The draws of many scenes, in one list. */
static acc_draw_list long_list(uint64_t seed) {
    acc_draw *draws = lasting(sizeof *draws * SCENES * SCENE_MAX_DRAWS);
    acc_rect *clips = lasting(sizeof *clips * SCENE_CLIPS);
    acc_draw_list list = {.items = draws, .clips = {.items = clips, .count = SCENE_CLIPS}};
    for (uint64_t i = 0; i < SCENES; i++) {
        Scene scene = scene_create(&art, seed + i, draws + list.count);
        scene_shear_and_clip(&scene, seed + i, clips);
        list.count += scene.draws.count;
    }
    return list;
}

START_TEST(a_heavy_list_is_shared_and_gives_the_same_bytes) {
    acc_draw_list list = long_list(1000 * (uint64_t)_i);
    acc_canvas alone = new_canvas(), shared = new_canvas();
    alone.clip = shared.clip = _i % 2 ? &(acc_rect){10.3F, 20.7F, 590.5F, 420.5F} : NULL;
    acc_view view = {.zoom = 9};
    acc_soft_draw(set.soft, &alone, &list, &view);
    ck_assert_uint_gt(acc_soft_draw_on_threads(set.soft, &shared, &list, &view, (uint32_t)_i), 1);
    ck_assert(memcmp(alone.pixels, shared.pixels, BYTES) == 0);
}

START_TEST(a_light_list_or_none_starts_no_thread) {
    acc_draw_list list = long_list(0);
    acc_canvas canvas = new_canvas();
    ck_assert_uint_eq(acc_soft_draw_on_threads(set.soft, &canvas, &list, NULL, 8), 1);
    ck_assert_uint_eq(acc_soft_draw_on_threads(NULL, &canvas, &(acc_draw_list){0}, NULL, 8), 1);
    ck_assert_uint_eq(acc_soft_draw_on_threads(NULL, NULL, NULL, NULL, 8), 1);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_art, close_art);
    tcase_add_loop_test(tests, a_heavy_list_is_shared_and_gives_the_same_bytes, 2, 6);
    tcase_add_test(tests, a_light_list_or_none_starts_no_thread);
}
