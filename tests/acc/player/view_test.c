/* What the player shows: the camera, the overlays, the source pane, the atlas and the help. */
#include "tests/acc/player/screen.h"

#include <stdlib.h>
#include <string.h>

enum { BOUNDS_COLOR = 0x5fd39a, BOX_COLOR = 0xff7078 };

static const char red_square[] = "on Red { hold { rect 0 0 30 30 0xffff0000 } }\n";

START_TEST(only_an_event_that_fills_the_screen_is_cut_to_it) {
    pid_t process = play("on Sky { hold { rect -900 -9 900 900 0xffff0000 } }\n"
                         "on Note { hold { rect -20 -5 20 5 0xff00ff00 } }\n",
                         "--size 100x80");
    AWAIT(patch_of(RED).count == 100 * ZOOM * 80 * ZOOM);
    act("key Down");
    AWAIT(patch_of(GREEN).width == 40 * ZOOM);
    close_window(process);
}
END_TEST

START_TEST(the_view_zooms_pans_and_changes_background) {
    pid_t process = play(red_square, "");
    AWAIT(patch_of(RED).width == 30 * ZOOM);
    act("key plus");
    AWAIT(patch_of(RED).width == 30 * 3);
    act("key z");
    AWAIT(patch_of(RED).count == 30 * 30);
    Patch before = patch_of(RED);
    drag(400, 300, 350, 330);
    AWAIT(patch_of(RED).left == before.left - 50 && patch_of(RED).top == before.top + 30);
    act(format_text("mousemove %d %d click 4", before.left - 50, before.top + 30));
    AWAIT(patch_of(RED).width == 30 * 2 && patch_of(RED).left == before.left - 50);
    act("key shift+g");
    AWAIT(pixel_at(VIEWPORT_LEFT, VIEWPORT_TOP) != pixel_at(VIEWPORT_LEFT + 12, VIEWPORT_TOP));
    close_window(process);
}
END_TEST

START_TEST(overlays_mark_bounds_boxes_and_data_that_was_set_earlier) {
    pid_t process = play("on Ship {\n"
                         "    setdata 3 70 20\n"
                         "    hold {\n"
                         "        rect 0 0 80 40 0xffff0000\n"
                         "        box hurt 10 10 70 30\n"
                         "    }\n"
                         "}\n",
                         "");
    act("key l Home shift+Right");
    await_title("frame 10 ");
    /* The title can change before the window is drawn without its source pane. */
    AWAIT(pixel_at(SCREEN_WIDTH - 20, VIEWPORT_BOTTOM - 1) == BACKGROUND);
    AWAIT(patch_of(BOX_COLOR).width == 60 * ZOOM);
    Patch ship = patch_of(RED);
    act("key c b");
    AWAIT(patch_of(BOX_COLOR).count == 0 && pixel_at(ship.left + 20, ship.top) == BOUNDS_COLOR);
    act("key d");
    AWAIT(pixel_at(ship.left + 70 * ZOOM, ship.top + 20 * ZOOM) == CUE_COLOR);
    ck_assert_uint_eq(pixel_at(ship.left - 40, ship.top), BACKGROUND);
    act("key o");
    AWAIT(pixel_at(ship.left - 40, ship.top) != BACKGROUND);
    close_window(process);
}
END_TEST

/* The line is marked by a band across the source pane. */
static bool marks_line(int line) {
    enum { FIRST_LINE_TOP = 81, LINE_HEIGHT = 17, PANEL_COLOR = 0x1c1e26 };
    return pixel_at(SCREEN_WIDTH - 20, FIRST_LINE_TOP + (line - 1) * LINE_HEIGHT) != PANEL_COLOR;
}

START_TEST(the_source_marks_where_the_frame_begins) {
    pid_t process = play("goto Old\n"
                         "Old:\n"
                         "rect 0 0 1 1 0xffff0000\n"
                         "frameend\n"
                         "rect 0 0 2 2 0xffff0000\n"
                         "frameend\n"
                         "goto Old\n"
                         "on Other { end }\n"
                         "on New {\n"
                         "    hold { rect 0 0 3 3 0xffff0000 }\n"
                         "}\n",
                         "");
    static const struct {
        const char *key;
        int line;
    } steps[] = {{"Home", 3}, {"Right", 5}, {"Right", 3}, {"shift+2", 10}, {"Right", 10}};
    for (int frame = 0; frame < 5; frame++) {
        act(format_text("key %s", steps[frame].key));
        await_title(format_text("frame %d ", frame));
        AWAIT(marks_line(steps[frame].line));
    }
    close_window(process);
}
END_TEST

START_TEST(a_cue_shows_from_its_frame_on) {
    pid_t process = play("on Shot {\n    frameend\n    emit bang\n    hold { }\n}\n", "");
    act("key Home Right");
    await_title("frame 1 ");
    AWAIT(pixel_at(VIEWPORT_LEFT + 12, VIEWPORT_TOP + 18) != BACKGROUND);
    act("key Left");
    AWAIT(pixel_at(VIEWPORT_LEFT + 12, VIEWPORT_TOP + 18) == BACKGROUND);
    close_window(process);
}
END_TEST

