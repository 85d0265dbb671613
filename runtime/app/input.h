/* The keyboard and mouse, as one turn sees them. */
#ifndef ACC_APP_INPUT_H
#define ACC_APP_INPUT_H

#include <SDL.h>
#include <acc_app.h>

typedef struct acc_input_event {
    enum { ACC_KEY_EVENT, ACC_TEXT_EVENT, ACC_COMPOSE_EVENT, ACC_MOUSE_EVENT, ACC_DROP_EVENT } kind;
    union {
        acc_key_event key;
        char text[SDL_TEXTINPUTEVENT_TEXT_SIZE];
        acc_mouse_event mouse;
        char *path; /* from SDL */
    };
} acc_input_event;

enum { ACC_EVENTS_PER_TURN = 128 };

typedef struct acc_controls {
    acc_press keys[ACC_KEY_COUNT], buttons[ACC_BUTTON_COUNT];
    /* For each scancode, the key that it gave when it went down, or 0 while it is up. Two may give
     * the same key, and the layout may change while one is held. */
    uint8_t held_keys[SDL_NUM_SCANCODES];
    uint32_t modifiers;
    acc_point cursor;
    char composition[SDL_TEXTINPUTEVENT_TEXT_SIZE]; /* the input method's latest, or "" */
    /* The caret has left it. Some input methods then hand it over as typed, when it no longer has
     * a place to go. */
    bool composition_ended;
    char *clipboard; /* as last read; from SDL */
    acc_input_event events[ACC_EVENTS_PER_TURN];
    uint32_t event_count;
} acc_controls;

/* Where the cursor is before it enters the window, and after it leaves. */
#define ACC_CURSOR_AWAY ((acc_point){-1, -1})

static inline void acc_set_held(acc_press *press, bool held) {
    press->went_down |= held && !press->held;
    press->went_up |= !held && press->held;
    press->held = held;
}

static inline void acc_forget_edges(acc_press *presses, size_t count) {
    for (size_t i = 0; i < count; i++)
        presses[i] = (acc_press){.held = presses[i].held};
}

/* Takes this turn's share of SDL's events. Returns whether there were any. */
bool acc_input_read(acc_app *app);

/* Frees this turn's events. */
void acc_input_forget_events(acc_controls *controls);

/* Hands this turn's events to the state. */
void acc_input_deliver(acc_app *app);

#endif
