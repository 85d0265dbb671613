/* The player's overlays and fitting under shear, clips and movement, and marks in the atlas. */
#include "tests/acc/player/screen.h"

#include <stdlib.h>

enum { BOUNDS_COLOR = 0x5fd39a, BOX_COLOR = 0xff7078, CLIP_COLOR = 0xe4e6ee };

/* A frame reaches the screen from the top down, and may be seen half drawn. So a test waits for a
 * pixel below those that it looks at. */
static bool has_color_near(int x, int y, uint32_t color) {
    for (int i = 0; i < 9; i++)
        if (pixel_at(x + i % 3 - 1, y + i / 3 - 1) == color)
            return true;
    return false;
}

START_TEST(the_view_is_fitted_to_what_a_clip_keeps_and_bounds_are_cut_by_it) {
    pid_t process = play("on Menu { hold { clip 0 0 100 60 {\n"
                         "    rect 20 -5000 60 5000 0xffff0000\n"
                         "} } }\n",
                         "");
    AWAIT(patch_of(RED).count == 40 * ZOOM * 60 * ZOOM);
    Patch strip = patch_of(RED);
    act("key b");
    AWAIT(has_color_near(strip.left + 40, strip.top, BOUNDS_COLOR));
    AWAIT(has_color_near(strip.left, strip.top + 50, BOUNDS_COLOR));
    ck_assert(has_color_near(strip.left, strip.top + 40, BOUNDS_COLOR));
    ck_assert(!has_color_near(strip.left, strip.top - 10, BOUNDS_COLOR));
    ck_assert(has_color_near(strip.left + 80 * ZOOM, strip.top + 40, CLIP_COLOR));
    close_window(process);
}

/* The square becomes a diamond that is twice as wide as it is high. */
START_TEST(bounds_follow_a_sheared_draw) {
    pid_t process = play("on Squash { hold { group sx=2 {\n"
                         "    rect -20 -20 20 20 0xffff0000 rot=deg(45)\n"
                         "} } }\n",
                         "");
    AWAIT(abs(patch_of(RED).width - 113 * ZOOM) <= 3 && abs(patch_of(RED).height - 57 * ZOOM) <= 3);
    Patch diamond = patch_of(RED);
    act("key b");
    for (int i = 0; i < 4; i++)
        AWAIT(has_color_near(diamond.left + diamond.width * (i & 1 ? 3 : 1) / 4,
                             diamond.top + diamond.height * (i & 2 ? 3 : 1) / 4, BOUNDS_COLOR));
    close_window(process);
}

START_TEST(boxes_and_the_origins_cross_go_with_an_object_that_moves) {
    pid_t process = play("on Shot { over 11 {\n"
                         "    move 10 0\n"
                         "    rect -20 -20 20 20 0xff0000ff\n"
                         "    box hit 10 -20 20 20\n"
                         "} }\n",
                         "");
    act("key Home");
    await_title("frame 0 ");
    act("key o End");
    await_title("frame 10 ");
    Patch shot;
    AWAIT((shot = patch_of(BLUE)).left > (VIEWPORT_LEFT + VIEWPORT_RIGHT) / 2);
    AWAIT(has_color_near(shot.left + 30 * ZOOM, shot.top + 30 * ZOOM, BOX_COLOR));
    ck_assert(has_color_near(shot.left + 30 * ZOOM, shot.top + 10, BOX_COLOR));
    ck_assert_uint_ge(pixel_at(shot.left + 20 * ZOOM, shot.top + 20 * ZOOM), 0xe00000);
    close_window(process);
}

START_TEST(the_atlas_shows_the_marks_and_borders_of_the_sprite_under_the_cursor) {
    save_square("game/hero.png", 41, RED);
    write_text("game/sprites.txt", "hero hero.png pivot center middle nine 5 0 0 8\n"
                                   "mark hurt hero rect -11 -16 9 -6\n");
    pid_t process = open_window("acc play game");
    AWAIT(patch_of(RED).count > 0);
    Patch page = patch_of(RED);
    int zoom = page.width / 43, left = page.left + zoom, top = page.top + zoom;
    ck_assert_int_eq(patch_of(BOX_COLOR).count, 0);
    act(format_text("mousemove %d %d", left + 39 * zoom, top + 39 * zoom));
    AWAIT(has_color_near(left + 10 * zoom, top + 5 * zoom, BOX_COLOR));
    AWAIT(has_color_near(left + 5 * zoom, top + 36 * zoom, BOUNDS_COLOR));
    ck_assert(has_color_near(left + 30 * zoom, top + 15 * zoom, BOX_COLOR));
    ck_assert(has_color_near(left + 5 * zoom, top + 20 * zoom, BOUNDS_COLOR));
    ck_assert(has_color_near(left + 20 * zoom, top + 33 * zoom, BOUNDS_COLOR));
    close_window(process);
}

void add_tests(TCase *tests) {
    if (!have_screen())
        return;
    quieten_libraries();
    tcase_add_test(tests, the_view_is_fitted_to_what_a_clip_keeps_and_bounds_are_cut_by_it);
    tcase_add_test(tests, bounds_follow_a_sheared_draw);
    tcase_add_test(tests, boxes_and_the_origins_cross_go_with_an_object_that_moves);
    tcase_add_test(tests, the_atlas_shows_the_marks_and_borders_of_the_sprite_under_the_cursor);
}
