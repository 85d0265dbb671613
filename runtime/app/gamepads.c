/* SDL's controller events to numbered gamepads, with dead zones and edges. */
#include "runtime/app/app.h"

#include <math.h>

/* As parts of the whole travel. A worn stick rests up to a quarter of it off its centre. */
#define STICK_DEAD_ZONE 0.25F
#define TRIGGER_DEAD_ZONE 0.12F

/* The gap between these keeps a finger that rests near either from pressing again and again. */
#define PRESS_AT 0.5F
#define RELEASE_AT (1.0F / 3)

static const SDL_GameControllerButton plain_buttons[] = {
    [ACC_PAD_SOUTH] = SDL_CONTROLLER_BUTTON_A,
    [ACC_PAD_EAST] = SDL_CONTROLLER_BUTTON_B,
    [ACC_PAD_WEST] = SDL_CONTROLLER_BUTTON_X,
    [ACC_PAD_NORTH] = SDL_CONTROLLER_BUTTON_Y,
    [ACC_PAD_BACK] = SDL_CONTROLLER_BUTTON_BACK,
    [ACC_PAD_START] = SDL_CONTROLLER_BUTTON_START,
    [ACC_PAD_LEFT_SHOULDER] = SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
    [ACC_PAD_RIGHT_SHOULDER] = SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
    [ACC_PAD_LEFT_STICK] = SDL_CONTROLLER_BUTTON_LEFTSTICK,
    [ACC_PAD_RIGHT_STICK] = SDL_CONTROLLER_BUTTON_RIGHTSTICK,
    [ACC_PAD_DPAD_LEFT] = SDL_CONTROLLER_BUTTON_DPAD_LEFT,
    [ACC_PAD_DPAD_RIGHT] = SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
    [ACC_PAD_DPAD_UP] = SDL_CONTROLLER_BUTTON_DPAD_UP,
    [ACC_PAD_DPAD_DOWN] = SDL_CONTROLLER_BUTTON_DPAD_DOWN,
};

/* ---- One gamepad ---- */

static float travel(const acc_gamepad *pad, SDL_GameControllerAxis axis) {
    return (float)pad->axes[axis] / SDL_JOYSTICK_AXIS_MAX;
}

static float past_dead_zone(float part, float dead_zone) {
    return fminf(fmaxf(part - dead_zone, 0) / (1 - dead_zone), 1);
}

static float length_of(acc_point stick) {
    return hypotf(stick.x, stick.y);
}

/* The dead zone is round, so the stick keeps its direction. */
static acc_point stick_at(float x, float y) {
    float length = hypotf(x, y), kept = past_dead_zone(length, STICK_DEAD_ZONE);
    return kept > 0 ? (acc_point){x / length * kept, y / length * kept} : (acc_point){0, 0};
}

static void push(acc_press *press, float part) {
    acc_set_held(press, part >= (press->held ? RELEASE_AT : PRESS_AT));
}

