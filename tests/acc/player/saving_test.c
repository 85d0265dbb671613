/* Exports from the window, which are held to what `acc render` writes. */
#include "tests/acc/player/screen.h"

#include <stdlib.h>
#include <string.h>

enum { EXPORT_X = 330, FIRST_CHOICE_Y = 59, ZOOM_ROW_Y = 198 };

static const char script[] =
    "input size = 10\n"
    "on Grow { over 40 { rect 0 0 (size + frame) rand(5, 9) 0xffff0000 } }\n"
    "on Rest { over 5 { rect 0 0 size size 0xff00ff00 } }\n";

static void choose(int y) {
    click(EXPORT_X, TOOLBAR_Y);
    free(take_screenshot().pixels); /* by now the menu is drawn, and any export is over */
    click(EXPORT_X + 20, y);
}

static void assert_rendered(const char *file, const char *options) {
    AWAIT(file_exists(file));
    run_ok("acc render game %s -o render-%s && cmp %s render-%s", options, file, file, file);
}

START_TEST(each_choice_writes_what_render_does_for_the_run_and_replaces_nothing) {
    static const char run[] = "--seed 1 --set size=20 --at 11:Rest";
    write_text("Grow-1.gif", "mine");
    pid_t process = play(script, "--set size=20");
    act("key n Home shift+Right shift+1 e");
    assert_rendered("Grow-2.gif", run);
    ck_assert_str_eq(read_file("Grow-1.gif", NULL), "mine");
    choose(FIRST_CHOICE_Y + ROW_STEP);
    assert_rendered("Grow-1.webp", run);
    choose(FIRST_CHOICE_Y + 2 * ROW_STEP);
    assert_rendered("Grow-1.apng", run);
    choose(FIRST_CHOICE_Y + 3 * ROW_STEP);
    assert_rendered("Grow-1.png", format_text("%s --sheet", run));
    choose(ZOOM_ROW_Y);
    act("key Escape shift+g e");
    assert_rendered("Grow-2.png",
                    format_text("%s --sheet --scale 2 --background transparent", run));
    close_window(process);
}
END_TEST

START_TEST(an_export_has_the_loop_or_the_frame_and_lies_on_the_backdrop) {
    static const char form[] = "on Bar { over %d { rect 0 0 (frame + %d) 4 0xffff0000\n"
                               "rect 0 8 1 9 0xffff0000 } }\n";
    save_square("scene.png", 100, GREEN);
    pid_t process = play(format_text(form, 40, 1), "");
    act("key Home shift+Right less shift+Right greater e");
    AWAIT(file_exists("Bar-1.gif"));
    close_window(process);
    process = open_window("acc play game --backdrop scene.png");
    act("key Home shift+Right");
    choose(FIRST_CHOICE_Y + 4 * ROW_STEP);
    AWAIT(file_exists("Bar-1.png"));
    close_window(process);

    write_text("game/obj.txt", format_text(form, 11, 11));
    assert_rendered("Bar-1.gif", "");
    assert_rendered("Bar-1.png", "--frames 1 --background 0xff00ff00");
}
END_TEST

/* The long export would take minutes, so the save comes while it is at work. */
START_TEST(an_export_that_fails_or_is_cancelled_leaves_no_file) {
    static const char form[] = "on Blank { over 9 { } }\n"
                               "on Long { over 30000 { rect 0 0 rand(1, 2000) 2000 %s } }\n";
    pid_t process = play(format_text(form, "0xffff0000"), "");
    act("key e");
    AWAIT(shows_notice());
    free(take_screenshot().pixels);
    act("key Down Home e");
    AWAIT(shows_notice());
    save_text("game/obj.txt", format_text(form, "0xff00ff00"));
    AWAIT(patch_of(GREEN).count > 0);
    act("key Escape");
    close_window(process);
    ck_assert_str_eq(run_ok("ls -A | grep -i 'gif\\|^[.]acc' || true"), ".acc-exports\n");
    ck_assert_str_eq(run_ok("grep -i gif .acc-exports || true"), ""); /* it is the screenshot's */
}
END_TEST

START_TEST(an_export_is_finished_after_the_window_has_closed) {
    pid_t process = play(script, "");
    AWAIT(patch_of(RED).count > 0);
    act("key --delay 0 e ctrl+q");
    ck_assert_int_eq(status_of(process), 0);
    ck_assert(file_exists("Grow-1.gif"));
}
END_TEST

static const char *built_names(void) {
    Result result = run("acc build");
    ck_assert_int_eq(result.status, 0);
    ck_assert_str_eq(result.err, "");
    return read_file("build/assets.h", NULL);
}

START_TEST(what_the_player_saves_is_art_only_once_it_is_named_or_changed) {
    save_square("tile.png", 20, RED);
    write_text("sprites.txt", "all ./\n");
    write_text("obj.txt", "on Show { over 3 { draw all_tile frame 0 } }\n");
    const char *before = built_names();
    pid_t process = open_window("acc play");
    AWAIT(patch_of(RED).count > 0);
    act("key e");
    AWAIT(file_exists("Show-1.gif"));
    choose(FIRST_CHOICE_Y + 4 * ROW_STEP);
    AWAIT(file_exists("Show-1.png"));
    act("key s");
    AWAIT(file_exists("screenshot-1.png"));
    close_window(process);
    ck_assert_str_eq(built_names(), before);

    write_text("sprites.txt", "all ./\nnamed Show-1.png\n");
    assert_contains(built_names(), "named");
    run_ok("cat tile.png >screenshot-1.png");
    assert_contains(built_names(), "all_screenshot_1");
}
END_TEST

void add_tests(TCase *tests) {
    if (!have_screen())
        return;
    quieten_libraries();
    tcase_add_test(tests, each_choice_writes_what_render_does_for_the_run_and_replaces_nothing);
    tcase_add_test(tests, an_export_has_the_loop_or_the_frame_and_lies_on_the_backdrop);
    tcase_add_test(tests, an_export_that_fails_or_is_cancelled_leaves_no_file);
    tcase_add_test(tests, an_export_is_finished_after_the_window_has_closed);
    tcase_add_test(tests, what_the_player_saves_is_art_only_once_it_is_named_or_changed);
}
