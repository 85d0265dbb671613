/* The software renderer: works out which pixels each quad covers and where they sample, and hands
 * that to a kernel. */
#include "runtime/render/soft/soft.h"

#include "runtime/render/placement.h"

#include <math.h>

/* ---- Coverage ---- */

/* The band between two edges of a quad. They run in the direction `along`, and pass through
 * `origin + from * step` and `origin + to * step`. */
static acc_band band_between(acc_vector origin, acc_vector along, acc_vector step, double from,
                             double to) {
    /* Level edges are the top and bottom of the quad's bounds, which the blit keeps to already. */
    if (along.y == 0)
        return (acc_band){-INFINITY, INFINITY, 0};
    double slope = along.x / along.y;
    double start = origin.x - 0.5 - (origin.y - 0.5) * slope, shift = step.x - step.y * slope;
    double a = start + from * shift, b = start + to * shift;
    return (acc_band){acc_lesser(a, b), acc_greater(a, b), slope};
}

static void set_bands(acc_blit *blit, const acc_quad *quad) {
    acc_quad room;
    quad = acc_quad_for_edges(quad, &room);
    blit->slanted =
        (quad->across.x != 0 && quad->across.y != 0) || (quad->down.x != 0 && quad->down.y != 0);
    if (!blit->slanted)
        return;
    acc_area area = quad->area;
    blit->bands[0] = band_between(quad->origin, quad->down, quad->across, area.left, area.right);
    blit->bands[1] = band_between(quad->origin, quad->across, quad->down, area.top, area.bottom);
}

/* ---- Sampling ---- */

/* One of the two directions of a sprite's whole image. */
typedef struct Axis {
    acc_vector per;     /* how far it moves for a pixel of the screen in x, and for one in y */
    double from, to;    /* the part to draw */
    int32_t shift;      /* where its 0 lies on the texture */
    int32_t first, end; /* the texels that may be sampled */
} Axis;

static uint64_t fixed_point(double value) {
    double whole = floor(value);
    return ((uint64_t)(int64_t)whole << 32) + (uint64_t)(int64_t)((value - whole) * 0x1p32 + 0.5);
}

/* The ramp is worked out on the whole image and then moved by whole texels, so packing changes no
 * bit of it. False if the image is too thin to see or too far off, which keeps the numbers in
 * range. */
static bool make_ramp(acc_ramp *ramp, acc_vector origin, Axis axis, bool nearest) {
    acc_vector per = axis.per;
    if (!(per.x * per.x + per.y * per.y <= 0x1p48))
        return false;
    double start = (0.5 - origin.x) * per.x + (0.5 - origin.y) * per.y;
    if (fabs(start) > 0x1p41)
        return false;
    double reach = nearest ? 0 : 0.5;
    /* A pixel centre on the line between two texels takes the one to its right, or else below,
     * as it does on an outline. The nudge outweighs the rounding along a whole row. */
    if (nearest)
        start += copysign(0x1p-17, per.x != 0 ? per.x : per.y);
    ramp->start = fixed_point(start - reach) + (uint64_t)axis.shift * ACC_ONE_TEXEL;
    ramp->per_x = fixed_point(per.x);
    ramp->per_y = fixed_point(per.y);
    ramp->first = (int32_t)acc_greater(floor(axis.from - reach) + axis.shift, axis.first);
    ramp->last = (int32_t)acc_lesser(ceil(axis.to + reach) + axis.shift, axis.end) - 1;
    return ramp->first <= ramp->last;
}

static bool hits_only_texel_centres(const acc_ramp *ramp) {
    return (ramp->start | ramp->per_x | ramp->per_y) % ACC_ONE_TEXEL == 0;
}

static acc_sampler cheapest_sampler(const acc_blit *blit, bool nearest) {
    const acc_ramp *u = &blit->u, *v = &blit->v;
    nearest = nearest || (hits_only_texel_centres(u) && hits_only_texel_centres(v));
    if (blit->slanted || v->per_x != 0 || u->per_y != 0)
        return nearest ? ACC_SAMPLE_NEAREST : ACC_SAMPLE_SMOOTH;
    if (!acc_ramp_within(u, 2))
        return nearest ? ACC_SAMPLE_NEAREST_SPARSE : ACC_SAMPLE_SMOOTH_SPARSE;
    return nearest ? ACC_SAMPLE_NEAREST_ROW : ACC_SAMPLE_SMOOTH_ROW;
}