/* Brings the pad's state up to date with what SDL has said. */
static void derive_state(acc_gamepad *pad) {
    acc_pad *state = &pad->state;
    acc_set_held(&state->plugged, pad->controller);
    for (size_t i = 0; i < SDL_arraysize(plain_buttons); i++)
        acc_set_held(&state->buttons[i], pad->pressed[plain_buttons[i]]);

    float x = travel(pad, SDL_CONTROLLER_AXIS_LEFTX), y = travel(pad, SDL_CONTROLLER_AXIS_LEFTY);
    state->left_stick = stick_at(x, y);
    state->right_stick =
        stick_at(travel(pad, SDL_CONTROLLER_AXIS_RIGHTX), travel(pad, SDL_CONTROLLER_AXIS_RIGHTY));
    const float towards[] = {-x, x, -y, y};
    for (int i = 0; i < 4; i++)
        push(&state->buttons[ACC_PAD_LEFT + i],
             state->buttons[ACC_PAD_DPAD_LEFT + i].held ? 1 : towards[i]);

    float left = travel(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    float right = travel(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    state->left_trigger = past_dead_zone(left, TRIGGER_DEAD_ZONE);
    state->right_trigger = past_dead_zone(right, TRIGGER_DEAD_ZONE);
    push(&state->buttons[ACC_PAD_LEFT_TRIGGER], left);
    push(&state->buttons[ACC_PAD_RIGHT_TRIGGER], right);
}

static void take_movement(acc_gamepad *pad, const SDL_Event *event) {
    if (event->type != SDL_CONTROLLERAXISMOTION) {
        if (event->cbutton.button < SDL_CONTROLLER_BUTTON_MAX)
            pad->pressed[event->cbutton.button] = event->type == SDL_CONTROLLERBUTTONDOWN;
    } else if (event->caxis.axis < SDL_CONTROLLER_AXIS_MAX) {
        pad->axes[event->caxis.axis] = event->caxis.value;
    }
    derive_state(pad);
}

static void forget_edges(acc_pad *state) {
    acc_forget_edges(&state->plugged, 1);
    acc_forget_edges(state->buttons, ACC_PAD_BUTTON_COUNT);
}

/* ---- All of them ---- */

/* A button is held while it is on any pad. Of each stick and trigger, the furthest counts. */
static void derive_any(acc_gamepads *gamepads) {
    acc_pad all = {0}, *any = &gamepads->any;
    for (int i = 0; i < ACC_MAX_PADS; i++) {
        const acc_pad *pad = &gamepads->pads[i].state;
        all.plugged.held |= pad->plugged.held;
        for (int button = 0; button < ACC_PAD_BUTTON_COUNT; button++)
            all.buttons[button].held |= pad->buttons[button].held;
        if (length_of(pad->left_stick) > length_of(all.left_stick))
            all.left_stick = pad->left_stick;
        if (length_of(pad->right_stick) > length_of(all.right_stick))
            all.right_stick = pad->right_stick;
        all.left_trigger = fmaxf(all.left_trigger, pad->left_trigger);
        all.right_trigger = fmaxf(all.right_trigger, pad->right_trigger);
    }
    acc_set_held(&any->plugged, all.plugged.held);
    for (int button = 0; button < ACC_PAD_BUTTON_COUNT; button++)
        acc_set_held(&any->buttons[button], all.buttons[button].held);
    any->left_stick = all.left_stick;
    any->right_stick = all.right_stick;
    any->left_trigger = all.left_trigger;
    any->right_trigger = all.right_trigger;
}

/* The number of the pad, or -1. */
static int find(const acc_gamepads *gamepads, SDL_JoystickID id) {
    for (int i = 0; i < ACC_MAX_PADS; i++)
        if (gamepads->pads[i].controller && gamepads->pads[i].id == id)
            return i;
    return -1;
}

/* Gives each controller that has no number the lowest that is free. */
static void plug_in_new(acc_gamepads *gamepads) {
    int number = 0;
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
        while (number < ACC_MAX_PADS && gamepads->pads[number].controller)
            number++;
        if (number == ACC_MAX_PADS || find(gamepads, id) >= 0 || !SDL_IsGameController(device))
            continue;
        acc_gamepad *pad = &gamepads->pads[number];
        pad->controller = SDL_GameControllerOpen(device);
        pad->id = id;
        derive_state(pad);
    }
}

static void pull_out(acc_gamepad *pad) {
    SDL_GameControllerClose(pad->controller);
    *pad = (acc_gamepad){.state = pad->state};
    derive_state(pad);
}

/* The number of the pad whose button or axis the event is about, or -1. */
static int moved_by(const acc_gamepads *gamepads, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP)
        return find(gamepads, event->cbutton.which);
    return event->type == SDL_CONTROLLERAXISMOTION ? find(gamepads, event->caxis.which) : -1;
}

void acc_gamepads_take(acc_gamepads *gamepads, const SDL_Event *event) {
    int number = moved_by(gamepads, event);
    if (number >= 0) {
        take_movement(&gamepads->pads[number], event);
    } else if (gamepads->started && (event->type == SDL_CONTROLLERDEVICEADDED ||
                                     event->type == SDL_CONTROLLERDEVICEREMOVED)) {
        if (event->type == SDL_CONTROLLERDEVICEREMOVED &&
            (number = find(gamepads, event->cdevice.which)) >= 0)
            pull_out(&gamepads->pads[number]);
        plug_in_new(gamepads);
    } else {
        return;
    }
    derive_any(gamepads);
}

bool acc_gamepads_is_second_press(const acc_gamepads *gamepads, const SDL_Event *event) {
    int number = moved_by(gamepads, event);
    if (number < 0)
        return false;
    acc_gamepad trial = gamepads->pads[number];
    forget_edges(&trial.state);
    take_movement(&trial, event);
    for (int button = 0; button < ACC_PAD_BUTTON_COUNT; button++)
        if (trial.state.buttons[button].went_down &&
            gamepads->pads[number].state.buttons[button].went_down)
            return true;
    return false;
}

/* Looking for devices can take a tenth of a second, which a program with no use for them is spared.
 * If it fails, there are no gamepads. */
static void start(acc_gamepads *gamepads) {
    /* By default SDL names the buttons of a Nintendo pad by their letters, not their places. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    gamepads->started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    if (gamepads->started)
        plug_in_new(gamepads);
    derive_any(gamepads);
}

void acc_gamepads_begin_turn(acc_gamepads *gamepads) {
    for (int i = 0; i < ACC_MAX_PADS; i++)
        forget_edges(&gamepads->pads[i].state);
    forget_edges(&gamepads->any);
    if (gamepads->wanted && !gamepads->looked_for) {
        gamepads->looked_for = true;
        start(gamepads);
    }
}

void acc_gamepads_close(acc_gamepads *gamepads) {
    for (int i = 0; i < ACC_MAX_PADS; i++)
        if (gamepads->pads[i].controller)
            pull_out(&gamepads->pads[i]);
    if (gamepads->started)
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

acc_pad acc_app_pad(acc_app *app, uint32_t pad) {
    if (!app || pad > ACC_ANY_PAD)
        return (acc_pad){0};
    app->gamepads.wanted = true;
    return pad == ACC_ANY_PAD ? app->gamepads.any : app->gamepads.pads[pad].state;
}
