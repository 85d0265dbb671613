/* The insides of an app. */
#ifndef ACC_APP_APP_H
#define ACC_APP_APP_H

#include "runtime/app/gamepads.h"
#include "runtime/app/input.h"
#include "runtime/app/pace.h"
#include "runtime/app/presenter.h"
#include "runtime/render/backend.h"
#include "runtime/render/error.h"

struct acc_app {
    acc_app_options options; /* with the defaults filled in */
    SDL_Window *window;

    acc_backend backend;
    const acc_backend_ops *ops;
    void *renderer;          /* the back end's `self` */
    acc_presenter presenter; /* unless the back end presents by itself */
    acc_size pixels;         /* of the window, at the last reset */
    acc_size frame;          /* at the last reset */
    acc_app_art *art;        /* a list of all that is loaded */
    uint32_t draw_calls;

    acc_controls controls;
    acc_gamepads gamepads;

    acc_pace pace;
    double imagined_rate; /* of the display, from $ACC_DISPLAY_RATE; or 0 */

    acc_state state, next_state;
    bool switching, quitting, lost;
    bool had_events; /* in this turn */
    bool resting;
    double rest_seconds;
    SDL_sem *wakes;
};

/* Makes the app's window, still hidden, with these of SDL's flags besides the usual. */
bool acc_window_create(acc_app *app, uint32_t flags, acc_error *error);

/* Opens a window and the back end that the options ask for. Close the frame either way. */
bool acc_frame_open(acc_app *app, acc_error *error);
void acc_frame_close(acc_app *app);

/* Resets the back end, with the frame that suits the window's size now. */
bool acc_frame_reset(acc_app *app, acc_error *error);
void acc_frame_present(acc_app *app);

/* After a failed reset: whether one may succeed later. */
static inline bool acc_frame_may_recover(const acc_app *app) {
    return app->ops->health(app->renderer) == ACC_LOST;
}

/* Whether showing a frame is meant to wait for the display's next refresh. */
bool acc_frame_has_vsync(const acc_app *app);

/* Refreshes a second, of the display that the window is on. */
double acc_window_refresh_rate(const acc_app *app);

acc_size acc_window_pixels(const acc_app *app);

/* More than 1 where the system gives a window more pixels than its size says. */
float acc_window_pixels_per_unit(const acc_app *app);

/* From the window's own units, in which SDL reports the cursor, to the frame. */
acc_point acc_window_to_frame(const acc_app *app, int x, int y);

/* The other way. The rectangle is first cut to the frame. */
SDL_Rect acc_frame_to_window(const acc_app *app, acc_rect rect);

#endif
