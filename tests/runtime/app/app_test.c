/* The window layer, through probe.c in a real window. Where wine.sh has set $ACC_RELEASE, the probe
 * is the Windows one, on Direct3D 9. */
#include "base/memory.h"
#include "tests/support/display.h"

#include <acc_app.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BACKGROUND = 0x000080,
    RED = 0xff0000,
    GREEN = 0x00ff00,
    YELLOW = 0xffff00,
    CYAN = 0x00ffff
};

static pid_t process;
static long window;
static size_t heard; /* bytes of the probe's output that expect has gone past */

static bool on_windows(void) {
    return getenv("ACC_RELEASE");
}

static const char *probe(void) {
    return on_windows() ? "wine \"$ACC_RELEASE/tests/probe.exe\""
                        : "\"$ACC_BUILD/tests/runtime/app/probe\"";
}

/* Waits until the probe prints this, after what was expected before. Gives the rest of the log. */
static const char *expect(const char *text) {
    const char *log, *found;
    for (double since = seconds_now();
         !(found = strstr((log = read_file("errors.log", NULL)) + heard, text));)
        pause_or_give_up(since, text, __LINE__);
    heard = (size_t)(found - log) + strlen(text);
    return found;
}

static bool shows(uint32_t color, int left, int top, int width, int height) {
    Patch patch = patch_of(color);
    return patch.count == width * height && patch.left == left && patch.top == top &&
           patch.width == width && patch.height == height;
}

/* The window ends up in the screen's corner, so that they have the same coordinates. */
static void open_probe(const char *words) {
    use_display();
    act("mousemove 1100 700");
    write_text("errors.log", "");
    heard = 0;
    process = start_process(format_text("%s %s >errors.log 2>&1", probe(), words));
    window = await_window("^probe$");
    AWAIT(patch_of(RED).count > 0);
    act(format_text("windowmove %ld 0 0", window));
    AWAIT(shows(RED, 10, 20, 30, 30));
}

static void close_probe(void) {
    act("key q");
    int status = status_of(process);
    ck_assert_msg(status == 0, "status %d: %s", status, run("tail -c 2000 errors.log").out);
}

static void resize(int width, int height) {
    act(format_text("windowsize %ld %d %d", window, width, height));
}

static const char *info(void) {
    act("key i");
    return expect("info size");
}

static long figure(const char *line, const char *name) {
    const char *found = strstr(line, format_text(" %s=", name));
    ck_assert_ptr_nonnull(found);
    return strtol(strchr(found, '=') + 1, NULL, 10);
}

static const char *run_unseen(const char *words) {
    return run_ok("SDL_VIDEODRIVER=dummy %s %s", probe(), words);
}

START_TEST(a_turn_keeps_its_order_and_a_switch_waits_for_its_end) {
    ck_assert_str_eq(run_unseen(_i ? "order display_rate" : "order"),
                     "enter first\nupdate first\nkey first\npaint first\nfinish first\n"
                     "leave first\nenter second\nupdate second\nkey second\npaint second\n"
                     "finish second\nleave second\n");
}

START_TEST(turns_never_come_faster_than_sixty_a_second) {
    ck_assert_int_ge(figure(run_unseen("brief"), "milliseconds"), 499);
}

START_TEST(slow_drawing_is_skipped_and_updates_go_on) {
    const char *line = run_unseen("brief slow");
    ck_assert_int_eq(figure(line, "draws") + figure(line, "skips"), 30);
    ck_assert_int_ge(figure(line, "draws"), 1);
    ck_assert_int_le(figure(line, "draws"), 7);
}

START_TEST(a_rest_ends_when_its_time_is_up) {
    ck_assert_int_eq(figure(run_unseen("brief rest nap"), "turns"), 31);
}

START_TEST(with_no_display_it_says_so) {
    Result result = run("env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER %s", probe());
    ck_assert_int_eq(result.status, 1);
    ck_assert_str_eq(result.out, "error: there is no display to open a window on\n");
    ck_assert_str_eq(result.err, "");
    assert_contains(run("DISPLAY=none WAYLAND_DISPLAY=none %s", probe()).out, "no display");
}

