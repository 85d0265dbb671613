/* The gamepads, as one turn sees them. */
#ifndef ACC_APP_GAMEPADS_H
#define ACC_APP_GAMEPADS_H

#include <SDL.h>
#include <acc_app.h>

typedef struct acc_gamepad {
    SDL_GameController *controller; /* NULL while none has this number */
    SDL_JoystickID id;
    bool pressed[SDL_CONTROLLER_BUTTON_MAX]; /* as SDL last said */
    int16_t axes[SDL_CONTROLLER_AXIS_MAX];
    acc_pad state;
} acc_gamepad;

/* Zeros are no gamepads, and none looked for. */
typedef struct acc_gamepads {
    bool wanted, looked_for, started;
    acc_gamepad pads[ACC_MAX_PADS];
    acc_pad any;
} acc_gamepads;

void acc_gamepads_begin_turn(acc_gamepads *gamepads);
void acc_gamepads_close(acc_gamepads *gamepads);

/* Both take any event, and pass over those that are not a gamepad's. */
void acc_gamepads_take(acc_gamepads *gamepads, const SDL_Event *event);
bool acc_gamepads_is_second_press(const acc_gamepads *gamepads, const SDL_Event *event);

#endif
