/* The steps by which acc_fill_queue works, for a loop that takes the usual draws in a quicker way
 * of its own, as the web package's does. */
#ifndef ACC_RENDER_QUAD_QUEUE_STEPS_H
#define ACC_RENDER_QUAD_QUEUE_STEPS_H

#include "runtime/render/quad_queue.h"

/* Devices place a vertex well only near the viewport, and a zoomed sprite may reach anywhere. */
enum { ACC_GUARD_BAND = 1024 };

enum { ACC_MOST_PIECES_OF_A_DRAW = ACC_MOST_PATCHES * (ACC_MOST_CORNERS - 2) / 2 };

/* A quad is skipped unless it meets `seen`, and is cut to `kept`. A clip narrows both. */
typedef struct acc_queue_limits {
    acc_area seen, kept;
    double subpixel;
} acc_queue_limits;

static inline acc_queue_limits acc_limits_of(const acc_quad_queue *queue) {
    acc_area seen = queue->viewport;
    return (acc_queue_limits){seen,
                              {seen.left - ACC_GUARD_BAND, seen.top - ACC_GUARD_BAND,
                               seen.right + ACC_GUARD_BAND, seen.bottom + ACC_GUARD_BAND},
                              queue->subpixel};
}

static inline bool acc_queue_has_room(const acc_quad_queue *queue) {
    return queue->piece_count + ACC_MOST_PIECES_OF_A_DRAW <= ACC_QUEUE_PIECES;
}

/* Takes in the pieces that were just written after the queue's last. */
void acc_add_to_run(acc_quad_queue *queue, const acc_run_style *style, uint32_t piece_count);

/* Adds any draw, to a queue that has room. */
void acc_queue_draw(acc_quad_queue *queue, const acc_placed_art *art, const acc_draw_list *draws,
                    const acc_draw *draw, const acc_view *view, const acc_queue_limits *limits);

/* ---- Ties ---- */

/* In an unsmoothed sprite, a pixel centre on the line between two texels must take the later one.
 * Left to rounding, the choice would differ from pixel to pixel. So sampling is moved on by an
 * amount that is tiny beside both a texel and a pixel. */
static inline double acc_tie_breaker(const acc_quad *quad) {
    double scale = acc_greater(fabs(quad->across.x) + fabs(quad->across.y),
                               fabs(quad->down.x) + fabs(quad->down.y));
    return 1 / (1024 * acc_greater(scale, 1));
}

/* How far below `y`, which must fit an int32_t, the next row of pixel centres lies. */
static inline double acc_to_next_centre(double y) {
    return acc_first_pixel(y) + 0.5 - y;
}

/* Whether the device would round `y` down the screen onto a row of pixel centres. */
static inline bool acc_is_tie(double y, double subpixel) {
    return 2 * acc_to_next_centre(y) < subpixel;
}

/* A wider test, for a quad with these bounds. It holds if either end of a level edge is a tie. */
static inline bool acc_may_tie(acc_area bounds, double subpixel) {
    return acc_is_tie(bounds.top - subpixel / 4, 2 * subpixel) ||
           acc_is_tie(bounds.bottom - subpixel / 4, 2 * subpixel);
}

#endif
