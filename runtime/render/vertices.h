/* What the batches and the quad queue share: a patch's corners as vertices, and the style of a run.
 */
#ifndef ACC_RENDER_VERTICES_H
#define ACC_RENDER_VERTICES_H

#include "runtime/render/patch.h"

#include <string.h>

/* The colour as a vertex's four bytes. */
static inline uint32_t acc_rgba_of(uint32_t color) {
    return (color & 0xff00ff00) | (color >> 16 & 0xff) | (color & 0xff) << 16;
}

/* What all the vertices of a draw share. */
typedef struct acc_paint {
    acc_vector texel_size;
    uint32_t rgba;
} acc_paint;

/* The fields are set one by one: a whole struct is put together on the stack, and reading that back
 * stalls the processor. */
static inline void acc_set_vertex(acc_vertex *vertex, const acc_corner *corner,
                                  const acc_paint *paint) {
    vertex->x = (float)corner->screen.x;
    vertex->y = (float)corner->screen.y;
    memcpy((char *)vertex + offsetof(acc_vertex, r), &paint->rgba, sizeof paint->rgba);
    vertex->u = (float)(corner->texel.x * paint->texel_size.x);
    vertex->v = (float)(corner->texel.y * paint->texel_size.y);
}

/* All that can differ between two draw calls. */
typedef struct acc_run_style {
    uint16_t texture; /* ACC_NO_TEXTURE for plain rectangles */
    uint8_t mode, channels;
    bool nearest;
} acc_run_style;

static inline acc_run_style acc_style_of(const acc_draw *draw, uint16_t texture, bool nearest) {
    return (acc_run_style){texture, draw->mode, draw->channels & ACC_RGBA, nearest};
}

static inline bool acc_same_style(const acc_run_style *a, const acc_run_style *b) {
    return a->texture == b->texture && a->mode == b->mode && a->channels == b->channels &&
           a->nearest == b->nearest;
}

#endif
