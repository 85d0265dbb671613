/* Paints with the software renderer, and has SDL show the frame. */
#include "runtime/app/painter.h"

#include <acc_soft.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Surface {
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    acc_canvas canvas;
    acc_rect clip;
} Surface;

static SDL_Renderer *create_renderer(SDL_Window *window, bool stretches) {
    /* X11 takes pixels as they are. OpenGL would only add its start-up, and where it is emulated
     * would cost more than all our drawing. */
    if (!stretches && strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
        return SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
    }
    return SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
}

static void *open_surface(SDL_Window *window, bool stretches, acc_error *error) {
    Surface *surface = calloc(1, sizeof *surface);
    if (surface && (surface->renderer = create_renderer(window, stretches)))
        return surface;
    snprintf(error->text, sizeof error->text, "cannot draw in the window: %s",
             surface ? SDL_GetError() : "out of memory");
    free(surface);
    return NULL;
}

static void close_surface(void *self) {
    Surface *surface = self;
    SDL_DestroyRenderer(surface->renderer); /* and its texture */
    free(surface->canvas.pixels);
    free(surface);
}

static acc_size window_pixels(const void *self) {
    const Surface *surface = self;
    acc_size size = {0, 0};
    SDL_GetRendererOutputSize(surface->renderer, &size.width, &size.height);
    return size;
}

static acc_health health(const void *self) {
    (void)self;
    return ACC_READY;
}

static bool reset(void *self, acc_size frame, acc_error *error) {
    Surface *surface = self;
    uint8_t *pixels = calloc((size_t)frame.width * (size_t)frame.height, 4);
    SDL_Texture *texture =
        SDL_CreateTexture(surface->renderer, SDL_PIXELFORMAT_XBGR8888, SDL_TEXTUREACCESS_STREAMING,
                          frame.width, frame.height);
    if (!pixels || !texture) {
        snprintf(error->text, sizeof error->text, "cannot make a frame of %d by %d pixels: %s",
                 frame.width, frame.height, pixels ? SDL_GetError() : "out of memory");
        free(pixels);
        return false;
    }
    if (surface->texture)
        SDL_DestroyTexture(surface->texture);
    free(surface->canvas.pixels);
    surface->texture = texture;
    surface->canvas = (acc_canvas){
        .pixels = pixels, .width = (uint32_t)frame.width, .height = (uint32_t)frame.height};
    return true;
}

static void *load(void *self, const acc_art_source *source, acc_error *error) {
    (void)self;
    acc_soft *art = source->assets ? acc_soft_create(source->assets)
                                   : acc_soft_create_from_images(source->sprites, source->images);
    if (!art)
        snprintf(error->text, sizeof error->text, "%sout of memory",
                 source->assets ? "" : "an image is not the size of its texture, or ");
    return art;
}

static void drop(void *art) {
    acc_soft_free(art);
}

static void set_clip(void *self, const acc_rect *clip) {
    Surface *surface = self;
    if (clip)
        surface->clip = *clip;
    surface->canvas.clip = clip ? &surface->clip : NULL;
}

static void clear(void *self, uint32_t color) {
    const Surface *surface = self;
    acc_soft_clear(&surface->canvas, color);
}

static void draw(void *self, const void *art, const acc_draw_list *draws, const acc_view *view) {
    const Surface *surface = self;
    acc_soft_draw(art, &surface->canvas, draws, view);
}

static bool read_frame(void *self, const acc_image *image) {
    const Surface *surface = self;
    memcpy(image->pixels, surface->canvas.pixels, 4 * (size_t)image->width * image->height);
    return true;
}

static uint32_t present(void *self, SDL_Rect place, bool smooth) {
    const Surface *surface = self;
    const acc_canvas *canvas = &surface->canvas;
    SDL_UpdateTexture(surface->texture, NULL, canvas->pixels, 4 * (int)canvas->width);
    SDL_SetTextureScaleMode(surface->texture, smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    acc_size window = window_pixels(surface);
    if (place.w < window.width || place.h < window.height)
        SDL_RenderClear(surface->renderer);
    SDL_RenderCopy(surface->renderer, surface->texture, NULL, &place);
    SDL_RenderPresent(surface->renderer);
    return 0;
}

const acc_painter acc_soft_painter = {
    .backend = ACC_BACKEND_SOFT,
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