START_TEST(a_project_with_no_script_opens_in_the_atlas_which_names_sprites) {
    save_square("game/coin.png", 40, GREEN);
    write_text("game/sprites.txt", "coin coin.png\n");
    pid_t process = open_window("acc play game");
    await_title("game: atlas");
    AWAIT(patch_of(GREEN).width >= 40 * ZOOM);
    Patch coin = patch_of(GREEN);
    int x = coin.left + coin.width / 2, y = coin.top + coin.height / 2;
    act(format_text("mousemove %d %d", x, y));
    AWAIT(pixel_at(x + 20, y + 24) != GREEN);

    /* The card by the cursor holds the name, and so widens with it. */
    enum { CARD_COLOR = 0x1c1e26 };
    ck_assert_uint_ne(pixel_at(x + 330, y + 24), CARD_COLOR);
    save_text("game/sprites.txt",
              "a_coin_with_a_name_that_is_much_longer_than_the_first coin.png\n");
    AWAIT(pixel_at(x + 330, y + 24) == CARD_COLOR);
    close_window(process);
}
END_TEST

START_TEST(help_covers_the_viewport_until_it_is_closed) {
    pid_t process = play(red_square, "");
    AWAIT(patch_of(RED).count > 0);
    act("key question");
    AWAIT(patch_of(BACKGROUND).count == 0);
    act("key Escape");
    AWAIT(patch_of(RED).count > 0);
    close_window(process);
}
END_TEST

START_TEST(a_screenshot_is_the_window_and_overwrites_nothing) {
    write_text("screenshot-1.png", "mine");
    pid_t process = play(red_square, "");
    act("key s");
    AWAIT(file_exists("screenshot-2.png"));
    ck_assert_str_eq(read_file("screenshot-1.png", NULL), "mine");
    run_ok("rm screenshot-1.png");
    acc_image image = take_screenshot();
    Patch red = patch_of(RED);
    ck_assert_uint_eq(image.width, SCREEN_WIDTH);
    ck_assert_mem_eq(image.pixels + 4 * (red.top * SCREEN_WIDTH + red.left), "\xff\0\0\xff", 4);
    free(image.pixels);
    close_window(process);
}
END_TEST

START_TEST(the_view_takes_in_all_of_a_long_animation) {
    pid_t process = play("on Walk { over 900 { rect 0..450 0 20..470 20 0xffff0000 } }\n", "");
    AWAIT((act("key End"), strstr(title(), "frame 899 ")));
    AWAIT(patch_of(RED).count == 20 * 20);
    close_window(process);
}
END_TEST

START_TEST(the_view_takes_in_an_event_that_is_fired) {
    pid_t process = play("on Here { hold { rect 0 0 20 20 0xffff0000 } }\n"
                         "on There { hold { rect 400 0 420 20 0xff00ff00 } }\n",
                         "");
    AWAIT(patch_of(RED).count > 0);
    act(_i == 0 ? "key Home shift+1" : "key End End shift+1");
    AWAIT(patch_of(GREEN).count == 20 * 20);
    close_window(process);
}
END_TEST

START_TEST(the_lists_of_events_and_of_sprites_scroll_apart) {
    enum { SELECTED_COLOR = 0x2c4470 };
    const char *script = "", *list = "";
    for (int i = 0; i < 60; i++) {
        script = format_text("%son E%d { hold { } }\n", script, i);
        list = format_text("%ss%d %s.png\n", list, i, i == 0 ? "first" : "other");
    }
    save_square("game/first.png", 20, RED);
    save_square("game/other.png", 20, GREEN);
    write_text("game/sprites.txt", list);
    pid_t process = play(script, "--event E59");
    await_title("game: E59");
    act("key Tab");
    AWAIT(patch_of(RED).count > 0);
    click(100, FIRST_ROW_Y);
    AWAIT(pixel_at(200, FIRST_ROW_Y) == SELECTED_COLOR && patch_of(CUE_COLOR).count > 0);
    AWAIT(abs(patch_of(CUE_COLOR).left - patch_of(RED).left) < 5 &&
          abs(patch_of(CUE_COLOR).top - patch_of(RED).top) < 5);
    close_window(process);
}
END_TEST

void add_tests(TCase *tests) {
    if (!have_screen())
        return;
    quieten_libraries();
    tcase_add_test(tests, only_an_event_that_fills_the_screen_is_cut_to_it);
    tcase_add_test(tests, the_view_zooms_pans_and_changes_background);
    tcase_add_test(tests, overlays_mark_bounds_boxes_and_data_that_was_set_earlier);
    tcase_add_test(tests, the_source_marks_where_the_frame_begins);
    tcase_add_test(tests, a_cue_shows_from_its_frame_on);
    tcase_add_test(tests, a_project_with_no_script_opens_in_the_atlas_which_names_sprites);
    tcase_add_test(tests, help_covers_the_viewport_until_it_is_closed);
    tcase_add_test(tests, a_screenshot_is_the_window_and_overwrites_nothing);
    tcase_add_test(tests, the_view_takes_in_all_of_a_long_animation);
    tcase_add_loop_test(tests, the_view_takes_in_an_event_that_is_fired, 0, 2);
    tcase_add_test(tests, the_lists_of_events_and_of_sprites_scroll_apart);
}
