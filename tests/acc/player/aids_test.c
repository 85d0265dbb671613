/* Onion skin, the loop, the pixel grid and the backdrop, by their keys and in the View menu. */
#include "tests/acc/player/screen.h"

#include <stdlib.h>
#include <string.h>

enum { VIEW_X = 250, GRID_ROW_Y = 163, ONION_ROW_Y = 198, SPACING_ROW_Y = 224 };
enum { BACKDROP_ROW_Y = 259, SWATCHES_Y = 285, WHITE_SWATCH_X = 354 };

/* A square goes 5 pixels a frame across scenery that stands still. */
static const char walker[] = "on Walk { over 41 {\n"
                             "    rect 0 0 220 40 0xff000000\n"
                             "    rect 0..200 10 4..204 30 0xff0000ff\n"
                             "} }\n";

/* 'r' for a ghost of an earlier frame, 'g' for one of a later frame, and '.' for the scenery. */
static char ghost_at(Patch square, int frames) {
    uint32_t color = pixel_at(square.left + 5 * ZOOM * frames + 2, square.top + 2);
    return color == 0 ? '.' : color >> 16 > (color >> 8 & 0xff) ? 'r' : 'g';
}

static bool has_ghosts(const char *before, const char *after) {
    Patch square = patch_of(BLUE);
    bool same = square.count == 4 * ZOOM * 20 * ZOOM;
    for (int i = 0; same && i < 8; i++)
        same = ghost_at(square, i - 8) == before[i] && ghost_at(square, i + 1) == after[i];
    return same;
}

START_TEST(onion_skin_shows_what_moves_over_the_scenery_and_under_itself) {
    pid_t process = play(walker, "");
    act("key Home shift+Right shift+Right k");
    AWAIT(has_ghosts("r...r...", "...g...g"));
    act("key shift+k");
    AWAIT(has_ghosts("r.......", ".......g"));
    click(VIEW_X, TOOLBAR_Y);
    free(take_screenshot().pixels);
    click(300, SPACING_ROW_Y);
    click(300, SPACING_ROW_Y);
    act("key Escape");
    AWAIT(has_ghosts("......rr", "gg......"));

    save_text("game/obj.txt", "on Walk { over 41 {\n"
                              "    rect 0 0 220 40 0xff000000\n"
                              "    rect 200..0 10 204..4 30 0xff0000ff\n"
                              "} }\n");
    AWAIT(has_ghosts("......gg", "rr......"));
    click(VIEW_X, TOOLBAR_Y);
    free(take_screenshot().pixels);
    click(300, ONION_ROW_Y);
    click(600, TOOLBAR_Y);
    AWAIT(has_ghosts("........", "........"));
    close_window(process);
}
END_TEST

/* Frames 10 to 19 are red and then green. All others are blue. */
static const char *timed_colors(int frames) {
    return format_text("on Run { over %d { rect 0 0 9 9 (frame < 10 || frame > 19 ? 0xff0000ff :\n"
                       "    frame < 15 ? 0xffff0000 : 0xff00ff00) } }\n",
                       frames);
}

static uint32_t centre_color(void) {
    return pixel_at((VIEWPORT_LEFT + VIEWPORT_RIGHT) / 2, (VIEWPORT_TOP + VIEWPORT_BOTTOM) / 2);
}

static void assert_goes_round(void) {
    AWAIT(centre_color() == GREEN);
    AWAIT(centre_color() != GREEN);
    ck_assert_uint_eq(centre_color(), RED);
}

START_TEST(a_loop_is_chosen_by_keys_or_a_right_drag_and_outlasts_a_save) {
    pid_t process = play(timed_colors(3000), "");
    act("key Home shift+Right less shift+Right Left greater Home space");
    assert_goes_round();
    save_text("game/obj.txt", timed_colors(40));
    AWAIT((act("key End"), strstr(title(), "frame 39 ")));
    act("key space");
    assert_goes_round();
    act("key x");
    AWAIT(centre_color() == BLUE);

    act(format_text("mousemove %d %d mousedown 3 mousemove %d %d mouseup 3", track_x(19, 40),
                    TRACK_Y, track_x(10, 40), TRACK_Y));
    free(take_screenshot().pixels);
    assert_goes_round();
    click(LOOP_BUTTON_X, TRANSPORT_Y);
    AWAIT(centre_color() == BLUE);
    close_window(process);
}
END_TEST

/* The pixels from one line of the grid to the next, along a row just inside the square. */
static int grid_step(Patch square) {
    int x = 1;
    while (x < square.width && pixel_at(square.left + x, square.top + 2) == RED)
        x++;
    return x;
}

