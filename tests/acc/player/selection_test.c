/* Selecting a draw with a click, and what the source pane and the inspector then show. */
#include "tests/acc/player/screen.h"

#include <stdlib.h>

enum { PICKED_COLOR = 0xffa94d, SOURCE_LEFT = 790 };

/* The row of the source pane, from 1, that has the selection's band; or 0. */
static int selected_row(void) {
    enum { FIRST_ROW_TOP = 81, ROW_HEIGHT = 17, ROWS = 14 };
    for (int row = 0; row < ROWS; row++) {
        uint32_t color = pixel_at(SOURCE_LEFT, FIRST_ROW_TOP + row * ROW_HEIGHT);
        if (color >> 16 > (color & 0xff))
            return row + 1;
    }
    return 0;
}

static void click_on(uint32_t color) {
    AWAIT(patch_of(color).count > 0);
    Patch patch = patch_of(color);
    click(patch.left + 8, patch.top + 8);
}

START_TEST(a_click_selects_the_topmost_draw_and_the_next_click_the_one_beneath) {
    pid_t process = play("on Stack { hold {\n"
                         "    layer 2\n"
                         "    rect 20 20 60 60 0xffff0000\n"
                         "    rect 0 0 99 99 0x01ffffff // too faint to count\n"
                         "    clip 90 90 99 99 { rect 0 0 99 99 0xffffffff }\n"
                         "    layer 1\n"
                         "    rect 0 0 80 80 0xff00ff00\n"
                         "} }\n",
                         "");
    int x = (VIEWPORT_LEFT + VIEWPORT_RIGHT) / 2 - 20,
        y = (VIEWPORT_TOP + VIEWPORT_BOTTOM) / 2 - 20;
    AWAIT(pixel_at(x, y) >> 16 >= 0xfe);
    static const int rows[] = {3, 7, 3};
    for (int i = 0; i < 3; i++) {
        click(x, y);
        AWAIT(selected_row() == rows[i]);
    }
    drag(x, y, x + 30, y);
    free(take_screenshot().pixels);
    ck_assert_int_eq(selected_row(), 3);
    click(VIEWPORT_LEFT + 9, VIEWPORT_BOTTOM - 9);
    AWAIT(selected_row() == 0 && patch_of(PICKED_COLOR).count == 0);
    close_window(process);
}
END_TEST

/* The ring is clear in its middle. */
START_TEST(a_click_goes_through_the_clear_part_of_a_sprite) {
    save_ring("game/ring.png", 60, RED);
    write_text("game/sprites.txt", "ring ring.png pivot center middle\n");
    pid_t process = play("on Ring { hold {\n"
                         "    rect -9 -9 9 9 0xff00ff00\n"
                         "    draw ring 0 0 rot=deg(90) sx=2\n"
                         "} }\n",
                         "");
    click_on(GREEN);
    AWAIT(selected_row() == 2);
    click_on(RED);
    AWAIT(selected_row() == 3);
    close_window(process);
}
END_TEST

/* A colour that a variable holds shows as a swatch, and nowhere else. */
START_TEST(the_inspector_follows_the_variables_of_the_object_that_was_clicked) {
    pid_t process = play("var secret = 0xff000001, other = 0xff123456\n"
                         "on Pair {\n"
                         "    spawn Child 0 0 secret=0xff110000\n"
                         "    spawn Child 60 0 secret=0xff220000\n"
                         "}\n"
                         "on Child { hold {\n"
                         "    rect 0 0 30 30 (self.x > 0 ? 0xff00ff00 : 0xffff0000)\n"
                         "    if frame == 5 { secret = 0xff330000 }\n"
                         "} }\n",
                         "");
    act("key Home Right");
    await_title("frame 1 ");
    click_on(GREEN);
    AWAIT(patch_of(0x220000).left > SOURCE_LEFT && patch_of(0x220000).count > 0);
    ck_assert_int_eq(patch_of(0x110000).count + patch_of(0x123456).count, 0);
    act("key shift+Right");
    AWAIT(patch_of(0x330000).count > 0 && patch_of(0x220000).count == 0);

    act("key l");
    AWAIT(patch_of(0x330000).left < VIEWPORT_LEFT);
    act("key Escape");
    AWAIT(patch_of(0x330000).count == 0);
    close_window(process);
}
END_TEST

START_TEST(the_selection_stays_on_its_draw_through_saves_while_it_exists) {
    static const char form[] = "on Two { hold {\n%s"
                               "    rect 0 0 30 30 0xffff0000\n"
                               "    rect %d 0 90 30 0xff00ff00\n"
                               "} }\n";
    static const char third[] = "    rect 0 40 9 49 0xff0000ff\n";
    pid_t process = play(format_text(form, "", 60), "");
    click_on(GREEN);
    AWAIT(selected_row() == 3);
    save_text("game/obj.txt", format_text(form, third, 60));
    AWAIT(patch_of(BLUE).count > 0 && selected_row() == 4);
    save_text("game/obj.txt", format_text(form, third, 40));
    AWAIT(patch_of(GREEN).width > 45 * ZOOM);
    ck_assert_int_eq(selected_row(), 4);
    save_text("game/obj.txt", "on Two { hold { } }\n");
    AWAIT(patch_of(GREEN).count == 0 && selected_row() == 0);
    close_window(process);
}
END_TEST

/* Only the string at the very end of the line is green. */
START_TEST(a_long_line_is_wrapped_so_that_its_end_can_be_read) {
    const char *sum = "0";
    for (int i = 0; i < 40; i++)
        sum = format_text("%s + 0", sum);
    pid_t process =
        play(format_text("on Long { hold {\n"
                         "    rect (%s) 0 30 30 (length(\"||||\") ? 0xffff0000 : 0xff000000)\n"
                         "    rect 40 0 70 30 0xff00ff00\n"
                         "} }\n",
                         sum),
             "");
    click_on(GREEN);
    AWAIT(selected_row() > 5);
    bool shows_string = false;
    for (int i = 0; i < 400 * 200; i++) {
        uint32_t color = pixel_at(SOURCE_LEFT + i % 400, 81 + i / 400);
        shows_string |=
            (color >> 8 & 0xff) > (color >> 16) + 48 && (color >> 8 & 0xff) > (color & 0xff) + 16;
    }
    ck_assert(shows_string);
    close_window(process);
}
END_TEST

void add_tests(TCase *tests) {
    if (!have_screen())
        return;
    quieten_libraries();
    tcase_add_test(tests, a_click_selects_the_topmost_draw_and_the_next_click_the_one_beneath);
    tcase_add_test(tests, a_click_goes_through_the_clear_part_of_a_sprite);
    tcase_add_test(tests, the_inspector_follows_the_variables_of_the_object_that_was_clicked);
    tcase_add_test(tests, the_selection_stays_on_its_draw_through_saves_while_it_exists);
    tcase_add_test(tests, a_long_line_is_wrapped_so_that_its_end_can_be_read);
}
