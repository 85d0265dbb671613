/* Paints with Direct3D 9, in the window that SDL opened. */
#include "runtime/app/painter.h"

#include <SDL_syswm.h>
#include <acc_d3d9.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Surface {
    HWND window;
    acc_d3d9_screen *screen;
    uint64_t earlier_draw_calls;
} Surface;

static void *open_surface(SDL_Window *window, bool stretches, acc_error *error) {
    (void)stretches;
    SDL_SysWMinfo system;
    SDL_VERSION(&system.version);
    if (!SDL_GetWindowWMInfo(window, &system)) {
        snprintf(error->text, sizeof error->text, "Direct3D 9 needs a real window");
        return NULL;
    }
    Surface *surface = calloc(1, sizeof *surface);
    if (!surface) {
        snprintf(error->text, sizeof error->text, "out of memory");
        return NULL;
    }
    surface->window = system.info.win.window;
    if ((surface->screen = acc_d3d9_screen_open(surface->window, 1, 1, error)))
        return surface;
    free(surface);
    return NULL;
}

static acc_d3d9_screen *screen_of(const void *self) {
    return ((const Surface *)self)->screen;
}

static void close_surface(void *self) {
    acc_d3d9_screen_close(screen_of(self));
    free(self);
}

static acc_size window_pixels(const void *self) {
    const Surface *surface = self;
    RECT client = {0};
    GetClientRect(surface->window, &client);
    return (acc_size){client.right, client.bottom};
}

static acc_health health(const void *self) {
    static const acc_health healths[] = {[ACC_D3D9_READY] = ACC_READY,
                                         [ACC_D3D9_LOST] = ACC_LOST,
                                         [ACC_D3D9_NEEDS_RESET] = ACC_NEEDS_RESET};
    return healths[acc_d3d9_screen_health(screen_of(self))];
}

static bool reset(void *self, acc_size frame, acc_error *error) {
    return acc_d3d9_screen_reset(screen_of(self), frame.width, frame.height, error);
}

static void *load(void *self, const acc_art_source *source, acc_error *error) {
    acc_d3d9 *renderer = acc_d3d9_screen_renderer(screen_of(self));
    return source->assets ? acc_d3d9_load(renderer, source->assets, error)
                          : acc_d3d9_load_images(renderer, source->sprites, source->images, error);
}

static void drop(void *art) {
    acc_d3d9_drop(art);
}

static void set_clip(void *self, const acc_rect *clip) {
    acc_d3d9_screen_clip(screen_of(self), clip);
}

static void clear(void *self, uint32_t color) {
    acc_d3d9_screen_clear(screen_of(self), color);
}

/* A failure here or in `present` means a lost device, which the next turn finds out. */
static void draw(void *self, const void *art, const acc_draw_list *draws, const acc_view *view) {
    acc_d3d9_screen_draw(screen_of(self), art, draws, view);
}

static bool read_frame(void *self, const acc_image *image) {
    return acc_d3d9_screen_read(screen_of(self), image->pixels);
}

static uint32_t present(void *self, SDL_Rect place, bool smooth) {
    Surface *surface = self;
    acc_d3d9_screen_present(surface->screen,
                            (acc_rect){place.x, place.y, place.x + place.w, place.y + place.h},
                            smooth);
    uint64_t before = surface->earlier_draw_calls;
    surface->earlier_draw_calls = acc_d3d9_draw_calls(acc_d3d9_screen_renderer(surface->screen));
    return (uint32_t)(surface->earlier_draw_calls - before);
}

const acc_painter acc_d3d9_painter = {
    .backend = ACC_BACKEND_D3D9,
    .open = open_surface,
    .close = close_surface,
    .window_pixels = window_pixels,
    .health = health,
    .reset = reset,
    .load = load,
    .drop = drop,
    .clip = set_clip,
    .clear = clear,
    .draw = draw,
    .read = read_frame,
    .present = present,
};
