/* The player's controls, worked with real keys and a real mouse. */
#include "tests/acc/player/screen.h"

#include <stdlib.h>
#include <string.h>

static const char three_events[] = "var size = 10\n"
                                   "on Red {\n"
                                   "    size = 30\n"
                                   "    hold { rect 0 0 size size 0xffff0000 }\n"
                                   "}\n"
                                   "on Green { hold { rect 0 0 size size 0xff00ff00 } }\n"
                                   "on Grow { over 100 { rect 0 0 1..100 10 0xff0000ff } }\n";

static const char fountain[] =
    "var dx, dy\n"
    "on Fountain { over 100 { spawn Drop 0 0 dx=rand(-90, 90) dy=rand(-90, 90) } }\n"
    "on Drop {\n"
    "    over 21 { rect 0..dx 0..dy (4..dx + 4) (4..dy + 4) rgba(rand(0, 255), 0, 0, 255) }\n"
    "}\n";

/* Frees both. */
static bool same_viewport(acc_image a, acc_image b) {
    bool same = true;
    for (size_t y = VIEWPORT_TOP; y < VIEWPORT_BOTTOM; y++) {
        size_t offset = 4 * (y * SCREEN_WIDTH + VIEWPORT_LEFT);
        same &=
            memcmp(a.pixels + offset, b.pixels + offset, 4 * (VIEWPORT_RIGHT - VIEWPORT_LEFT)) == 0;
    }
    free(a.pixels);
    free(b.pixels);
    return same;
}

static int frame_in_title(void) {
    await_title(", frame ");
    return (int)strtol(strstr(title(), ", frame ") + strlen(", frame "), NULL, 10);
}

START_TEST(keys_and_clicks_start_events) {
    pid_t process = play(three_events, "");
    AWAIT(patch_of(RED).width == 30 * ZOOM);
    act("key Down");
    AWAIT(patch_of(GREEN).width == 10 * ZOOM && patch_of(RED).count == 0);
    click(100, FIRST_ROW_Y + 2 * ROW_STEP);
    await_title("game: Grow");
    AWAIT(patch_of(BLUE).count > 0);
    act("key 0");
    AWAIT(patch_of(RED).width == 30 * ZOOM);
    close_window(process);
}
END_TEST

/* There, = is Shift+0. */
START_TEST(a_sign_on_a_german_keyboard_does_not_also_fire_the_event_of_its_digit) {
    pid_t process = play(three_events, "--event Green");
    act("key Home");
    await_title("Green, frame 0");
    run_ok("setxkbmap de");
    act("key equal");
    AWAIT(patch_of(GREEN).width > 10 * ZOOM);
    act("key Right Right Right");
    await_title("Green, frame 3");
    AWAIT(patch_of(GREEN).count > 0 && patch_of(RED).count == 0);
    close_window(process);
}
END_TEST

START_TEST(going_to_the_end_before_the_first_build_stays_at_the_start) {
    pid_t process = play("oops\n", "");
    await_title("(error)");
    act("key End l");
    save_text("game/obj.txt", three_events);
    await_title("Red, frame 0");
    close_window(process);
}
END_TEST

START_TEST(a_fire_keeps_the_variables_and_its_place_on_the_timeline) {
    pid_t process = play(three_events, "");
    act("key Home Right Right shift+1");
    await_title("Red, frame 3");
    AWAIT(patch_of(GREEN).width == 30 * ZOOM);
    act("key Left");
    AWAIT(patch_of(RED).count > 0);
    act(format_text("mousemove 100 %d click 3", FIRST_ROW_Y + 2 * ROW_STEP));
    AWAIT(patch_of(BLUE).width == 1 * ZOOM);
    act("key End");
    await_title("Red, frame 102 ");
    close_window(process);
}
END_TEST

START_TEST(stepping_and_scrubbing_go_both_ways) {
    pid_t process = play(three_events, "--event Grow");
    act("key Home shift+Right Right");
    await_title("frame 11 ");
    AWAIT(patch_of(BLUE).width == 12 * ZOOM);
    drag(track_x(20, 100), TRACK_Y, track_x(79, 100), TRACK_Y);
    AWAIT(patch_of(BLUE).width == 80 * ZOOM);
    drag(track_x(79, 100), TRACK_Y, track_x(39, 100), 100);
    AWAIT(patch_of(BLUE).width == 40 * ZOOM);
    act("key End Right Left");
    await_title("frame 98 ");
    close_window(process);
}
END_TEST