START_TEST(direct3d_is_refused_where_there_is_none) {
    assert_contains(run("SDL_VIDEODRIVER=dummy %s d3d9", probe()).out, "error: Direct3D 9 ");
}

START_TEST(another_thread_can_end_a_rest) {
    use_display();
    ck_assert_int_le(figure(run_ok("%s rest wake", probe()), "turns"), 10);
}

START_TEST(a_resting_app_takes_turns_only_for_events) {
    open_probe(_i ? "rest display_rate" : "rest");
    long before = figure(info(), "turns");
    usleep(500 * 1000);
    ck_assert_int_le(figure(info(), "turns") - before, 8);
    resize(400, 300);
    AWAIT(patch_of(BACKGROUND).width == 400);
    close_probe();
}

static void check_drawing(const char *words, const char *backend) {
    open_probe(words);
    AWAIT(shows(YELLOW, 200, 101, 50, 19) && shows(CYAN, 280, 150, 20, 10));
    act("key g");
    AWAIT(shows(GREEN, 120, 40, 10, 10) && shows(RED, 10, 20, 30, 30));
    assert_contains(info(), backend);
    act("key g");
    AWAIT(patch_of(GREEN).count == 0 && shows(RED, 10, 20, 30, 30));
    act("key c");
    expect("copy 320x200 ff0000ff beside 000080ff");
    close_probe();
}

START_TEST(art_comes_and_goes_and_is_drawn_with_views_and_clips) {
    check_drawing("", on_windows() ? "backend=d3d9 full_screen=0 calls=3" : "backend=soft");
}

START_TEST(the_software_back_end_draws_the_same) {
    check_drawing("soft", "backend=soft");
}

START_TEST(opengl_draws_the_same) {
    /* With too old an OpenGL, it turns to OpenGL ES. */
    if (_i)
        setenv("MESA_GL_VERSION_OVERRIDE", "2.1", true);
    check_drawing("gl", "backend=gl full_screen=0 calls=3");
}

START_TEST(opengl_is_the_default_only_on_a_real_gpu) {
    use_display();
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    assert_contains(run_ok("%s gpu wake", probe()), "backend=soft");
    setenv("force_gl_renderer", "A graphics card", true); /* Mesa then goes by that name. */
    assert_contains(run_ok("%s gpu wake", probe()), "backend=gl");
}

START_TEST(where_opengl_is_too_old_the_default_is_software_and_asking_for_it_fails) {
    setenv("MESA_GL_VERSION_OVERRIDE", "2.1", true);
    setenv("MESA_GLES_VERSION_OVERRIDE", "2.0", true);
    setenv("force_gl_renderer", "A graphics card", true);
    check_drawing("gpu", "backend=soft");
    assert_contains(run("%s gl", probe()).out,
                    "error: OpenGL 3.3 or OpenGL ES 3.0 is not available");
}

START_TEST(a_dropped_file_comes_as_an_event) {
    open_probe("rest");
    act("key d");
    expect("drop a b.png.");
    close_probe();
}

START_TEST(keys_have_edges_modifiers_repeats_and_text) {
    open_probe("");
    act("keydown a");
    expect("polled key 97 went_down held.\nkey 97 down modifiers=0\n");
    expect("text a\n");
    expect("key 97 repeat");
    act("keyup a");
    expect("polled key 97 went_up.\n");
    ck_assert_str_eq(run_ok("grep -c 'polled key 97' errors.log"), "2\n");
    act("key question ctrl+Left F5");
    expect("key 47 down modifiers=1\n");
    expect("text ?\n");
    expect(format_text("key %d down modifiers=2\n", ACC_KEY_LEFT));
    expect(format_text("key %d down modifiers=0\n", ACC_KEY_F1 + 4));
    act("key t");
    AWAIT(strcmp(title(), "probe 한글\n") == 0);
    close_probe();
}