/* Whether each pixel's centre takes just one texel, in the texture's own order. */
static bool is_copy(const acc_quad *quad, bool nearest) {
    return quad->across.x == 1 && quad->across.y == 0 && quad->down.x == 0 && quad->down.y == 1 &&
           (nearest || (quad->origin.x == (int32_t)quad->origin.x &&
                        quad->origin.y == (int32_t)quad->origin.y));
}

/* Narrows the blit to a copy of the sprite's kept part, with its corner at (left, top). That leaves
 * out the half texel of growth, which is transparent. */
static inline bool aim_copy(acc_blit *blit, const acc_soft_sprite *sprite, int32_t left,
                            int32_t top) {
    blit->left = acc_most(blit->left, left);
    blit->top = acc_most(blit->top, top);
    blit->right = acc_least(blit->right, left + sprite->w);
    blit->bottom = acc_least(blit->bottom, top + sprite->h);
    if (blit->left >= blit->right || blit->top >= blit->bottom)
        return false;
    int32_t row = blit->top - top, stride = sprite->texture.stride;
    blit->sampler = ACC_SAMPLE_COPY;
    blit->span_column = sprite->x + blit->left - left;
    blit->spans = sprite->spans ? sprite->spans + row : NULL;
    blit->texels.pixels = sprite->texture.pixels + (sprite->y + row) * stride + blit->span_column;
    blit->texels.stride = stride;
    return true;
}

/* Sampling is clamped to the kept part, which is at `place` on a texture of `size`, so it never
 * finds a neighbour. On a trimmed side it goes one texel further, into the transparent border. */
static void limit_axis(Axis *axis, int32_t place, int32_t length, int32_t size, bool trimmed_before,
                       bool trimmed_after) {
    axis->first = place - (trimmed_before && place > 0);
    axis->end = place + length + (trimmed_after && place + length < size);
}

static bool map_texture(acc_blit *blit, const acc_soft_sprite *prepared, const acc_quad *quad) {
    const acc_sprite *sprite = &quad->sprite;
    bool nearest = prepared->nearest;
    if (is_copy(quad, nearest))
        return aim_copy(blit, prepared, acc_first_pixel(quad->origin.x + sprite->left),
                        acc_first_pixel(quad->origin.y + sprite->top));
    int32_t x = prepared->x, y = prepared->y;
    blit->texels = prepared->texture;
    blit->spans = prepared->spans;
    blit->span_row = y;
    acc_area area = quad->area;
    /* The rows of the inverse of the matrix whose columns are the quad's two steps. */
    double determinant = quad->across.x * quad->down.y - quad->across.y * quad->down.x;
    if (determinant == 0)
        return false;
    acc_vector u = {quad->down.y / determinant, -quad->down.x / determinant};
    acc_vector v = {-quad->across.y / determinant, quad->across.x / determinant};
    Axis across = {u, area.left, area.right, .shift = x - sprite->left};
    Axis down = {v, area.top, area.bottom, .shift = y - sprite->top};
    limit_axis(&across, x, sprite->w, blit->texels.width, sprite->flags & ACC_SPRITE_TRIMMED_LEFT,
               sprite->flags & ACC_SPRITE_TRIMMED_RIGHT);
    limit_axis(&down, y, sprite->h, blit->texels.height, sprite->flags & ACC_SPRITE_TRIMMED_TOP,
               sprite->flags & ACC_SPRITE_TRIMMED_BOTTOM);
    if (!make_ramp(&blit->u, quad->origin, across, nearest) ||
        !make_ramp(&blit->v, quad->origin, down, nearest))
        return false;
    blit->sampler = cheapest_sampler(blit, nearest);
    return true;
}

static void run_blit(const acc_kernel *kernel, acc_blit *blit) {
    int32_t right = blit->right;
    for (; blit->sampler == ACC_SAMPLE_SMOOTH_ROW && right - blit->left > ACC_MAX_STRETCH;
         blit->left = blit->right) {
        blit->right = blit->left + ACC_MAX_STRETCH;
        kernel->blit[blit->sampler](blit);
    }
    blit->right = right;
    kernel->blit[blit->sampler](blit);
}

