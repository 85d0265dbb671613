/* The insides of an app. */
#ifndef ACC_APP_APP_H
#define ACC_APP_APP_H

#include "runtime/app/input.h"

struct acc_app {
    acc_app_options options; /* with the defaults filled in */
    SDL_Window *window;

    const acc_painter *painter;
    void *surface;    /* the painter's `self` */
    acc_size pixels;  /* of the window, at the last reset */
    acc_size frame;   /* at the last reset */
    acc_app_art *art; /* a list of all that is loaded */
    uint32_t draw_calls;

    acc_controls controls;

    acc_state state, next_state;
    bool switching, quitting, lost;
    bool resting;
    double rest_seconds;
    SDL_sem *wakes;
};

/* The window's size in pixels now, and the frame that suits it. */
acc_size acc_window_pixels(const acc_app *app);
bool acc_window_reset(acc_app *app, acc_error *error);

/* Where the frame shows, in the window's pixels. */
SDL_Rect acc_window_place(const acc_app *app);

/* From the window's own units, in which SDL reports the cursor, to the frame. */
acc_point acc_window_to_frame(const acc_app *app, int x, int y);

#endif