START_TEST(the_grid_lies_between_the_pixels_of_the_world) {
    pid_t process = play("on Red { hold { rect 0 0 30 30 0xffff0000 } }\n", "");
    AWAIT(patch_of(RED).width == 30 * ZOOM);
    Patch square = patch_of(RED);
    act("key p");
    AWAIT(grid_step(square) == 8 * ZOOM);
    click(VIEW_X, TOOLBAR_Y);
    free(take_screenshot().pixels);
    click(300, GRID_ROW_Y);
    click(WHITE_SWATCH_X, SWATCHES_Y);
    act("key Escape plus plus plus");
    AWAIT(patch_of(RED).count == 180 * 180 && pixel_at(VIEWPORT_LEFT, VIEWPORT_TOP) == 0xffffff);
    square = patch_of(RED);
    act("key p");
    AWAIT(grid_step(square) == 6 && patch_of(RED).count == 150 * 150);
    close_window(process);
}
END_TEST

START_TEST(a_backdrop_lies_behind_the_event_and_follows_its_file) {
    save_square("scene.png", 100, GREEN);
    pid_t process = play("on Hud { hold { rect 0 0 20 20 0xffff0000 } }\n"
                         "on Hero { hold { rect -10 -10 10 10 0xffff0000 } }\n",
                         "--backdrop scene.png");
    AWAIT(patch_of(GREEN).count == (100 * 100 - 20 * 20) * ZOOM * ZOOM);
    ck_assert_int_eq(patch_of(GREEN).left, patch_of(RED).left);
    act("key Down");
    AWAIT(patch_of(GREEN).left == patch_of(RED).left - 40 * ZOOM);
    act("mousemove 300 300 mousedown 3 mousemove 320 300 mouseup 3");
    AWAIT(patch_of(GREEN).left == patch_of(RED).left - 30 * ZOOM);

    save_text("scene.png", "half saved");
    AWAIT(shows_notice() && patch_of(GREEN).count > 0);
    save_square("scene.png", 100, BLUE);
    AWAIT(patch_of(BLUE).left == patch_of(RED).left - 30 * ZOOM);
    act("key u");
    AWAIT(patch_of(BLUE).count == 0);
    click(VIEW_X, TOOLBAR_Y);
    free(take_screenshot().pixels);
    click(300, BACKDROP_ROW_Y);
    AWAIT(patch_of(BLUE).count > 0);
    close_window(process);

    Result missing = run("acc play game --backdrop nowhere.png");
    ck_assert_int_eq(missing.status, 1);
    assert_contains(missing.err, "nowhere.png: error: No such file");
}
END_TEST

START_TEST(a_picture_that_is_dropped_on_the_window_becomes_the_backdrop) {
    save_square("my 배경.png", 100, GREEN);
    pid_t process = play("on Hud { hold { rect 0 0 20 20 0xffff0000 } }\n", "");
    act("key space u");
    AWAIT(shows_notice());
    run_ok(
        "python3 \"$ACC_SOURCE/tests/acc/player/drop_file.py\" $(xdotool getwindowfocus) my*.png");
    AWAIT(patch_of(GREEN).width == 100 * ZOOM);
    close_window(process);
}
END_TEST

/* The lowest slider is that of the last input which is listed. */
START_TEST(only_the_inputs_that_the_run_can_use_are_listed) {
    static const char form[] = "input a = 1, b = 1, c = 1\n"
                               "on A { hold { rect 0 0 (%s * 100) 9 0xffff0000 } }\n"
                               "on B { hold { rect 0 0 (b * 100) 9 0xff00ff00 } }\n";
    pid_t process = play(format_text(form, "a"), "");
    AWAIT(patch_of(RED).width == 100 * ZOOM);
    click(108, LAST_SLIDER_Y);
    AWAIT(patch_of(RED).width == 50 * ZOOM);
    save_text("game/obj.txt", format_text(form, "c"));
    AWAIT(patch_of(RED).width == 100 * ZOOM);
    click(108, LAST_SLIDER_Y);
    AWAIT(patch_of(RED).width == 50 * ZOOM);
    act("key Home shift+1");
    AWAIT(patch_of(GREEN).width == 100 * ZOOM);
    click(108, LAST_SLIDER_Y - 50);
    AWAIT(patch_of(GREEN).width == 50 * ZOOM);
    close_window(process);
}
END_TEST

void add_tests(TCase *tests) {
    if (!have_screen())
        return;
    quieten_libraries();
    tcase_add_test(tests, onion_skin_shows_what_moves_over_the_scenery_and_under_itself);
    tcase_add_test(tests, a_loop_is_chosen_by_keys_or_a_right_drag_and_outlasts_a_save);
    tcase_add_test(tests, the_grid_lies_between_the_pixels_of_the_world);
    tcase_add_test(tests, a_backdrop_lies_behind_the_event_and_follows_its_file);
    if (have_program("python3"))
        tcase_add_test(tests, a_picture_that_is_dropped_on_the_window_becomes_the_backdrop);
    tcase_add_test(tests, only_the_inputs_that_the_run_can_use_are_listed);
}