/* ---- Draws ---- */

/* What all the draws of a list share. */
typedef struct Job {
    const acc_kernel *kernel;
    const acc_soft *soft;
    const acc_draw_list *draws;
    const acc_view *view;
    acc_area drawable;
    acc_blit whole;          /* aimed at all of that */
    uint32_t unscaled_count; /* the number of sprites, or 0 if the view zooms */
} Job;

static inline void set_paint(acc_blit *blit, const acc_draw *draw) {
    blit->color = draw->color;
    blit->mode = draw->mode;
    blit->channels = draw->channels & ACC_RGBA;
}

NEVER_INLINE static void draw_any(const Job *job, const acc_draw *draw, acc_blit *blit) {
    acc_quad quad;
    if (!acc_draw_quad(job->soft ? &job->soft->sprites : NULL, draw, job->view, &quad))
        return;
    acc_area area = acc_area_intersect(acc_quad_bounds(&quad), job->drawable);
    if (draw->clip)
        area = acc_area_intersect(area, acc_clip_pixels(job->draws, draw, job->view));
    if (!acc_aim(blit, area))
        return;
    set_bands(blit, &quad);
    set_paint(blit, draw);
    blit->sampler = ACC_SAMPLE_WHITE;
    if (!job->soft || draw->shape == ACC_SHAPE_RECT ||
        map_texture(blit, &job->soft->prepared[draw->sprite], &quad))
        run_blit(job->kernel, blit);
}

/* The usual draw is of a whole sprite, texel for pixel. For a small one, working out its quad would
 * take longer than its pixels. False if the draw is of another kind. */
static inline bool draw_unscaled(const Job *job, const acc_draw *draw, acc_blit *blit) {
    if (draw->sx != 1 || draw->sy != 1 || draw->rot != 0 || draw->shear != 0 ||
        draw->shape != ACC_SHAPE_SPRITE || draw->sprite >= job->unscaled_count ||
        !acc_can_show(draw))
        return false;
    const acc_soft_sprite *sprite = &job->soft->prepared[draw->sprite];
    acc_vector at = acc_on_screen((acc_vector){draw->x, draw->y}, job->view, draw->layer);
    if (sprite->lies_far || !(fabs(at.x) + fabs(at.y) < ACC_FURTHEST_PIXEL))
        return false;
    int32_t x = acc_first_pixel(at.x), y = acc_first_pixel(at.y);
    if (!sprite->nearest && (x != at.x || y != at.y))
        return false;
    blit->left = job->whole.left;
    blit->top = job->whole.top;
    blit->right = job->whole.right;
    blit->bottom = job->whole.bottom;
    if (draw->clip &&
        !acc_aim(blit, acc_area_intersect(job->drawable,
                                          acc_clip_on_screen(job->draws, draw, job->view))))
        return true;
    set_paint(blit, draw);
    if (aim_copy(blit, sprite, x + sprite->left, y + sprite->top))
        job->kernel->blit[ACC_SAMPLE_COPY](blit);
    return true;
}

void acc_soft_draw_with(const acc_kernel *kernel, const acc_soft *soft, const acc_canvas *canvas,
                        const acc_draw_list *draws, const acc_view *view) {
    Job job = {kernel,
               soft,
               draws,
               view,
               acc_drawable_area(canvas),
               .unscaled_count = soft && acc_zoom_of(view) == 1 ? soft->sprite_count : 0};
    if (!draws || !draws->items || !acc_cover(&job.whole, canvas))
        return;
    acc_blit blit = job.whole;
    for (uint32_t i = 0; i < draws->count; i++)
        if (!draw_unscaled(&job, &draws->items[i], &blit))
            draw_any(&job, &draws->items[i], &blit);
}

void acc_soft_draw(const acc_soft *soft, const acc_canvas *canvas, const acc_draw_list *draws,
                   const acc_view *view) {
    acc_soft_draw_with(acc_kernels()[0], soft, canvas, draws, view);
}
