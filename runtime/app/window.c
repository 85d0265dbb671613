/* Opening and closing an app, and the size and title of its window. */
#include "runtime/app/app.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_WIDTH = 800, DEFAULT_HEIGHT = 600, ORDINARY_DPI = 96, ORDINARY_RATE = 60 };

static bool is_set(const char *variable) {
    const char *value = SDL_getenv(variable);
    return value && *value;
}

static bool is_driver(const char *name) {
    return strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

static bool start_video(void) {
    bool asked = is_set("SDL_VIDEODRIVER");
#if !defined _WIN32 && !defined __APPLE__
    /* SDL would go on to try the console, which is not what a remote shell wants. */
    if (!asked && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY"))
        return false;
#endif
    /* The environment overrides these. They are spelt out because older SDL headers lack some. */
    SDL_SetHint("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
    SDL_SetHint("SDL_IME_SHOW_UI", "1"); /* the system's own list of candidates */
    SDL_SetHint("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
    SDL_SetHint("SDL_VIDEO_ALLOW_SCREENSAVER", "1");
    SDL_SetHint("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
    SDL_SetMainReady();
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return false;
    if (asked || !(is_driver("offscreen") || is_driver("dummy") || is_driver("evdev")))
        return true;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return false;
}

bool acc_app_has_display(void) {
    bool started = start_video();
    if (started)
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return started;
}

/* How much a window must grow to look its usual size. Wayland and macOS do this themselves, by
 * giving a window more pixels than its size says. */
static float display_scale(int display) {
    float dpi = ORDINARY_DPI, scale = 1;
    SDL_GetDisplayDPI(display, NULL, &dpi, NULL);
    if (is_set("ACC_SCALE"))
        scale = (float)SDL_atof(SDL_getenv("ACC_SCALE"));
    else if (is_driver("windows"))
        scale = dpi / ORDINARY_DPI;
    else if (is_driver("x11")) /* This is the physical density, so round it down to halves. */
        scale = floorf(2 * dpi / ORDINARY_DPI) / 2;
    return fminf(fmaxf(scale, 1), 4);
}

static double imagined_rate(void) {
    return is_set("ACC_DISPLAY_RATE")
               ? fmin(fmax(SDL_atof(SDL_getenv("ACC_DISPLAY_RATE")), 10), 1000)
               : 0;
}

double acc_window_refresh_rate(const acc_app *app) {
    if (app->imagined_rate)
        return app->imagined_rate;
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(app->window), &mode);
    return mode.refresh_rate > 1 ? mode.refresh_rate : ORDINARY_RATE; /* 0 and 1 mean unknown */
}

/* Gives the window the size that was asked for, or the largest that fits the desktop with its
 * title bar and borders. A fixed frame keeps its proportions. */
static void fit_to_desktop(const acc_app *app) {
    const acc_app_options *options = &app->options;
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) != 0)
        room = (SDL_Rect){0, 0, ACC_MAX_FRAME_SIDE, ACC_MAX_FRAME_SIDE};
    int top = 0, left = 0, bottom = 0, right = 0;
    SDL_GetWindowBordersSize(app->window, &top, &left, &bottom, &right);
    room = (SDL_Rect){room.x + left, room.y + top, room.w - left - right, room.h - top - bottom};

    double scale = display_scale(0);
    double across = fmin(scale, (double)room.w / options->width);
    double down = fmin(scale, (double)room.h / options->height);
    if (options->fixed_size)
        across = down = fmin(across, down);
    SDL_Rect fitted = {.w = (int)fmax(round(options->width * across), 1),
                       .h = (int)fmax(round(options->height * down), 1)};
    SDL_SetWindowMinimumSize(app->window, (int)fmax(1, fmin(options->min_width * scale, fitted.w)),
                             (int)fmax(1, fmin(options->min_height * scale, fitted.h)));

    SDL_Rect now, visible;
    SDL_GetWindowPosition(app->window, &now.x, &now.y);
    SDL_GetWindowSize(app->window, &now.w, &now.h);
    if (now.w == fitted.w && now.h == fitted.h && SDL_IntersectRect(&now, &room, &visible) &&
        SDL_RectEquals(&visible, &now))
        return;
    SDL_SetWindowSize(app->window, fitted.w, fitted.h);
    SDL_SetWindowPosition(app->window, room.x + (room.w - fitted.w) / 2,
                          room.y + (room.h - fitted.h) / 2);
}

bool acc_window_create(acc_app *app, uint32_t flags, acc_error *error) {
    const acc_app_options *options = &app->options;
    flags |= SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN;
    app->window =
        SDL_CreateWindow(options->title ? options->title : "", SDL_WINDOWPOS_CENTERED,
                         SDL_WINDOWPOS_CENTERED, (int)options->width, (int)options->height, flags);
    if (!app->window)
        return acc_render_fail(error, "cannot open a window%s: %s",
                               flags & SDL_WINDOW_OPENGL ? " for OpenGL" : "", SDL_GetError());
    fit_to_desktop(app);
    return true;
}

static bool open_window(acc_app *app, acc_error *error) {
    if (!acc_frame_open(app, error))
        return false;
    SDL_ShowWindow(app->window);
    if (is_driver("x11")) {
        SDL_PumpEvents(); /* A window manager tells the size of its borders only now. */
        fit_to_desktop(app);
    }
    return acc_frame_reset(app, error) || acc_frame_may_recover(app);
}

acc_app *acc_app_open(const acc_app_options *options, acc_error *error) {
    static const acc_app_options defaults = {0};
    options = options ? options : &defaults;
    if (options->width > ACC_MAX_FRAME_SIDE || options->height > ACC_MAX_FRAME_SIDE) {
        acc_render_fail(error, "a window is at most 16,384 pixels a side");
        return NULL;
    }
    if (!start_video()) {
        acc_render_fail(error, "there is no display to open a window on");
        return NULL;
    }
    acc_app *app = calloc(1, sizeof *app);
    if (!app || !(app->wakes = SDL_CreateSemaphore(0))) {
        acc_render_fail(error, "out of memory");
        free(app);
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        return NULL;
    }
    app->options = *options;
    app->options.width = options->width ? options->width : DEFAULT_WIDTH;
    app->options.height = options->height ? options->height : DEFAULT_HEIGHT;
    app->controls.cursor = ACC_CURSOR_AWAY;
    app->imagined_rate = options->display_rate ? imagined_rate() : 0;
    if (!open_window(app, error)) {
        acc_app_close(app);
        return NULL;
    }
    acc_app_set_full_screen(app, options->full_screen);
    return app;
}

void acc_app_close(acc_app *app) {
    if (!app)
        return;
    while (app->art)
        acc_app_drop(app, app->art);
    acc_gamepads_close(&app->gamepads);
    acc_frame_close(app);
    SDL_DestroySemaphore(app->wakes);
    acc_input_forget_events(&app->controls);
    SDL_free(app->controls.clipboard);
    free(app);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

acc_app_info acc_app_inspect(const acc_app *app) {
    if (!app)
        return (acc_app_info){0};
    return (acc_app_info){
        .width = (uint32_t)app->frame.width,
        .height = (uint32_t)app->frame.height,
        .density =
            acc_window_pixels_per_unit(app) * display_scale(SDL_GetWindowDisplayIndex(app->window)),
        .backend = app->backend,
        .full_screen = SDL_GetWindowFlags(app->window) & SDL_WINDOW_FULLSCREEN,
        .draw_calls = app->draw_calls,
    };
}

void acc_app_set_title(acc_app *app, const char *title) {
    if (app)
        SDL_SetWindowTitle(app->window, title ? title : "");
}

void acc_app_set_full_screen(acc_app *app, bool full_screen) {
    if (app)
        SDL_SetWindowFullscreen(app->window, full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}
