/* Quads as a GPU takes them: corners on the screen and on the texture.
 *
 * A GPU's filter reaches half a texel past the place that it samples. A packed sprite has a border
 * there, but a rectangle of a ready-made sheet has its neighbours. So each call here keeps the
 * texture coordinates of an ACC_SPRITE_BORDERLESS sprite away from its edge. */
#ifndef ACC_RENDER_PATCH_H
#define ACC_RENDER_PATCH_H

#include "runtime/format/hints.h"
#include "runtime/render/quad.h"

/* Cutting a quad to a rectangle adds at most one corner for each of the rectangle's sides. */
enum { ACC_MOST_CORNERS = 8 };

typedef struct acc_corner {
    acc_vector screen; /* it fits floats */
    acc_vector texel;  /* on the texture, in texels */
} acc_corner;

/* A convex polygon. Until it is cut, it has four corners, in the image's order: top left, top
 * right, bottom right, bottom left. */
typedef struct acc_patch {
    uint32_t count;
    acc_corner corners[ACC_MOST_CORNERS];
} acc_patch;

enum { ACC_MOST_PATCHES = 9 };

static inline acc_vector acc_between(acc_vector from, acc_vector to, double part) {
    return (acc_vector){from.x + part * (to.x - from.x), from.y + part * (to.y - from.y)};
}

/* The corner that lies that part of the way along an edge. */
static inline acc_corner acc_corner_between(const acc_corner *from, const acc_corner *to,
                                            double part) {
    return (acc_corner){acc_between(from->screen, to->screen, part),
                        acc_between(from->texel, to->texel, part)};
}

/* Where a point of the sprite's whole image lies on its texture. */
static inline acc_vector acc_on_texture(const acc_sprite *sprite, double x, double y) {
    x -= sprite->left;
    y -= sprite->top;
    if (sprite->flags & ACC_SPRITE_ROTATED)
        return (acc_vector){sprite->x + sprite->h - y, sprite->y + x};
    return (acc_vector){sprite->x + x, sprite->y + y};
}

/* The patch covers the quad's area, and shows the area `sampled` of the image there. For a sprite
 * with a border, that is the same area. Inlined, the patch stays in registers. */
ALWAYS_INLINE void acc_make_patch(const acc_quad *quad, acc_area sampled, acc_patch *patch) {
    acc_vector screen[4];
    acc_quad_corners(quad, screen);
    const acc_sprite *sprite = &quad->sprite;
    patch->count = 4;
    patch->corners[0] = (acc_corner){screen[0], acc_on_texture(sprite, sampled.left, sampled.top)};
    patch->corners[1] = (acc_corner){screen[1], acc_on_texture(sprite, sampled.right, sampled.top)};
    patch->corners[2] =
        (acc_corner){screen[2], acc_on_texture(sprite, sampled.right, sampled.bottom)};
    patch->corners[3] =
        (acc_corner){screen[3], acc_on_texture(sprite, sampled.left, sampled.bottom)};
}

/* The quad as one patch. A borderless sprite is stretched by up to half a texel on each side. */
void acc_single_patch(const acc_quad *quad, acc_patch *patch);

/* The quad exactly as a loose image would look, and returns the number of patches. A borderless
 * sprite is cut into its middle and a rim half a texel wide, across which the colour is constant.
 */
uint32_t acc_exact_patches(const acc_quad *quad, acc_patch patches[ACC_MOST_PATCHES]);

/* Keeps the part of the patch that is in `area`, whose edges may be infinite. If no part is, the
 * patch is left with no corners. */
void acc_cut_patch(acc_patch *patch, acc_area area);

#endif
