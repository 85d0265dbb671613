/* The software renderer as a back end: it draws in the caller's memory. */
#include "runtime/io/parallel.h"
#include "runtime/render/backend.h"
#include "runtime/render/error.h"
#include "runtime/render/soft/soft.h"

#include <stdlib.h>
#include <string.h>

typedef struct Target {
    acc_canvas canvas;
    acc_rect clip; /* what the canvas points to while it has a clip */
    uint32_t threads;
} Target;

static void *open_target(void *window, acc_error *error) {
    (void)window;
    Target *target = calloc(1, sizeof *target);
    if (!target)
        acc_render_fail(error, "out of memory");
    else
        target->threads = acc_thread_count(0);
    return target;
}

static acc_health health(const void *self) {
    (void)self;
    return ACC_READY;
}

static bool reset(void *self, uint32_t width, uint32_t height, acc_error *error) {
    (void)error;
    Target *target = self;
    target->canvas = (acc_canvas){.width = width, .height = height};
    return true;
}

static void set_memory(void *self, uint8_t *pixels, size_t stride) {
    Target *target = self;
    target->canvas.pixels = pixels;
    target->canvas.stride = stride;
}

static void *load(void *self, const acc_art_source *source, acc_error *error) {
    (void)self;
    return acc_soft_load(source, error);
}

static void drop(void *art) {
    acc_soft_free(art);
}

static void set_clip(void *self, const acc_rect *clip) {
    Target *target = self;
    if (clip)
        target->clip = *clip;
    target->canvas.clip = clip ? &target->clip : NULL;
}

static void clear(void *self, uint32_t color) {
    const Target *target = self;
    acc_soft_clear(&target->canvas, color);
}

static bool draw(void *self, const void *art, const acc_draw_list *draws, const acc_view *view) {
    const Target *target = self;
    acc_soft_draw_on_threads(art, &target->canvas, draws, view, target->threads);
    return true;
}

static bool read_frame(void *self, uint8_t *pixels, size_t stride) {
    const acc_canvas *canvas = &((const Target *)self)->canvas;
    if (!canvas->pixels)
        return false;
    for (size_t y = 0; pixels != canvas->pixels && y < canvas->height; y++)
        memcpy(pixels + y * stride, canvas->pixels + y * canvas->stride, 4 * (size_t)canvas->width);
    return true;
}

const acc_backend_ops acc_soft_ops = {
    .open = open_target,
    .close = free,
    .health = health,
    .reset = reset,
    .load = load,
    .drop = drop,
    .clip = set_clip,
    .clear = clear,
    .draw = draw,
    .read = read_frame,
    .set_memory = set_memory,
};
