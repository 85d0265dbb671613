/* Maps quads to their textures, keeps a borderless sprite from sampling its neighbours, and cuts
 * the result to a clip. */
#include "runtime/render/patch.h"

#include <math.h>

/* Moves each edge of the area into `limits`. */
static acc_area clamp_area(acc_area area, acc_area limits) {
    return (acc_area){acc_clamp(area.left, limits.left, limits.right),
                      acc_clamp(area.top, limits.top, limits.bottom),
                      acc_clamp(area.right, limits.left, limits.right),
                      acc_clamp(area.bottom, limits.top, limits.bottom)};
}

/* The sprite, less `inset` texels on each side. Along a side of one texel, only its centre. */
static acc_area interior(const acc_sprite *sprite, double inset) {
    double x = sprite->w == 1 ? 0.5 : inset, y = sprite->h == 1 ? 0.5 : inset;
    return (acc_area){sprite->left + x, sprite->top + y, sprite->left + sprite->w - x,
                      sprite->top + sprite->h - y};
}

/* How far a vector is from being one pixel along an axis. */
static double from_unit(acc_vector step) {
    double x = fabs(step.x), y = fabs(step.y);
    return fabs(acc_greater(x, y) - 1) + acc_lesser(x, y);
}

/* A bound on how far the centre of a covered pixel can be from that of one of the sprite's texels.
 * It is 0 for a plain copy, in which the filter takes nothing from the next texel. */
static double misalignment(const acc_quad *quad) {
    acc_area area = quad->area;
    double sum = area.right * from_unit(quad->across) + area.bottom * from_unit(quad->down);
    const double places[] = {quad->origin.x, quad->origin.y, area.left,
                             area.top,       area.right,     area.bottom};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++)
        sum += fabs(places[i] - rint(places[i]));
    return sum;
}

/* One copy of the inline function serves this whole file. */
NEVER_INLINE static void make_patch(const acc_quad *quad, const acc_area *sampled,
                                    acc_patch *patch) {
    acc_make_patch(quad, *sampled, patch);
}

void acc_single_patch(const acc_quad *quad, acc_patch *patch) {
    acc_area sampled = quad->area;
    if (quad->sprite.flags & ACC_SPRITE_BORDERLESS) {
        /* With no filter, only rounding can cross the edge. */
        double most = quad->sprite.flags & ACC_SPRITE_NEAREST ? 1.0 / 256 : 0.5;
        /* The inset grows from 0, so that nothing jumps when a sprite starts to move. */
        double inset = acc_lesser(2 * misalignment(quad), most);
        sampled = clamp_area(sampled, interior(&quad->sprite, inset));
    }
    make_patch(quad, &sampled, patch);
}

/* Not inlined, which keeps the usual case in acc_exact_patches short. */
NEVER_INLINE static uint32_t cut_off_rim(const acc_quad *quad,
                                         acc_patch patches[ACC_MOST_PATCHES]) {
    acc_area centres = interior(&quad->sprite, 0.5); /* from the first texel's to the last's */
    acc_area whole = quad->area, middle = clamp_area(centres, whole);
    const double xs[] = {whole.left, middle.left, middle.right, whole.right};
    const double ys[] = {whole.top, middle.top, middle.bottom, whole.bottom};
    acc_quad part = *quad;
    uint32_t count = 0;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            part.area = (acc_area){xs[column], ys[row], xs[column + 1], ys[row + 1]};
            if (acc_area_empty(part.area))
                continue;
            acc_area sampled = clamp_area(part.area, centres);
            make_patch(&part, &sampled, &patches[count++]);
        }
    return count;
}

uint32_t acc_exact_patches(const acc_quad *quad, acc_patch patches[ACC_MOST_PATCHES]) {
    if ((quad->sprite.flags & ACC_SPRITE_BORDERLESS) && misalignment(quad) != 0)
        return cut_off_rim(quad, patches);
    make_patch(quad, &quad->area, patches);
    return 1;
}

/* ---- Cutting, by the algorithm of Sutherland and Hodgman ---- */

/* The half of the plane in which `sign * x`, or `sign * y`, is at least `sign * limit`. */
typedef struct Side {
    bool along_y;
    double sign, limit;
} Side;

static double depth_in(Side side, const acc_corner *corner) {
    return side.sign * ((side.along_y ? corner->screen.y : corner->screen.x) - side.limit);
}

/* Measured from the inside, so that two patches that share an edge get the very same point. */
static acc_corner crossing(Side side, const acc_corner *inside, const acc_corner *outside) {
    double part = depth_in(side, inside) / (depth_in(side, inside) - depth_in(side, outside));
    acc_corner corner = acc_corner_between(inside, outside, part);
    *(side.along_y ? &corner.screen.y : &corner.screen.x) = side.limit;
    return corner;
}

static void add_corner(acc_patch *patch, acc_corner corner) {
    /* Rounding can bend a sliver, which a line may then cross more than twice. */
    if (patch->count < ACC_MOST_CORNERS)
        patch->corners[patch->count++] = corner;
}

static void cut_side(acc_patch *patch, Side side) {
    uint32_t inside = 0;
    while (inside < patch->count && depth_in(side, &patch->corners[inside]) >= 0)
        inside++;
    if (inside == patch->count)
        return;
    const acc_patch whole = *patch;
    patch->count = 0;
    for (uint32_t i = 0; i < whole.count; i++) {
        const acc_corner *from = &whole.corners[i], *to = &whole.corners[(i + 1) % whole.count];
        double from_depth = depth_in(side, from), to_depth = depth_in(side, to);
        if (from_depth >= 0)
            add_corner(patch, *from);
        if (from_depth > 0 && to_depth < 0)
            add_corner(patch, crossing(side, from, to));
        else if (from_depth < 0 && to_depth > 0)
            add_corner(patch, crossing(side, to, from));
    }
    if (patch->count < 3)
        patch->count = 0;
}

void acc_cut_patch(acc_patch *patch, acc_area area) {
    if (acc_area_empty(area))
        patch->count = 0;
    cut_side(patch, (Side){false, 1, area.left});
    cut_side(patch, (Side){false, -1, area.right});
    cut_side(patch, (Side){true, 1, area.top});
    cut_side(patch, (Side){true, -1, area.bottom});
}
