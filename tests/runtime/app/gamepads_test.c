/* Gamepads, as SDL's virtual joysticks, in an app with no window. */
#include "tests/support/support.h"

#include <SDL.h>
#include <acc_app.h>
#include <math.h>
#include <stdlib.h>

enum { FULL = SDL_JOYSTICK_AXIS_MAX };

static acc_app *app;

static void quit(acc_app *running, void *context) {
    (void)context;
    acc_app_quit(running);
}

/* Takes a turn, and gives a pad as that turn saw it. */
static acc_pad after_turn(uint32_t number) {
    ck_assert(acc_app_run(app, &(acc_state){.update = quit}, NULL));
    return acc_app_pad(app, number);
}

static void open_app(void) {
    setenv("SDL_VIDEODRIVER", "dummy", true);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", true);
    setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000", true); /* no real ones */
    app = acc_app_open(&(acc_app_options){.width = 8, .height = 8}, NULL);
    ck_assert(!after_turn(ACC_ANY_PAD).plugged.held);
    after_turn(0);
}

static void close_app(void) {
    acc_app_close(app);
    SDL_Quit();
}

static void tilt(SDL_Joystick *pad, SDL_GameControllerAxis axis, double part) {
    /* On the device, a trigger runs from one end of an axis to the other. */
    part = axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT ? 2 * part - 1 : part;
    ck_assert_int_eq(SDL_JoystickSetVirtualAxis(pad, axis, (int16_t)(part * FULL)), 0);
    SDL_JoystickUpdate();
}

static void press(SDL_Joystick *pad, SDL_GameControllerButton button, bool down) {
    ck_assert_int_eq(SDL_JoystickSetVirtualButton(pad, button, down), 0);
    SDL_JoystickUpdate();
}

static SDL_Joystick *plug_in(void) {
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    ck_assert_msg(pad, "%s", SDL_GetError());
    tilt(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0);
    tilt(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);
    return pad;
}

static SDL_Joystick *ready_pad(void) {
    SDL_Joystick *pad = plug_in();
    after_turn(0);
    return pad;
}

static void pull_out(SDL_Joystick *pad) {
    for (int device = 0; device < SDL_NumJoysticks(); device++)
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad))
            ck_assert_int_eq(SDL_JoystickDetachVirtual(device), 0);
    SDL_JoystickClose(pad);
}

static const char *words(acc_press state) {
    return format_text("%s%s%s", state.went_down ? "down " : "", state.went_up ? "up " : "",
                       state.held ? "held" : "free");
}

START_TEST(a_pad_keeps_its_number_and_a_new_one_takes_the_lowest_that_is_free) {
    SDL_Joystick *first = plug_in(), *second = plug_in();
    ck_assert_str_eq(words(after_turn(0).plugged), "down held");
    ck_assert_str_eq(words(after_turn(1).plugged), "held");
    pull_out(first);
    press(second, SDL_CONTROLLER_BUTTON_START, true);
    ck_assert_str_eq(words(after_turn(0).plugged), "up free");
    ck_assert(acc_app_pad(app, 1).buttons[ACC_PAD_START].held);
    ck_assert_str_eq(words(acc_app_pad(app, ACC_ANY_PAD).plugged), "held");
    plug_in();
    ck_assert_str_eq(words(after_turn(0).plugged), "down held");
    ck_assert_str_eq(words(acc_app_pad(app, 2).plugged), "free");
}

START_TEST(a_pad_too_many_waits_for_a_number) {
    SDL_Joystick *pads[ACC_MAX_PADS + 1];
    for (int i = 0; i <= ACC_MAX_PADS; i++)
        pads[i] = ready_pad();
    pull_out(pads[3]);
    after_turn(3);
    press(pads[ACC_MAX_PADS], SDL_CONTROLLER_BUTTON_A, true);
    ck_assert(after_turn(3).buttons[ACC_PAD_SOUTH].held);
    ck_assert(!acc_app_pad(app, ACC_ANY_PAD + 1).plugged.held &&
              !acc_app_pad(NULL, 0).plugged.held);
}

START_TEST(each_button_has_its_place_and_its_edges) {
    static const char *const names[] = {"a",
                                        "b",
                                        "x",
                                        "y",
                                        "back",
                                        "start",
                                        "leftshoulder",
                                        "rightshoulder",
                                        "leftstick",
                                        "rightstick",
                                        "dpleft",
                                        "dpright",
                                        "dpup",
                                        "dpdown"};
    SDL_Joystick *pad = ready_pad();
    for (int i = 0; i <= ACC_PAD_DPAD_DOWN; i++) {
        press(pad, SDL_GameControllerGetButtonFromString(names[i]), true);
        acc_pad state = after_turn(0);
        for (int j = 0; j < ACC_PAD_BUTTON_COUNT; j++) {
            bool same_way = i >= ACC_PAD_DPAD_LEFT && j - ACC_PAD_LEFT == i - ACC_PAD_DPAD_LEFT;
            ck_assert_str_eq(words(state.buttons[j]), j == i || same_way ? "down held" : "free");
        }
        ck_assert_str_eq(words(after_turn(0).buttons[i]), "held");
        press(pad, SDL_GameControllerGetButtonFromString(names[i]), false);
        ck_assert_str_eq(words(after_turn(0).buttons[i]), "up free");
    }
}

