/* Opening the window, and fitting the frame to it. */
#include "runtime/app/app.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_WIDTH = 800, DEFAULT_HEIGHT = 600, LARGEST_SIDE = 16384, ORDINARY_DPI = 96 };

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
    else if (is_driver("x11")) /* It measures the glass, where Windows gives the user's setting. */
        scale = floorf(2 * dpi / ORDINARY_DPI) / 2;
    return fminf(fmaxf(scale, 1), 4);
}

static bool create_window(acc_app *app, acc_error *error) {
    const acc_app_options *options = &app->options;
    float scale = display_scale(0);
    float width = options->width * scale, height = options->height * scale;
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) == 0) {
        width = fminf(width, room.w);
        height = fminf(height, room.h);
    }
    uint32_t flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN;
    app->window = SDL_CreateWindow(options->title ? options->title : "", SDL_WINDOWPOS_CENTERED,
                                   SDL_WINDOWPOS_CENTERED, (int)width, (int)height, flags);
    if (!app->window) {
        snprintf(error->text, sizeof error->text, "cannot open a window: %s", SDL_GetError());
        return false;
    }
    SDL_SetWindowMinimumSize(app->window, (int)fmaxf(1, fminf(options->min_width * scale, width)),
                             (int)fmaxf(1, fminf(options->min_height * scale, height)));
    return true;
}

static bool open_painter(acc_app *app, acc_error *error) {
    static const acc_painter *const painters[] = {
#ifdef _WIN32
        &acc_d3d9_painter,
#endif
        &acc_soft_painter,
    };
    acc_backend wanted = app->options.backend;
    snprintf(error->text, sizeof error->text, "Direct3D 9 is only available on Windows");
    for (size_t i = 0; i < SDL_arraysize(painters) && !app->surface; i++) {
        app->painter = painters[i];
        if (wanted == ACC_BACKEND_DEFAULT || wanted == app->painter->backend)
            app->surface = app->painter->open(app->window, app->options.fixed_size, error);
    }
    return app->surface;
}

acc_app *acc_app_open(const acc_app_options *options, acc_error *error) {
    if (options->width > LARGEST_SIDE || options->height > LARGEST_SIDE) {
        snprintf(error->text, sizeof error->text, "a window is at most 16,384 pixels a side");
        return NULL;
    }
    if (!start_video()) {
        snprintf(error->text, sizeof error->text, "there is no display to open a window on");
        return NULL;
    }
    acc_app *app = calloc(1, sizeof *app);
    if (!app || !(app->wakes = SDL_CreateSemaphore(0))) {
        snprintf(error->text, sizeof error->text, "out of memory");
        free(app);
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        return NULL;
    }
    app->options = *options;
    app->options.width = options->width ? options->width : DEFAULT_WIDTH;
    app->options.height = options->height ? options->height : DEFAULT_HEIGHT;
    app->controls.cursor = ACC_CURSOR_AWAY;
    if (!create_window(app, error) || !open_painter(app, error) || !acc_window_reset(app, error)) {
        acc_app_close(app);
        return NULL;
    }
    SDL_ShowWindow(app->window);
    acc_app_set_full_screen(app, options->full_screen);
    return app;
}

void acc_app_close(acc_app *app) {
    if (!app)
        return;
    while (app->art)
        acc_app_drop(app, app->art);
    if (app->surface)
        app->painter->close(app->surface);
    if (app->window)
        SDL_DestroyWindow(app->window);
    SDL_DestroySemaphore(app->wakes);
    free(app);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

static acc_size at_least_one(acc_size size) {
    return (acc_size){SDL_max(size.width, 1), SDL_max(size.height, 1)};
}

acc_size acc_window_pixels(const acc_app *app) {
    return at_least_one(app->painter->window_pixels(app->surface));
}

bool acc_window_reset(acc_app *app, acc_error *error) {
    acc_size pixels = acc_window_pixels(app);
    acc_size fixed = {(int)app->options.width, (int)app->options.height};
    acc_size frame = app->options.fixed_size ? fixed : pixels;
    if (!app->painter->reset(app->surface, frame, error))
        return false;
    app->pixels = pixels;
    app->frame = frame;
    return true;
}

SDL_Rect acc_window_place(const acc_app *app) {
    acc_size pixels = app->pixels, frame = app->frame;
    double scale = fmin((double)pixels.width / frame.width, (double)pixels.height / frame.height);
    if (app->options.pixel_art && scale > 1)
        scale = floor(scale);
    acc_size shown = at_least_one(
        (acc_size){(int)lround(frame.width * scale), (int)lround(frame.height * scale)});
    return (SDL_Rect){(pixels.width - shown.width) / 2, (pixels.height - shown.height) / 2,
                      shown.width, shown.height};
}

static float pixels_per_unit(const acc_app *app) {
    int width;
    SDL_GetWindowSize(app->window, &width, NULL);
    return (float)acc_window_pixels(app).width / SDL_max(width, 1);
}

acc_point acc_window_to_frame(const acc_app *app, int x, int y) {
    SDL_Rect place = acc_window_place(app);
    float scale = pixels_per_unit(app);
    return (acc_point){(x * scale - place.x) * app->frame.width / place.w,
                       (y * scale - place.y) * app->frame.height / place.h};
}

acc_app_info acc_app_inspect(const acc_app *app) {
    return (acc_app_info){
        .width = (uint32_t)app->frame.width,
        .height = (uint32_t)app->frame.height,
        .density = pixels_per_unit(app) * display_scale(SDL_GetWindowDisplayIndex(app->window)),
        .backend = app->painter->backend,
        .full_screen = SDL_GetWindowFlags(app->window) & SDL_WINDOW_FULLSCREEN,
        .draw_calls = app->draw_calls,
    };
}

void acc_app_set_title(acc_app *app, const char *title) {
    SDL_SetWindowTitle(app->window, title);
}

void acc_app_set_full_screen(acc_app *app, bool full_screen) {
    SDL_SetWindowFullscreen(app->window, full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}
