/* A sequence that is chosen in the atlas, in a project with no script. */
#include "tests/acc/player/screen.h"

#include <stdlib.h>
#include <string.h>

enum { MARK_COLOR = 0xff7078, CENTRE_X = 534, CENTRE_Y = 326 };

static const char list[] = "flash flash/ pivot center middle fps 10\n"
                           "mark hurt flash_1 rect -10 -10 10 0\n"
                           "coin coin.png\n";

static pid_t open_flash(void) {
    save_square("game/flash/0.png", 40, RED);
    save_square("game/flash/1.png", 40, GREEN);
    save_square("game/flash/2.png", 40, BLUE);
    save_square("game/coin.png", 20, 0xffff00);
    write_text("game/sprites.txt", list);
    pid_t process = open_window("acc play game");
    AWAIT(patch_of(RED).count > 0);
    click(100, FIRST_ROW_Y);
    await_title("game: flash - ");
    return process;
}

static uint32_t shown_color(void) {
    return pixel_at(CENTRE_X, CENTRE_Y + 10);
}

START_TEST(a_sequence_plays_with_its_durations_and_marks) {
    pid_t process = open_flash();
    AWAIT(shown_color() == BLUE);
    AWAIT(shown_color() == RED);
    act("key l Home");
    AWAIT(shown_color() == BACKGROUND && patch_of(MARK_COLOR).count == 0);
    act("key l Right");
    await_title("flash, frame 6 ");
    AWAIT(shown_color() == GREEN && pixel_at(CENTRE_X, CENTRE_Y - 10 * ZOOM + 1) == MARK_COLOR);
    act("key Left Left");
    await_title("flash, frame 12 ");
    act("key End");
    await_title("flash, frame 17 ");

    /* The list leaves out flash_0 to flash_2, until they are searched for. */
    act("key Down");
    await_title("game: coin");
    act("key slash underscore 2 Return");
    await_title("game: flash_2");
    act("key Escape Escape");
    await_title("game: atlas");
    close_window(process);
}
END_TEST

/* Whether all three frames show in the pane. */
static bool page_is_whole(void) {
    enum { PANE_LEFT = 860, PANE_RIGHT = 1200, STEP = 16 };
    uint32_t seen = 0;
    for (int y = VIEWPORT_TOP; y < VIEWPORT_BOTTOM; y += STEP)
        for (int x = PANE_LEFT; x < PANE_RIGHT; x += STEP) {
            uint32_t color = pixel_at(x, y);
            seen |= color == RED || color == GREEN || color == BLUE ? color : 0;
        }
    return seen == (RED | GREEN | BLUE);
}

START_TEST(the_page_beside_a_sequence_is_fitted_and_f_fits_it_again) {
    save_square("game/flash/0.png", 700, RED);
    save_square("game/flash/1.png", 700, GREEN);
    save_square("game/flash/2.png", 700, BLUE);
    write_text("game/sprites.txt", "flash flash/\n");
    pid_t process = open_window("acc play game");
    AWAIT(patch_of(RED).count > 0);
    click(100, FIRST_ROW_Y);
    await_title("game: flash - ");
    AWAIT(page_is_whole());
    drag(1150, CENTRE_Y, 100, CENTRE_Y);
    AWAIT(!page_is_whole());
    act("key f");
    AWAIT(page_is_whole());
    close_window(process);
}
END_TEST

START_TEST(a_sequence_goes_on_through_saves_and_comes_back_after_a_slip) {
    pid_t process = open_flash();
    act("key Home Right");
    AWAIT(shown_color() == GREEN);
    save_square("game/flash/1.png", 40, 0x00ffff);
    AWAIT(shown_color() == 0x00ffff);
    save_text("game/sprites.txt", "flsh flash/\n");
    await_title("game: atlas");
    save_text("game/sprites.txt", format_text("first coin.png\n%s", list));
    await_title("flash, frame 6 ");
    AWAIT(shown_color() == 0x00ffff);
    close_window(process);
}
END_TEST

START_TEST(a_sequence_is_exported_as_a_script_that_plays_it_would_be) {
    pid_t process = open_flash();
    act("key e");
    AWAIT(file_exists("flash-1.gif"));
    close_window(process);
    write_text("game/obj.txt", "on Flash { play flash 0 0 }\n");
    run_ok("acc render game -o script.gif && cmp script.gif flash-1.gif");
}
END_TEST

void add_tests(TCase *tests) {
    if (!have_screen())
        return;
    quieten_libraries();
    tcase_add_test(tests, a_sequence_plays_with_its_durations_and_marks);
    tcase_add_test(tests, the_page_beside_a_sequence_is_fitted_and_f_fits_it_again);
    tcase_add_test(tests, a_sequence_goes_on_through_saves_and_comes_back_after_a_slip);
    tcase_add_test(tests, a_sequence_is_exported_as_a_script_that_plays_it_would_be);
}