START_TEST(an_animation_that_ends_plays_again) {
    pid_t process = play(three_events, "--event Grow");
    act("key End");
    AWAIT(patch_of(BLUE).width == 100 * ZOOM);
    act("key bracketleft bracketleft space");
    AWAIT(patch_of(BLUE).width < 50 * ZOOM);
    close_window(process);
}
END_TEST

START_TEST(the_timeline_holds_all_of_a_long_animation_and_grows_for_an_endless_one) {
    pid_t process = play("on Long { over 2000 { rect 0 0 9 9 0xffff0000 } }\n"
                         "on Endless { hold { rect 0 0 9 9 0xff00ff00 } }\n",
                         "");
    AWAIT((act("key End"), strstr(title(), "frame 1999 ")));
    act("key Down");
    await_title("Endless, frame 0 ");
    act("key End End");
    await_title("frame 1199 ");
    close_window(process);
}
END_TEST

START_TEST(playing_on_lengthens_a_quiet_endless_run_and_repeats_a_busy_one) {
    pid_t process =
        play("on Quiet { hold { rect 0 0 9 9 (frame < 600 ? 0xffff0000 : 0xff00ff00) } }\n"
             "on Busy {\n"
             "    repeat 2000 { spawn Idle 0 0 }\n"
             "    hold { rect 0 0 9 9 (frame < 300 ? 0xff0000ff : 0xffff0000) }\n"
             "}\n"
             "on Idle { hold { rect 20 0 21 1 0xffffffff } }\n",
             "");
    act("key End space");
    AWAIT(patch_of(GREEN).count > 0);
    act("key Down End");
    await_title("Busy, frame 599 ");
    act("key space");
    AWAIT(patch_of(BLUE).count > 0 && shows_notice());
    close_window(process);
}
END_TEST

START_TEST(scrubbing_to_a_frame_shows_what_playing_to_it_showed) {
    pid_t process = play(fountain, "--seed 5");
    int frame;
    do {
        act("key Home space sleep 0.4 key space");
        free(take_screenshot().pixels); /* by now the keys have been read */
        frame = frame_in_title();
    } while (frame < 5 || frame > 110);
    acc_image played = take_screenshot();
    act("key End");
    await_title("frame 120 ");
    drag(track_x(120, 121), TRACK_Y, track_x(frame, 121), TRACK_Y);
    await_title(format_text("frame %d ", frame));
    ck_assert(same_viewport(played, take_screenshot()));

    acc_image before = take_screenshot();
    act("key n");
    ck_assert(!same_viewport(before, take_screenshot()));
    close_window(process);
}
END_TEST

START_TEST(a_slider_sets_its_input_and_can_be_typed_past_or_widened) {
    pid_t process =
        play("input hp = 1\non Bar { hold { rect 0 0 (hp * 100) 9 0xffff0000 } }\n", "");
    AWAIT(patch_of(RED).width == 100 * ZOOM);
    drag(200, LAST_SLIDER_Y, 108, LAST_SLIDER_Y);
    AWAIT(patch_of(RED).width == 50 * ZOOM);
    click(190, LAST_SLIDER_Y - 22);
    act("key 1 period 2 9 BackSpace 5 Return");
    AWAIT(patch_of(RED).width == 125 * ZOOM);
    act("key r");
    AWAIT(patch_of(RED).width == 100 * ZOOM);
    act(format_text("mousemove 190 %d click 3", LAST_SLIDER_Y));
    click(14 + 188 * 12 / 100, LAST_SLIDER_Y);
    AWAIT(patch_of(RED).width == 120 * ZOOM);
    close_window(process);
}
END_TEST

START_TEST(a_colour_has_a_slider_for_each_channel) {
    pid_t process = play("input tint = 0xffff0000\non Bar { hold { rect 0 0 40 40 tint } }\n", "");
    AWAIT(patch_of(RED).count >= 80 * 80);
    drag(20, LAST_SLIDER_Y - 18, 400, LAST_SLIDER_Y);
    AWAIT(patch_of(RED | BLUE).count >= 80 * 80);
    close_window(process);
}
END_TEST

START_TEST(the_options_choose_the_run) {
    pid_t process = play("input width = 5\n"
                         "on Idle { end }\n"
                         "on Wait { hold { rect 0 0 60 9 0xffff0000 } }\n"
                         "on Go { hold { rect 0 0 width 9 0xff00ff00 } }\n",
                         "--event Wait --set width=44 --at 3:Go --background 0xff102030");
    act("key Home Right Right");
    await_title("Wait, frame 2 ");
    AWAIT(patch_of(RED).count > 0 && pixel_at(VIEWPORT_LEFT, VIEWPORT_TOP) == 0x102030);
    act("key Right");
    AWAIT(patch_of(GREEN).width == 44 * ZOOM);
    close_window(process);
}
END_TEST

