/* The turns of the loop: their order, their pace, and the rests between them. */
#include "runtime/app/app.h"

#include <math.h>

static double now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static int milliseconds(double seconds) {
    return (int)fmin(ceil(seconds * 1000), INT32_MAX);
}

static void call(acc_app *app, void (*callback)(acc_app *, void *)) {
    if (callback)
        callback(app, app->state.context);
}

static void switch_state(acc_app *app) {
    acc_state next = app->next_state;
    app->switching = false;
    call(app, app->state.leave);
    app->state = next;
    /* While text input is on, an input method for Hangul or the like keeps keys from a game. */
    if (app->state.text)
        SDL_StartTextInput();
    else
        SDL_StopTextInput();
    call(app, app->state.enter);
}

static bool is_minimised(const acc_app *app) {
    return SDL_GetWindowFlags(app->window) & SDL_WINDOW_MINIMIZED;
}

/* Resets the device if it or the window asks for that. False if it will never work again. */
static bool reset_if_needed(acc_app *app, acc_error *error) {
    if (is_minimised(app))
        return true;
    acc_size pixels = acc_window_pixels(app);
    acc_health health = app->ops->health(app->renderer);
    if (!app->lost) {
        if (health == ACC_READY && pixels.width == app->pixels.width &&
            pixels.height == app->pixels.height)
            return true;
        app->lost = true;
        call(app, app->state.lost);
    }
    if (health == ACC_LOST)
        return true;
    if (!acc_frame_reset(app, error))
        return acc_frame_may_recover(app);
    app->lost = false;
    call(app, app->state.reset);
    return true;
}

static void draw_frame(acc_app *app) {
    acc_app_clip(app, NULL);
    call(app, app->state.draw);
    acc_frame_present(app);
}

/* Everything in a turn that comes before its drawing. False if the device will never work again. */
static bool begin_turn(acc_app *app, acc_error *error) {
    app->resting = false;
    if (app->switching)
        switch_state(app);
    app->had_events = acc_input_read(app);
    if (!reset_if_needed(app, error))
        return false;
    call(app, app->state.update);
    acc_input_deliver(app);
    return true;
}

static bool can_draw(const acc_app *app) {
    return !app->lost && !is_minimised(app);
}

static void end_turn(acc_app *app, bool behind) {
    if (!behind && can_draw(app))
        draw_frame(app);
    else
        call(app, app->state.skip);
    call(app, app->state.finish);
    if (app->had_events || behind || app->lost || app->switching)
        app->resting = false;
}

/* One round of the loop when it draws once in each turn. */
static bool take_turn(acc_app *app, acc_error *error) {
    if (!begin_turn(app, error))
        return false;
    end_turn(app, acc_pace_turn(&app->pace, now(), !app->resting));
    return true;
}

/* One round of the loop at the display's rate: the turns that are due, if any, and one frame. */
static bool take_refresh(acc_app *app, acc_error *error) {
    /* An imagined display waits for a slow machine, so each run shows the same frames. */
    double time = app->imagined_rate ? app->pace.due : now();
    uint32_t turns = acc_pace_refresh(&app->pace, time, acc_window_refresh_rate(app));
    if (turns == 0) {
        SDL_PumpEvents(); /* Otherwise a short tap on a gamepad could pass unseen. */
        if (can_draw(app))
            draw_frame(app);
    }
    for (; turns > 0 && !app->quitting; turns--) {
        if (!begin_turn(app, error))
            return false;
        if (app->resting) {
            acc_pace_settle(&app->pace);
            turns = 1;
        }
        end_turn(app, turns > 1);
    }
    return true;
}

static void rest(acc_app *app) {
    SDL_WaitEventTimeout(NULL, app->rest_seconds > 0 ? milliseconds(app->rest_seconds) : -1);
    app->pace.due = fmax(app->pace.due, now());
}

/* A wake ends the wait up to one turn early, and the following wait makes up for that, so the rate
 * stays the same. */
static void await_turn(const acc_app *app) {
    double seconds = app->pace.due - now();
    if (seconds > ACC_TURN_SECONDS)
        SDL_Delay(milliseconds(seconds - ACC_TURN_SECONDS));
    seconds = app->pace.due - now();
    if (seconds > 0)
        SDL_SemWaitTimeout(app->wakes, milliseconds(seconds));
}

/* With vsync the display does the waiting, and may be a little faster than it says. The loop then
 * sleeps only if it is well ahead, as when the window is hidden or the driver ignores vsync. */
static void await_refresh(const acc_app *app) {
    double lead = acc_frame_has_vsync(app) ? 0.5 / acc_window_refresh_rate(app) : 0;
    double seconds = app->pace.due - lead - now();
    if (seconds > 0)
        SDL_Delay(milliseconds(seconds));
}

bool acc_app_run(acc_app *app, const acc_state *first, acc_error *error) {
    if (!app || !first)
        return acc_render_fail(error, "the %s is NULL", app ? "first state" : "app");
    app->quitting = false;
    acc_app_switch(app, first);
    app->pace = acc_pace_from(now());
    bool each_refresh = app->options.display_rate, working;
    while ((working = (each_refresh ? take_refresh : take_turn)(app, error)) && !app->quitting) {
        if (app->resting)
            rest(app);
        (each_refresh ? await_refresh : await_turn)(app);
        while (SDL_SemTryWait(app->wakes) == 0)
            continue;
    }
    call(app, app->state.leave);
    app->state = (acc_state){0};
    return working;
}

float acc_app_fraction(const acc_app *app) {
    if (!app)
        return 0;
    return app->options.display_rate ? (float)app->pace.fraction : 1;
}

void acc_app_switch(acc_app *app, const acc_state *next) {
    if (!app || !next)
        return;
    app->next_state = *next;
    app->switching = true;
}

void acc_app_quit(acc_app *app) {
    if (app)
        app->quitting = true;
}

void acc_app_rest(acc_app *app, double seconds) {
    if (!app)
        return;
    app->resting = true;
    app->rest_seconds = seconds;
}

void acc_app_wake(acc_app *app) {
    if (!app)
        return;
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT}); /* ends a rest */
    SDL_SemPost(app->wakes);                            /* ends the wait for a turn */
}