START_TEST(no_tap_or_flick_between_two_turns_is_lost) {
    SDL_Joystick *pad = ready_pad();
    for (int i = 1; i <= 4; i++)
        _i ? tilt(pad, SDL_CONTROLLER_AXIS_LEFTY, i % 2)
           : press(pad, SDL_CONTROLLER_BUTTON_A, i % 2);
    int button = _i ? ACC_PAD_DOWN : ACC_PAD_SOUTH;
    ck_assert_str_eq(words(after_turn(0).buttons[button]), "down up free");
    ck_assert_str_eq(words(after_turn(ACC_ANY_PAD).buttons[button]), "down up free");
    ck_assert_str_eq(words(after_turn(0).buttons[button]), "free");
}

START_TEST(a_stick_has_a_round_dead_zone_and_stays_in_its_circle) {
    static const double cases[][4] = {{0.17, -0.17, 0, 0},
                                      {0.625, 0, 0.5, 0},
                                      {-0.6, 0.8, -0.6, 0.8},
                                      {0.3, 0.4, 0.2, 0.2667},
                                      {1, 1, 0.7071, 0.7071}};
    SDL_Joystick *pad = ready_pad();
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        tilt(pad, _i ? SDL_CONTROLLER_AXIS_RIGHTX : SDL_CONTROLLER_AXIS_LEFTX, cases[i][0]);
        tilt(pad, _i ? SDL_CONTROLLER_AXIS_RIGHTY : SDL_CONTROLLER_AXIS_LEFTY, cases[i][1]);
        acc_pad state = after_turn(ACC_ANY_PAD);
        acc_point stick = _i ? state.right_stick : state.left_stick;
        ck_assert_double_le(hypot(stick.x - cases[i][2], stick.y - cases[i][3]), i ? 0.001 : 0);
    }
}

START_TEST(a_trigger_that_wavers_is_pressed_once) {
    static const struct {
        double part, value;
        const char *button;
    } steps[] = {{0.1, 0, "free"},    {0.56, 0.5, "down held"}, {0.45, 0.375, "held"},
                 {0.56, 0.5, "held"}, {1, 1, "held"},           {0.23, 0.125, "up free"}};
    SDL_Joystick *pad = ready_pad();
    for (size_t i = 0; i < SDL_arraysize(steps); i++) {
        tilt(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, steps[i].part);
        acc_pad state = after_turn(0);
        ck_assert_str_eq(words(state.buttons[ACC_PAD_RIGHT_TRIGGER]), steps[i].button);
        ck_assert_double_eq_tol(state.right_trigger, steps[i].value, 0.001);
        ck_assert_float_eq(state.left_trigger, 0);
    }
}

START_TEST(pulling_a_pad_out_lets_go_of_all_that_no_other_holds) {
    SDL_Joystick *first = ready_pad(), *second = ready_pad();
    press(first, SDL_CONTROLLER_BUTTON_A, true);
    press(second, SDL_CONTROLLER_BUTTON_A, true);
    tilt(first, SDL_CONTROLLER_AXIS_LEFTX, -1);
    ck_assert_str_eq(words(after_turn(ACC_ANY_PAD).buttons[ACC_PAD_LEFT]), "down held");
    pull_out(first);
    acc_pad any = after_turn(ACC_ANY_PAD);
    ck_assert_str_eq(words(any.buttons[ACC_PAD_LEFT]), "up free");
    ck_assert_str_eq(words(any.buttons[ACC_PAD_SOUTH]), "held");
    ck_assert_float_eq(any.left_stick.x, 0);
    ck_assert_str_eq(words(acc_app_pad(app, 0).buttons[ACC_PAD_SOUTH]), "up free");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_app, close_app);
    tcase_add_test(tests, a_pad_keeps_its_number_and_a_new_one_takes_the_lowest_that_is_free);
    tcase_add_test(tests, a_pad_too_many_waits_for_a_number);
    tcase_add_test(tests, each_button_has_its_place_and_its_edges);
    tcase_add_loop_test(tests, no_tap_or_flick_between_two_turns_is_lost, 0, 2);
    tcase_add_loop_test(tests, a_stick_has_a_round_dead_zone_and_stays_in_its_circle, 0, 2);
    tcase_add_test(tests, a_trigger_that_wavers_is_pressed_once);
    tcase_add_test(tests, pulling_a_pad_out_lets_go_of_all_that_no_other_holds);
}