START_TEST(one_of_hundreds_of_events_in_hangul_is_found_by_scrolling_or_by_name) {
    const char *script = "";
    for (int i = 0; i < 500; i++)
        script = format_text("%son 폭발%d { hold { rect 0 0 9 9 0xffff0000 } }\n", script, i);
    pid_t process = play(script, "");
    act(format_text("mousemove 100 %d click --repeat 4 --delay 1 5", FIRST_ROW_Y));
    free(take_screenshot().pixels);
    click(100, FIRST_ROW_Y);
    await_title("폭발12 ");
    act("key slash 4 3 7 Return");
    await_title("폭발437 ");
    act("key Escape Down");
    await_title("폭발438 ");
    close_window(process);
}
END_TEST

START_TEST(no_run_of_keys_clicks_and_saves_upsets_the_player) {
    static const char *const keys[] = {"space",     "Left",
                                       "Right",     "Home",
                                       "End",       "Up",
                                       "Down",      "Return",
                                       "slash",     "n",
                                       "r",         "plus",
                                       "minus",     "f",
                                       "b",         "Tab",
                                       "Escape",    "Escape",
                                       "2",         "shift+1",
                                       "l",         "d",
                                       "F1",        "g",
                                       "shift+0",   "bracketright",
                                       "BackSpace", "k",
                                       "shift+k",   "p",
                                       "less",      "greater",
                                       "x",         "u",
                                       "e"};
    const char *scripts[] = {three_events, fountain, "draw nothing\n", "",
                             "input a, b = 0xff00ff00\nemit x\ndraw (a - 1) 0 0 b\n"};
    save_square("game/coin.png", 8, GREEN);
    save_square("game/spin/0.png", 8, RED);
    save_square("game/spin/1.png", 9, BLUE);
    write_text("game/sprites.txt", "coin coin.png\nspin spin/\n");
    pid_t process = play(three_events, "");
    uint64_t state = 1;
    for (int round = 0; round < 10; round++) {
        const char *commands = "";
        for (int i = 0; i < 12; i++) {
            const char *key = keys[random_below(&state, sizeof keys / sizeof keys[0])];
            uint32_t x = random_below(&state, i % 2 ? 216 : SCREEN_WIDTH);
            uint32_t y = random_below(&state, SCREEN_HEIGHT), button = 1 + random_below(&state, 5);
            commands = format_text("%s key %s mousemove %u %u mousedown %u mousemove_relative 9 9 "
                                   "mouseup %u",
                                   commands, key, x, y, button, button);
        }
        save_text("game/obj.txt", scripts[round % 5]);
        act(commands);
    }
    close_window(process);
}
END_TEST

void add_tests(TCase *tests) {
    if (!have_screen())
        return;
    quieten_libraries();
    tcase_add_test(tests, keys_and_clicks_start_events);
    tcase_add_test(tests, going_to_the_end_before_the_first_build_stays_at_the_start);
    if (have_program("setxkbmap"))
        tcase_add_test(tests,
                       a_sign_on_a_german_keyboard_does_not_also_fire_the_event_of_its_digit);
    tcase_add_test(tests, a_fire_keeps_the_variables_and_its_place_on_the_timeline);
    tcase_add_test(tests, stepping_and_scrubbing_go_both_ways);
    tcase_add_test(tests, an_animation_that_ends_plays_again);
    tcase_add_test(tests, the_timeline_holds_all_of_a_long_animation_and_grows_for_an_endless_one);
    tcase_add_test(tests, playing_on_lengthens_a_quiet_endless_run_and_repeats_a_busy_one);
    tcase_add_test(tests, scrubbing_to_a_frame_shows_what_playing_to_it_showed);
    tcase_add_test(tests, a_slider_sets_its_input_and_can_be_typed_past_or_widened);
    tcase_add_test(tests, a_colour_has_a_slider_for_each_channel);
    tcase_add_test(tests, the_options_choose_the_run);
    tcase_add_test(tests, one_of_hundreds_of_events_in_hangul_is_found_by_scrolling_or_by_name);
    tcase_add_test(tests, no_run_of_keys_clicks_and_saves_upsets_the_player);
}