START_TEST(no_press_between_two_turns_is_lost) {
    open_probe("");
    act("key s");
    expect("stalled");
    act("key x x y mousemove 50 60 click 1 mousemove 70 80 click 1");
    write_text("go", "");
    expect("polled key 120 went_down went_up.\n");
    expect("polled key 120 went_down went_up.\n");
    expect("key 121 down");
    expect("mouse down at=50,60 button=0");
    expect("polled button 0 went_down went_up.\n");
    expect("mouse down at=70,80 button=0");
    close_probe();
}

START_TEST(the_mouse_has_a_cursor_three_buttons_and_a_wheel) {
    open_probe("");
    act("mousemove 30 40");
    expect("mouse move at=30,40");
    for (int button = 0; button < ACC_BUTTON_COUNT; button++) {
        act(format_text("mousedown %d", button + 1));
        expect(format_text("polled button %d went_down held.\n", button));
        act(format_text("mouseup %d", button + 1));
        expect(format_text("mouse up at=30,40 button=%d", button));
    }
    act("click 4 keydown ctrl click 5 keyup ctrl");
    expect("mouse wheel at=30,40 button=0 wheel=1 modifiers=0");
    expect("mouse wheel at=30,40 button=0 wheel=-1 modifiers=2");
    assert_contains(info(), "cursor=30,40");
    close_probe();
}

START_TEST(the_frame_follows_a_resize_between_lost_and_reset) {
    open_probe(_i ? "gl" : "");
    resize(500, 310);
    expect("lost\nreset 500x310\n");
    AWAIT(patch_of(BACKGROUND).width == 500 && patch_of(BACKGROUND).height == 310);
    AWAIT(shows(RED, 10, 20, 30, 30));
    close_probe();
}

START_TEST(a_fixed_frame_is_stretched_between_bars) {
    open_probe(_i ? "fixed gl" : "fixed");
    resize(840, 400);
    AWAIT(patch_of(BACKGROUND).left == 100 && patch_of(BACKGROUND).width == 640);
    AWAIT(pixel_at(150, 70) == RED);
    act("mousemove 120 40");
    expect("mouse move at=10,20");
    assert_contains(info(), "size=320x200");
    close_probe();
}

START_TEST(pixel_art_is_stretched_by_a_whole_factor) {
    open_probe(_i ? "fixed pixel_art gl" : "fixed pixel_art");
    resize(800, 500);
    AWAIT(shows(RED, 80 + 20, 50 + 40, 60, 60));
    close_probe();
}

START_TEST(a_dense_display_gets_a_larger_window) {
    use_display();
    assert_contains(run_ok("ACC_SCALE=1.5 %s wake", probe()), "size=480x300 density=1.5 ");
}

START_TEST(the_first_window_fits_the_desktop_with_its_title_bar) {
    use_display();
    const char *line = strstr(run_ok("%s huge wake %s", probe(), _i ? "fixed" : ""), "margins");
    ck_assert_int_eq(figure(line, "top"), 0);
    ck_assert_int_eq(figure(line, "bottom"), 0);
    ck_assert_int_ge(MIN(figure(line, "left"), figure(line, "right")), 0);
    ck_assert_int_eq(figure(line, "width") == figure(line, "height"), _i);
    ck_assert_int_eq(figure(line, "title_bar") > 0, on_windows());
}

/* The tests from here on need Wine: it does what on Linux takes a window manager. */

START_TEST(it_goes_full_screen_and_back) {
    open_probe("");
    act("key F11");
    AWAIT(patch_of(BACKGROUND).width == SCREEN_WIDTH && shows(RED, 10, 20, 30, 30));
    await_window("^probe$");
    assert_contains(info(), "full_screen=1");
    act("key alt+Return");
    expect("reset 320x200");
    AWAIT(patch_of(BACKGROUND).width == 320 && patch_of(RED).count == 900);
    await_window("^probe$");
    close_probe();
}

START_TEST(while_minimised_it_updates_and_does_not_draw) {
    open_probe("");
    act("key m");
    expect("skipped 30 turns while minimised");
    await_window("^probe$");
    act("key g");
    AWAIT(patch_of(GREEN).count == 100 && patch_of(RED).count == 900);
    close_probe();
}

