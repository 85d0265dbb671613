/* The frame that a game draws on: choosing its back end, its size, and its place in the window. */
#include "runtime/app/app.h"
#include "runtime/app/gl_backend.h"

#include <math.h>

#ifdef _WIN32
#include <SDL_syswm.h>

static void *native_window(SDL_Window *window) {
    SDL_SysWMinfo system;
    SDL_VERSION(&system.version);
    return SDL_GetWindowWMInfo(window, &system) ? system.info.win.window : NULL;
}

static acc_size native_pixels(SDL_Window *window) {
    RECT client = {0};
    GetClientRect(native_window(window), &client);
    return (acc_size){client.right, client.bottom};
}
#else
static void *native_window(SDL_Window *window) {
    (void)window;
    return NULL;
}

static acc_size native_pixels(SDL_Window *window) {
    acc_size size;
    SDL_GetWindowSize(window, &size.width, &size.height);
    return size;
}
#endif

/* ---- The back end ---- */

/* A window is made for one kind of drawing, so each attempt has its own. */
static bool open_gl(acc_app *app, bool es, acc_error *error) {
    acc_gl_backend_ask_for(es);
    app->ops = &acc_gl_ops;
    if (acc_window_create(app, SDL_WINDOW_OPENGL, error))
        app->renderer = app->ops->open(app->window, error);
    SDL_GL_ResetAttributes(); /* SDL's renderer would take them for its own context. */
    return app->renderer;
}

static bool open_from_table(acc_app *app, acc_backend number, acc_error *error) {
    const acc_backend_row *row = acc_backend_at(number);
    if (!row)
        return acc_render_fail(error, "there is no back end with the number %d", (int)number);
    if (!row->ops)
        return acc_render_fail(error, "%s is only available on %s", row->title, row->needs);
    if (!acc_window_create(app, 0, error))
        return false;
    void *window = native_window(app->window);
    if (row->ops->present && !window)
        return acc_render_fail(error, "%s needs a real window", row->title);
    app->ops = row->ops;
    app->renderer = app->ops->open(window, error);
    return app->renderer &&
           (app->ops->present ||
            acc_presenter_open(&app->presenter, app->window, app->options.fixed_size, error));
}

static bool open_backend(acc_app *app, acc_backend number, acc_error *error) {
    acc_frame_close(app);
    app->backend = number;
    if (number != ACC_BACKEND_GL)
        return open_from_table(app, number, error);
    if (open_gl(app, false, error))
        return true;
    acc_frame_close(app);
    return open_gl(app, true, NULL);
}

bool acc_frame_open(acc_app *app, acc_error *error) {
    if (app->options.backend != ACC_BACKEND_DEFAULT)
        return open_backend(app, app->options.backend, error);
    return open_backend(app, ACC_BACKEND_D3D9, NULL) ||
           (acc_may_have_gpu() && open_backend(app, ACC_BACKEND_GL, NULL) &&
            !acc_gl_backend_is_emulated(app->renderer)) ||
           open_backend(app, ACC_BACKEND_SOFT, error);
}

void acc_frame_close(acc_app *app) {
    if (app->renderer)
        app->ops->close(app->renderer);
    acc_presenter_close(&app->presenter);
    if (app->window)
        SDL_DestroyWindow(app->window);
    app->renderer = app->window = NULL;
}

bool acc_app_find_backend(const char *name, acc_backend *backend) {
    uint32_t number = acc_backend_find(name);
    if (number && backend)
        *backend = (acc_backend)number;
    return number;
}

/* ---- Size and place ---- */

static acc_size at_least_one(acc_size size) {
    return (acc_size){SDL_max(size.width, 1), SDL_max(size.height, 1)};
}

acc_size acc_window_pixels(const acc_app *app) {
    acc_size size;
    if (app->presenter.renderer)
        size = acc_presenter_window_pixels(&app->presenter);
    else if (app->backend == ACC_BACKEND_GL)
        SDL_GL_GetDrawableSize(app->window, &size.width, &size.height);
    else
        size = native_pixels(app->window);
    return at_least_one(size);
}

bool acc_frame_reset(acc_app *app, acc_error *error) {
    acc_size fixed = {(int)app->options.width, (int)app->options.height};
    app->pixels = acc_window_pixels(app);
    app->frame = app->options.fixed_size ? fixed : app->pixels;
    if (!app->ops->reset(app->renderer, (uint32_t)app->frame.width, (uint32_t)app->frame.height,
                         error))
        return false;
    if (app->ops->present)
        return true;
    if (!acc_presenter_resize(&app->presenter, app->frame, error))
        return false;
    app->ops->set_memory(app->renderer, app->presenter.pixels, app->presenter.stride);
    return true;
}

/* Where the frame shows, in the window's pixels. */
static SDL_Rect place_in_window(const acc_app *app) {
    acc_size pixels = app->pixels, frame = app->frame;
    double scale = fmin((double)pixels.width / frame.width, (double)pixels.height / frame.height);
    if (app->options.pixel_art && scale > 1)
        scale = floor(scale);
    acc_size shown = at_least_one(
        (acc_size){(int)lround(frame.width * scale), (int)lround(frame.height * scale)});
    return (SDL_Rect){(pixels.width - shown.width) / 2, (pixels.height - shown.height) / 2,
                      shown.width, shown.height};
}

void acc_frame_present(acc_app *app) {
    SDL_Rect place = place_in_window(app);
    acc_rect edges = {place.x, place.y, place.x + place.w, place.y + place.h};
    if (app->ops->present)
        app->draw_calls = app->ops->present(app->renderer, edges, !app->options.pixel_art);
    else
        acc_presenter_show(&app->presenter, place, !app->options.pixel_art);
}

bool acc_frame_has_vsync(const acc_app *app) {
    return app->ops->present || acc_presenter_has_vsync(&app->presenter);
}

float acc_window_pixels_per_unit(const acc_app *app) {
    int width;
    SDL_GetWindowSize(app->window, &width, NULL);
    return (float)acc_window_pixels(app).width / SDL_max(width, 1);
}

acc_point acc_window_to_frame(const acc_app *app, int x, int y) {
    SDL_Rect place = place_in_window(app);
    float scale = acc_window_pixels_per_unit(app);
    return (acc_point){(x * scale - place.x) * app->frame.width / place.w,
                       (y * scale - place.y) * app->frame.height / place.h};
}

SDL_Rect acc_frame_to_window(const acc_app *app, acc_rect rect) {
    SDL_Rect place = place_in_window(app);
    acc_size frame = at_least_one(app->frame);
    double unit = acc_window_pixels_per_unit(app), zoom = (double)place.w / frame.width;
    double left = fmin(fmax(rect.left, 0), frame.width),
           top = fmin(fmax(rect.top, 0), frame.height);
    double right = fmin(fmax(rect.right, left), frame.width);
    double bottom = fmin(fmax(rect.bottom, top), frame.height);
    return (SDL_Rect){(int)((place.x + left * zoom) / unit), (int)((place.y + top * zoom) / unit),
                      (int)((right - left) * zoom / unit), (int)((bottom - top) * zoom / unit)};
}
