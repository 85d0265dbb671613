/* What the files of the software renderer share. */
#ifndef ACC_RENDER_SOFT_SOFT_H
#define ACC_RENDER_SOFT_SOFT_H

#include "runtime/render/art_source.h"
#include "runtime/render/quad.h"
#include "runtime/render/soft/kernel.h"

#include <acc_soft.h>

typedef struct acc_soft_texture {
    acc_texels upright;
    /* A texture that holds rotated sprites has a second copy, turned a quarter back. Drawn from
     * that, they are as fast as other sprites and give the same bytes. */
    acc_texels turned;
} acc_soft_texture;

/* What is worked out beforehand about a sprite. */
typedef struct acc_soft_sprite {
    acc_texels texture;    /* the copy in which it is upright; with no pixels if it is blank */
    int32_t x, y, w, h;    /* its kept part there */
    const acc_span *spans; /* for each of those rows, with one before and two after; or NULL */
    /* Unscaled, the kept part lies this far from the draw's position, unless it `lies_far`. */
    int32_t left, top;
    bool lies_far, nearest;
} acc_soft_sprite;

struct acc_soft {
    acc_sprites sprites;
    acc_soft_sprite *prepared; /* one for each sprite */
    acc_span *spans;
    uint32_t sprite_count;
    uint32_t texture_count;
    acc_soft_texture textures[];
};

/* The part of a canvas that may change. It is empty if there are no pixels. */
static inline acc_area acc_drawable_area(const acc_canvas *canvas) {
    if (!canvas || !canvas->pixels)
        return (acc_area){0};
    acc_area area = {0, 0, acc_lesser(canvas->width, ACC_MAX_CANVAS_SIDE),
                     acc_lesser(canvas->height, ACC_MAX_CANVAS_SIDE)};
    return canvas->clip ? acc_area_intersect(area, acc_area_of(*canvas->clip)) : area;
}

/* Aims the blit at the pixels whose centres are in an area of its canvas. False if none is. */
static inline bool acc_aim(acc_blit *blit, acc_area area) {
    if (acc_area_empty(area))
        return false;
    blit->left = acc_first_pixel(area.left);
    blit->top = acc_first_pixel(area.top);
    blit->right = acc_first_pixel(area.right);
    blit->bottom = acc_first_pixel(area.bottom);
    return blit->left < blit->right && blit->top < blit->bottom;
}

/* Gives the blit its canvas, and aims it at all that may change there. */
static inline bool acc_cover(acc_blit *blit, const acc_canvas *canvas) {
    if (!acc_aim(blit, acc_drawable_area(canvas)))
        return false;
    blit->pixels = canvas->pixels;
    blit->stride = canvas->stride ? canvas->stride : (size_t)canvas->width * 4;
    return true;
}

/* acc_soft_create from either kind of source, with the reason for a failure. */
acc_soft *acc_soft_load(const acc_art_source *source, acc_error *error);

/* acc_soft_draw with one of acc_kernels. */
void acc_soft_draw_with(const acc_kernel *kernel, const acc_soft *soft, const acc_canvas *canvas,
                        const acc_draw_list *draws, const acc_view *view);

/* acc_soft_draw, shared among up to that many threads if the list is heavy enough to gain by it.
 * Gives the number of bands into which it cut the canvas. */
uint32_t acc_soft_draw_on_threads(const acc_soft *soft, const acc_canvas *canvas,
                                  const acc_draw_list *draws, const acc_view *view,
                                  uint32_t threads);

#endif
