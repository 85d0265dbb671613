/* Copies the frame to a texture of SDL's renderer, which stretches it into the window. */
#include "runtime/app/presenter.h"

#include "runtime/render/error.h"

#include <stdlib.h>
#include <string.h>

static SDL_Renderer *create_renderer(SDL_Window *window, bool stretches) {
    /* X11 can show unstretched pixels by itself. Going through OpenGL would slow the start, and
     * where OpenGL is emulated it would cost more than all our drawing. */
    if (!stretches && strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
        return SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
    }
    return SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
}

bool acc_presenter_open(acc_presenter *presenter, SDL_Window *window, bool stretches,
                        acc_error *error) {
    *presenter = (acc_presenter){.renderer = create_renderer(window, stretches)};
    return presenter->renderer ||
           acc_render_fail(error, "cannot draw in the window: %s", SDL_GetError());
}

void acc_presenter_close(acc_presenter *presenter) {
    if (presenter->renderer)
        SDL_DestroyRenderer(presenter->renderer); /* and its texture */
    free(presenter->pixels);
    *presenter = (acc_presenter){0};
}

bool acc_presenter_resize(acc_presenter *presenter, acc_size frame, acc_error *error) {
    size_t stride = 4 * (size_t)frame.width;
    uint8_t *pixels = calloc((size_t)frame.height, stride);
    SDL_Texture *texture =
        pixels ? SDL_CreateTexture(presenter->renderer, SDL_PIXELFORMAT_XBGR8888,
                                   SDL_TEXTUREACCESS_STREAMING, frame.width, frame.height)
               : NULL;
    if (!texture) {
        acc_render_fail(error, "cannot make a frame of %d by %d pixels: %s", frame.width,
                        frame.height, pixels ? SDL_GetError() : "out of memory");
        free(pixels);
        return false;
    }
    if (presenter->texture)
        SDL_DestroyTexture(presenter->texture);
    free(presenter->pixels);
    *presenter = (acc_presenter){presenter->renderer, texture, pixels, stride};
    return true;
}

acc_size acc_presenter_window_pixels(const acc_presenter *presenter) {
    acc_size size = {0, 0};
    SDL_GetRendererOutputSize(presenter->renderer, &size.width, &size.height);
    return size;
}

bool acc_presenter_has_vsync(const acc_presenter *presenter) {
    SDL_RendererInfo info;
    return SDL_GetRendererInfo(presenter->renderer, &info) == 0 &&
           info.flags & SDL_RENDERER_PRESENTVSYNC;
}

void acc_presenter_show(const acc_presenter *presenter, SDL_Rect place, bool smooth) {
    SDL_UpdateTexture(presenter->texture, NULL, presenter->pixels, (int)presenter->stride);
    SDL_SetTextureScaleMode(presenter->texture,
                            smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    acc_size window = acc_presenter_window_pixels(presenter);
    if (place.w < window.width || place.h < window.height)
        SDL_RenderClear(presenter->renderer);
    SDL_RenderCopy(presenter->renderer, presenter->texture, NULL, &place);
    SDL_RenderPresent(presenter->renderer);
}
