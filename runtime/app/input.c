/* SDL's events to keys, buttons and the events of a turn. */
#include "runtime/app/app.h"

#include <string.h>

static const uint8_t keys_by_scancode[SDL_NUM_SCANCODES] = {
    [SDL_SCANCODE_LEFT] = ACC_KEY_LEFT,
    [SDL_SCANCODE_RIGHT] = ACC_KEY_RIGHT,
    [SDL_SCANCODE_UP] = ACC_KEY_UP,
    [SDL_SCANCODE_DOWN] = ACC_KEY_DOWN,
    [SDL_SCANCODE_HOME] = ACC_KEY_HOME,
    [SDL_SCANCODE_END] = ACC_KEY_END,
    [SDL_SCANCODE_PAGEUP] = ACC_KEY_PAGE_UP,
    [SDL_SCANCODE_PAGEDOWN] = ACC_KEY_PAGE_DOWN,
    [SDL_SCANCODE_INSERT] = ACC_KEY_INSERT,
    [SDL_SCANCODE_LSHIFT] = ACC_KEY_SHIFT,
    [SDL_SCANCODE_RSHIFT] = ACC_KEY_SHIFT,
    [SDL_SCANCODE_LCTRL] = ACC_KEY_CONTROL,
    [SDL_SCANCODE_RCTRL] = ACC_KEY_CONTROL,
    [SDL_SCANCODE_LALT] = ACC_KEY_ALT,
    [SDL_SCANCODE_RALT] = ACC_KEY_ALT,
    [SDL_SCANCODE_KP_ENTER] = ACC_KEY_ENTER,
    [SDL_SCANCODE_KP_PLUS] = '+',
    [SDL_SCANCODE_KP_MINUS] = '-',
    [SDL_SCANCODE_KP_MULTIPLY] = '*',
    [SDL_SCANCODE_KP_DIVIDE] = '/',
    [SDL_SCANCODE_KP_PERIOD] = '.',
    [SDL_SCANCODE_KP_0] = '0',
};

/* 0 for a key that has no name here. */
static uint8_t key_of(SDL_Keysym symbol) {
    if (symbol.sym > 0 && symbol.sym <= ACC_KEY_DELETE)
        return (uint8_t)symbol.sym;
    /* A key that types nothing is a scancode with a flag, which follows the user's remapping. */
    int scancode =
        symbol.sym & SDLK_SCANCODE_MASK ? symbol.sym & ~SDLK_SCANCODE_MASK : (int)symbol.scancode;
    if (scancode >= SDL_SCANCODE_A && scancode <= SDL_SCANCODE_Z)
        return 'a' + scancode - SDL_SCANCODE_A;
    if (scancode >= SDL_SCANCODE_KP_1 && scancode <= SDL_SCANCODE_KP_9)
        return '1' + scancode - SDL_SCANCODE_KP_1;
    if (scancode >= SDL_SCANCODE_F1 && scancode <= SDL_SCANCODE_F12)
        return ACC_KEY_F1 + scancode - SDL_SCANCODE_F1;
    return scancode < SDL_NUM_SCANCODES ? keys_by_scancode[scancode] : 0;
}

static uint32_t modifiers_of(SDL_Keysym symbol) {
    return (symbol.mod & KMOD_SHIFT ? ACC_SHIFT : 0) | (symbol.mod & KMOD_CTRL ? ACC_CONTROL : 0) |
           (symbol.mod & KMOD_ALT ? ACC_ALT : 0);
}

static void add_event(acc_controls *controls, acc_input_event event) {
    controls->events[controls->event_count++] = event;
}

static void take_key(acc_app *app, const SDL_KeyboardEvent *event) {
    acc_controls *controls = &app->controls;
    uint8_t *held_key = &controls->held_keys[event->keysym.scancode];
    bool down = event->state == SDL_PRESSED;
    uint8_t key = down && !event->repeat ? key_of(event->keysym) : *held_key;
    controls->modifiers = modifiers_of(event->keysym);
    if (!key)
        return;
    if (!*held_key &&
        (key == ACC_KEY_F1 + 10 || (key == ACC_KEY_ENTER && controls->modifiers == ACC_ALT))) {
        acc_app_set_full_screen(app, !acc_app_inspect(app).full_screen);
        return;
    }
    *held_key = down ? key : 0;
    acc_set_held(&controls->keys[key],
                 memchr(controls->held_keys, key, sizeof controls->held_keys));
    add_event(controls, (acc_input_event){.kind = ACC_KEY_EVENT,
                                          .key = {key, controls->modifiers, down, event->repeat}});
}

static void take_text(acc_controls *controls, const SDL_TextInputEvent *typed) {
    acc_input_event event = {.kind = ACC_TEXT_EVENT};
    memcpy(event.text, typed->text, sizeof event.text);
    if (!controls->composition_ended || strcmp(event.text, controls->composition) != 0)
        add_event(controls, event);
    controls->composition[0] = '\0';
    controls->composition_ended = false;
}

static void take_composition(acc_controls *controls, const SDL_TextEditingEvent *edited) {
    acc_input_event event = {.kind = ACC_COMPOSE_EVENT};
    SDL_utf8strlcpy(event.text, edited->text, sizeof event.text);
    if (event.text[0] || !controls->composition_ended) {
        memcpy(controls->composition, event.text, sizeof controls->composition);
        controls->composition_ended = false;
    }
    add_event(controls, event);
}

