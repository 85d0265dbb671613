/* A run of a program as frames of one size, rendered on demand. */
#ifndef ACC_EXPORT_ANIMATION_H
#define ACC_EXPORT_ANIMATION_H

#include "acc/run/picture.h"
#include "acc/run/replay.h"
#include "base/diagnostics.h"
#include "runtime/render/backend.h"

/* Hears of each frame before it is rendered. False stops the export, with no message. */
typedef bool FrameListener(void *context, uint32_t frame, uint32_t frames);

/* Set the first group, and what you need of the second. Leave the rest zero. */
typedef struct Animation {
    const acc_backend_row *backend; /* one that this system has */
    uint32_t width, height, frames;
    acc_view view;
    uint32_t background;

    const acc_program *program; /* to run in place of the assets' own */
    uint32_t first_frame;       /* the frame of the run with which the animation begins */
    const acc_image *backdrop;  /* drawn behind all else */
    acc_point backdrop_corner;  /* in the world */
    FrameListener *listener;
    void *listener_context;

    Replay *replay;
    Picture picture;                     /* of the backdrop */
    void *renderer, *art, *backdrop_art; /* the back end's */
} Animation;

static inline const acc_program *animation_program(const Animation *animation,
                                                   const acc_assets *assets) {
    return animation->program ? animation->program : acc_assets_program(assets);
}

/* Close the animation either way. */
bool animation_open(Animation *animation, const acc_assets *assets, const Run *run,
                    Diagnostics *diagnostics);
void animation_close(Animation *animation);

/* Renders a frame, with straight alpha, into rows that are `stride` bytes apart. A frame past the
 * last is bare background. */
bool animation_render(const Animation *animation, uint32_t frame, uint8_t *pixels, size_t stride,
                      Diagnostics *diagnostics);

/* If the background is opaque then so is every pixel, because no draw lowers alpha. */
static inline bool animation_is_opaque(const Animation *animation) {
    return animation->background >> 24 == 0xff;
}

#endif
