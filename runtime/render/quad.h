/* The geometry of a draw, worked out once for every back end. */
#ifndef ACC_RENDER_QUAD_H
#define ACC_RENDER_QUAD_H

#include <acc.h>
#include <math.h>

typedef struct acc_vector {
    double x, y;
} acc_vector;

typedef struct acc_area {
    double left, top, right, bottom;
} acc_area;

#define ACC_EVERYWHERE ((acc_area){-INFINITY, -INFINITY, INFINITY, INFINITY})

/* Along one axis, the span of an image that a slice shows, and the span of its panel that it fills.
 */
typedef struct acc_stretch {
    double from, to, start, end;
} acc_stretch;

/* Where a panel lies on the screen, as for a quad, and one of its slices within it. */
typedef struct acc_panel_frame {
    acc_vector origin, across, down;
    acc_stretch x, y;
} acc_panel_frame;

/* An area of a sprite's whole image, and where that image lies on the screen. Only `area` and
 * `sprite` depend on how the sprite was packed. */
typedef struct acc_quad {
    acc_area area;     /* in the image's pixels; never empty */
    acc_vector origin; /* the image's (0, 0) on the screen */
    acc_vector across; /* on the screen, one pixel of the image to the right */
    acc_vector down;   /* and one down */
    acc_sprite sprite; /* for a plain rectangle, zeros with the texture ACC_NO_TEXTURE */
    bool is_slice;
    acc_panel_frame panel; /* only for a slice */
} acc_quad;

static inline bool acc_is_slice(const acc_draw *draw) {
    return draw->shape >= ACC_SHAPE_SLICE && draw->shape <= ACC_SHAPE_LAST_SLICE;
}

/* Makes the quad of a whole panel, as of a plain rectangle, that of the draw's slice. False if the
 * slice is empty. */
bool acc_cut_slice(const acc_sprites *sprites, const acc_draw *draw, acc_quad *quad);
const acc_quad *acc_slice_in_panel(const acc_quad *slice, acc_quad *room);

/* The quad from which to work out edges. For a slice it is made in `room`, and has no sprite. */
static inline const acc_quad *acc_quad_for_edges(const acc_quad *quad, acc_quad *room) {
    return quad->is_slice ? acc_slice_in_panel(quad, room) : quad;
}

/* The draw as its author sees it: untrimmed, and whatever its colour. False if it has no area, an
 * unknown sprite or shape, or a value that is not finite. `sprites` and `view` may be NULL. */
bool acc_draw_outline(const acc_sprites *sprites, const acc_draw *draw, const acc_view *view,
                      acc_quad *quad);

/* What a back end draws: the outline, less what was trimmed. False also if the mode is unknown or
 * no pixel could change. */
bool acc_draw_quad(const acc_sprites *sprites, const acc_draw *draw, const acc_view *view,
                   acc_quad *quad);

/* The draw's clip in the world: ACC_EVERYWHERE if it has none, and empty if the list lacks it. */
static inline acc_area acc_clip_area(const acc_draw_list *list, const acc_draw *draw) {
    if (draw->clip == 0)
        return ACC_EVERYWHERE;
    if (draw->clip > list->clips.count || !list->clips.items)
        return (acc_area){0};
    acc_rect clip = list->clips.items[draw->clip - 1];
    return (acc_area){clip.left, clip.top, clip.right, clip.bottom};
}

/* Up to here, a float holds every whole number. */
enum { ACC_FURTHEST_PIXEL = 1 << 24 };

/* The pixels that the draw's clip keeps, which are those with their centres in it. The edges are
 * whole numbers, so no back end can round them in its own way, and within ACC_FURTHEST_PIXEL. */
acc_area acc_clip_pixels(const acc_draw_list *list, const acc_draw *draw, const acc_view *view);

static inline double acc_lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double acc_greater(double a, double b) {
    return a > b ? a : b;
}

static inline double acc_clamp(double value, double low, double high) {
    return acc_lesser(acc_greater(value, low), high);
}

/* The first pixel whose centre is at or past an edge, which must fit an int32_t. */
static inline int32_t acc_first_pixel(double edge) {
    int32_t whole = (int32_t)(edge - 0.5);
    return whole + (whole < edge - 0.5);
}

static inline acc_area acc_area_of(acc_rect rect) {
    return (acc_area){rect.left, rect.top, rect.right, rect.bottom};
}

/* A NaN in `b` carries over, and makes the result empty. */
static inline acc_area acc_area_intersect(acc_area a, acc_area b) {
    return (acc_area){acc_greater(a.left, b.left), acc_greater(a.top, b.top),
                      acc_lesser(a.right, b.right), acc_lesser(a.bottom, b.bottom)};
}

static inline acc_area acc_area_unite(acc_area a, acc_area b) {
    return (acc_area){acc_lesser(a.left, b.left), acc_lesser(a.top, b.top),
                      acc_greater(a.right, b.right), acc_greater(a.bottom, b.bottom)};
}

static inline bool acc_area_empty(acc_area area) {
    return !(area.left < area.right && area.top < area.bottom);
}

static inline bool acc_area_holds(acc_area outer, acc_area inner) {
    return outer.left <= inner.left && outer.top <= inner.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

/* The box that an area covers as it slides from `from * step` to `to * step`. */
static inline acc_area acc_area_sweep(acc_area area, acc_vector step, double from, double to) {
    return (acc_area){area.left + acc_lesser(from * step.x, to * step.x),
                      area.top + acc_lesser(from * step.y, to * step.y),
                      area.right + acc_greater(from * step.x, to * step.x),
                      area.bottom + acc_greater(from * step.y, to * step.y)};
}

/* Where a point of the image lies on the screen. */
static inline acc_vector acc_quad_point(const acc_quad *quad, double x, double y) {
    return (acc_vector){quad->origin.x + x * quad->across.x + y * quad->down.x,
                        quad->origin.y + x * quad->across.y + y * quad->down.y};
}

/* On the screen, in the image's order: top left, top right, bottom right, bottom left. Each fits
 * a float. */
static inline void acc_quad_corners(const acc_quad *quad, acc_vector corners[4]) {
    acc_quad room;
    quad = acc_quad_for_edges(quad, &room);
    corners[0] = acc_quad_point(quad, quad->area.left, quad->area.top);
    corners[1] = acc_quad_point(quad, quad->area.right, quad->area.top);
    corners[2] = acc_quad_point(quad, quad->area.right, quad->area.bottom);
    corners[3] = acc_quad_point(quad, quad->area.left, quad->area.bottom);
}

/* The upright box around the corners. */
static inline acc_area acc_quad_bounds(const acc_quad *quad) {
    acc_quad room;
    quad = acc_quad_for_edges(quad, &room);
    acc_area bounds = {quad->origin.x, quad->origin.y, quad->origin.x, quad->origin.y};
    bounds = acc_area_sweep(bounds, quad->across, quad->area.left, quad->area.right);
    return acc_area_sweep(bounds, quad->down, quad->area.top, quad->area.bottom);
}

#endif