static void add_mouse_event(acc_controls *controls, acc_mouse_event event) {
    event.cursor = controls->cursor;
    event.modifiers = controls->modifiers;
    /* A mouse may report a thousand moves a second; only the last of a run matters. */
    if (event.action == ACC_MOUSE_MOVE && controls->event_count > 0) {
        const acc_input_event *last = &controls->events[controls->event_count - 1];
        if (last->kind == ACC_MOUSE_EVENT && last->mouse.action == ACC_MOUSE_MOVE)
            controls->event_count--;
    }
    add_event(controls, (acc_input_event){.kind = ACC_MOUSE_EVENT, .mouse = event});
}

static uint32_t button_of(const SDL_MouseButtonEvent *event) {
    return event->button - (uint32_t)SDL_BUTTON_LEFT;
}

static void take_button(acc_app *app, const SDL_MouseButtonEvent *event) {
    uint32_t button = button_of(event);
    if (button >= ACC_BUTTON_COUNT)
        return;
    bool down = event->state == SDL_PRESSED;
    acc_set_held(&app->controls.buttons[button], down);
    app->controls.cursor = acc_window_to_frame(app, event->x, event->y);
    add_mouse_event(&app->controls,
                    (acc_mouse_event){.action = down ? ACC_MOUSE_DOWN : ACC_MOUSE_UP,
                                      .button = button,
                                      .clicks = event->clicks});
}

static void take_cursor_exit(acc_controls *controls) {
    for (int button = 0; button < ACC_BUTTON_COUNT; button++)
        if (controls->buttons[button].held)
            return;
    controls->cursor = ACC_CURSOR_AWAY;
}

static void take(acc_app *app, const SDL_Event *event) {
    acc_controls *controls = &app->controls;
    switch (event->type) {
    case SDL_QUIT:
        acc_app_quit(app);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        take_key(app, &event->key);
        break;
    case SDL_TEXTINPUT:
        take_text(controls, &event->text);
        break;
    case SDL_TEXTEDITING:
        take_composition(controls, &event->edit);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        take_button(app, &event->button);
        break;
    case SDL_MOUSEMOTION:
        controls->cursor = acc_window_to_frame(app, event->motion.x, event->motion.y);
        add_mouse_event(controls, (acc_mouse_event){.action = ACC_MOUSE_MOVE});
        break;
    case SDL_MOUSEWHEEL:
        add_mouse_event(controls,
                        (acc_mouse_event){.action = ACC_MOUSE_WHEEL,
                                          .wheel = {event->wheel.preciseX, event->wheel.preciseY}});
        break;
    case SDL_DROPFILE:
        add_event(controls, (acc_input_event){.kind = ACC_DROP_EVENT, .path = event->drop.file});
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE)
            take_cursor_exit(controls);
        break;
    default:
        acc_gamepads_take(&app->gamepads, event);
        break;
    }
}

static bool is_second_press(const acc_app *app, const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN && !event->key.repeat)
        return acc_app_key(app, key_of(event->key.keysym)).went_down;
    if (event->type == SDL_MOUSEBUTTONDOWN)
        return acc_app_button(app, button_of(&event->button)).went_down;
    return acc_gamepads_is_second_press(&app->gamepads, event);
}

static bool next_event(SDL_Event *event, SDL_eventaction action) {
    return SDL_PeepEvents(event, 1, action, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1;
}

void acc_input_forget_events(acc_controls *controls) {
    for (uint32_t i = 0; i < controls->event_count; i++)
        if (controls->events[i].kind == ACC_DROP_EVENT)
            SDL_free(controls->events[i].path);
    controls->event_count = 0;
}

bool acc_input_read(acc_app *app) {
    acc_controls *controls = &app->controls;
    acc_forget_edges(controls->keys, ACC_KEY_COUNT);
    acc_forget_edges(controls->buttons, ACC_BUTTON_COUNT);
    acc_input_forget_events(controls);
    acc_gamepads_begin_turn(&app->gamepads);

    /* What this turn has no room for stays in SDL's queue. */
    bool any = false;
    SDL_PumpEvents();
    for (SDL_Event event; controls->event_count < ACC_EVENTS_PER_TURN &&
                          next_event(&event, SDL_PEEKEVENT) && !is_second_press(app, &event);) {
        next_event(&event, SDL_GETEVENT);
        take(app, &event);
        any = true;
    }
    return any;
}

void acc_input_deliver(acc_app *app) {
    const acc_state *state = &app->state;
    for (uint32_t i = 0; i < app->controls.event_count; i++) {
        const acc_input_event *event = &app->controls.events[i];
        if (event->kind == ACC_KEY_EVENT && state->key)
            state->key(app, state->context, &event->key);
        else if (event->kind == ACC_TEXT_EVENT && state->text)
            state->text(app, state->context, event->text);
        else if (event->kind == ACC_COMPOSE_EVENT && state->compose)
            state->compose(app, state->context, event->text);
        else if (event->kind == ACC_MOUSE_EVENT && state->mouse)
            state->mouse(app, state->context, &event->mouse);
        else if (event->kind == ACC_DROP_EVENT && state->drop)
            state->drop(app, state->context, event->path);
    }
}

acc_press acc_app_key(const acc_app *app, uint32_t key) {
    return app && key < ACC_KEY_COUNT ? app->controls.keys[key] : (acc_press){0};
}

acc_press acc_app_button(const acc_app *app, uint32_t button) {
    return app && button < ACC_BUTTON_COUNT ? app->controls.buttons[button] : (acc_press){0};
}

acc_point acc_app_cursor(const acc_app *app) {
    return app ? app->controls.cursor : ACC_CURSOR_AWAY;
}