START_TEST(a_lost_device_stops_only_the_drawing) {
    open_probe("losable");
    act("key l");
    expect("lost\n");
    const char *before = info();
    act("key g");
    const char *after = info();
    ck_assert_int_gt(figure(after, "turns"), figure(before, "turns"));
    ck_assert_int_eq(figure(after, "draws"), figure(before, "draws"));
    ck_assert_ptr_null(strstr(before, "reset"));
    act("key l");
    expect("reset 320x200\n");
    AWAIT(shows(GREEN, 120, 40, 10, 10) && shows(RED, 10, 20, 30, 30));
    close_probe();
}

START_TEST(a_failed_reset_is_tried_again_and_art_may_be_loaded_meanwhile) {
    open_probe(_i ? "losable no_memory" : "losable");
    act("key f");
    expect("lost\n");
    act("key g f");
    expect("reset 320x200\n");
    AWAIT(shows(GREEN, 120, 40, 10, 10) && shows(RED, 10, 20, 30, 30));
    close_probe();
}

START_TEST(a_game_starts_although_its_first_resets_fail) {
    open_probe("losable no_memory bad_start");
    expect("lost\nreset 320x200\n");
    close_probe();
}

START_TEST(a_device_that_never_resets_ends_the_game_with_the_reason) {
    Result result = run("%s losable no_memory broken", probe());
    assert_contains(result.out, "error: Direct3D 9 cannot reset the device: out of video memory");
    ck_assert_int_eq(result.status, 1);
}

void add_tests(TCase *tests) {
    quieten_libraries();
    tcase_add_loop_test(tests, a_turn_keeps_its_order_and_a_switch_waits_for_its_end, 0, 2);
    tcase_add_test(tests, turns_never_come_faster_than_sixty_a_second);
    tcase_add_test(tests, slow_drawing_is_skipped_and_updates_go_on);
    tcase_add_test(tests, a_rest_ends_when_its_time_is_up);
    tcase_add_test(tests, direct3d_is_refused_where_there_is_none);
    if (!on_windows())
        tcase_add_test(tests, with_no_display_it_says_so);
    if (!have_display())
        return;
    tcase_add_test(tests, another_thread_can_end_a_rest);
    tcase_add_loop_test(tests, a_resting_app_takes_turns_only_for_events, 0, 2);
    tcase_add_test(tests, art_comes_and_goes_and_is_drawn_with_views_and_clips);
    tcase_add_test(tests, keys_have_edges_modifiers_repeats_and_text);
    tcase_add_test(tests, no_press_between_two_turns_is_lost);
    tcase_add_test(tests, the_mouse_has_a_cursor_three_buttons_and_a_wheel);
    tcase_add_test(tests, a_dropped_file_comes_as_an_event);
    tcase_add_loop_test(tests, the_frame_follows_a_resize_between_lost_and_reset, 0, 2);
    tcase_add_loop_test(tests, a_fixed_frame_is_stretched_between_bars, 0, 2);
    tcase_add_loop_test(tests, pixel_art_is_stretched_by_a_whole_factor, 0, 2);
    tcase_add_test(tests, a_dense_display_gets_a_larger_window);
    tcase_add_loop_test(tests, the_first_window_fits_the_desktop_with_its_title_bar, 0, 2);
    tcase_add_loop_test(tests, opengl_draws_the_same, 0, on_windows() ? 1 : 2);
    if (!on_windows()) {
        tcase_add_test(tests, opengl_is_the_default_only_on_a_real_gpu);
        tcase_add_test(tests,
                       where_opengl_is_too_old_the_default_is_software_and_asking_for_it_fails);
        return;
    }
    tcase_add_test(tests, the_software_back_end_draws_the_same);
    tcase_add_test(tests, it_goes_full_screen_and_back);
    tcase_add_test(tests, while_minimised_it_updates_and_does_not_draw);
    tcase_add_test(tests, a_lost_device_stops_only_the_drawing);
    tcase_add_loop_test(tests, a_failed_reset_is_tried_again_and_art_may_be_loaded_meanwhile, 0, 2);
    tcase_add_test(tests, a_game_starts_although_its_first_resets_fail);
    tcase_add_test(tests, a_device_that_never_resets_ends_the_game_with_the_reason);
}
