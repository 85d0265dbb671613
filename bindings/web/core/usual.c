/* The usual draw's vertices, in WebAssembly's vectors. Any draw that needs cutting is left to the
 * queue's own code. */
#include "bindings/web/core/usual.h"

#include "bindings/web/core/exports.h"
#include "runtime/render/quad_queue_steps.h"
#include "runtime/render/stamp.h"

#include <wasm_simd128.h>

typedef double Point __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16))); /* mostly two points, as x, y, x, y */

static inline Floats to_floats(Point a, Point b) {
    return (Floats)wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero((v128_t)a),
                                      wasm_f32x4_demote_f64x2_zero((v128_t)b), 0, 2);
}

static inline Point point_of(acc_vector vector) {
    return (Point){vector.x, vector.y};
}

static inline Point load_point(const float *two) {
    return (Point)wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(two));
}

NEVER_INLINE static void place_anyhow(const acc_sprite_stamp *stamp, const acc_draw *draw,
                                      const acc_view *view, Floats corners[2]) {
    acc_quad quad;
    acc_place(&quad, stamp->pivot, draw, acc_turn_of(draw), view);
    Point left = point_of(quad.origin) + stamp->area.left * point_of(quad.across);
    Point right = point_of(quad.origin) + stamp->area.right * point_of(quad.across);
    Point top = stamp->area.top * point_of(quad.down);
    Point bottom = stamp->area.bottom * point_of(quad.down);
    corners[0] = to_floats(left + top, right + top);
    corners[1] = to_floats(right + bottom, left + bottom);
}

/* The queue's, as for the draw with no turn. Any that is tiny beside a texel and a pixel serves. */
static inline float tie_breaker(const acc_draw *draw, const acc_view *view) {
    acc_quad unturned = {.across.x = draw->sx * view->zoom, .down.y = draw->sy * view->zoom};
    return (float)acc_tie_breaker(&unturned);
}

/* The area's edges as left, top, -right, -bottom. Of two such, the one with lesser lanes holds the
 * other. */
static inline Floats edges_of(acc_area area) {
    return to_floats((Point){area.left, area.top}, -(Point){area.right, area.bottom});
}

/* The same for the bounds of four corners. A lane is NaN if the first corner has one. */
static inline Floats edges_around(const Floats corners[2]) {
    v128_t least = wasm_f32x4_pmin((v128_t)corners[0], (v128_t)corners[1]);
    v128_t most = wasm_f32x4_pmin((v128_t)-corners[0], (v128_t)-corners[1]);
    return (Floats)wasm_f32x4_pmin(wasm_i64x2_shuffle(least, most, 0, 2),
                                   wasm_i64x2_shuffle(least, most, 1, 3));
}

/* Raises the level top and bottom edges of a piece off a row of pixel centres, as the queue does.
 */
NEVER_INLINE static void raise_ties(acc_vertex vertices[4], double subpixel) {
    for (int i = 0; i < 4; i++) {
        acc_vertex *corner = &vertices[i];
        const acc_vertex *side = &vertices[3 - i];
        if (!acc_is_tie(corner->y, subpixel))
            continue;
        float rise = (float)(acc_to_next_centre(corner->y) - subpixel);
        float part = rise / (side->y - corner->y);
        corner->x += part * (side->x - corner->x);
        corner->y += rise;
        corner->u += part * (side->u - corner->u);
        corner->v += part * (side->v - corner->v);
    }
}

static inline void write_vertices(acc_vertex *vertices, const Floats corners[2], const Floats uv[2],
                                  uint32_t color) {
    v128_t rgba = wasm_i8x16_shuffle(wasm_u32x4_splat(color), (v128_t){0}, 2, 1, 0, 3, 2, 1, 0, 3,
                                     2, 1, 0, 3, 2, 1, 0, 3);
    for (int i = 0; i < 2; i++) {
        acc_vertex *pair = &vertices[2 * i];
        wasm_v128_store64_lane(&pair[0].x, (v128_t)corners[i], 0);
        wasm_v128_store32_lane(&pair[0].r, rgba, 0);
        wasm_v128_store(&pair[0].u, wasm_i64x2_shuffle((v128_t)uv[i], (v128_t)corners[i], 0, 3));
        wasm_v128_store32_lane(&pair[1].r, rgba, 0);
        wasm_v128_store64_lane(&pair[1].u, (v128_t)uv[i], 1);
    }
}

/* Adds usual draws for as long as they share a run, and gives the first draw that it left. */
NEVER_INLINE static const acc_draw *add_usual_draws(acc_quad_queue *queue, const acc_draw *draw,
                                                    const acc_draw *end, const acc_view *view,
                                                    const acc_queue_limits *limits) {
    const acc_sprite_stamp *stamps = web_art.stamps;
    uint32_t stamp_count = acc_sprite_count(&web_art.sprites);
    if (draw->sprite >= stamp_count || !stamps[draw->sprite].is_usual)
        return draw;
    const acc_run_style style = {stamps[draw->sprite].texture, draw->mode, draw->channels,
                                 stamps[draw->sprite].nearest};
    const Floats kept = edges_of(limits->kept), seen = edges_of(limits->seen);
    const Floats beyond = -__builtin_shufflevector(seen, seen, 2, 3, 0, 1);
    const Point origin = load_point(&view->origin.x), zoom = {acc_zoom_of(view), acc_zoom_of(view)};
    const float subpixel = (float)limits->subpixel;
    const Floats tie_reach = {0, subpixel, 0, subpixel};
    acc_vertex *const first = &queue->vertices[4 * queue->piece_count], *next = first;
    if (end - draw > ACC_QUEUE_PIECES - (int32_t)queue->piece_count)
        end = draw + (ACC_QUEUE_PIECES - queue->piece_count);

    for (; draw < end; draw++) {
        if (UNLIKELY(draw->shape != ACC_SHAPE_SPRITE || draw->clip || draw->sprite >= stamp_count))
            break;
        const acc_sprite_stamp *stamp = &stamps[draw->sprite];
        if (UNLIKELY(!stamp->is_usual ||
                     !acc_same_style(&style, &(acc_run_style){stamp->texture, draw->mode,
                                                              draw->channels, stamp->nearest})))
            break;
        Floats corners[2];
        if (UNLIKELY(draw->rot != 0 || draw->shear != 0 || view->layer_offsets)) {
            Floats placed[2];
            place_anyhow(stamp, draw, view, placed);
            corners[0] = placed[0];
            corners[1] = placed[1];
        } else {
            /* What is left of acc_place for an upright draw, with the same bits. */
            Point scale = load_point(&draw->sx) * zoom;
            Point at = (load_point(&draw->x) + point_of(stamp->pivot.shift)) * zoom + origin;
            at -= point_of(stamp->pivot.in_image) * scale;
            Floats box = to_floats(at + (Point){stamp->area.left, stamp->area.top} * scale,
                                   at + (Point){stamp->area.right, stamp->area.bottom} * scale);
            corners[0] = __builtin_shufflevector(box, box, 0, 1, 2, 1);
            corners[1] = __builtin_shufflevector(box, box, 2, 3, 0, 3);
        }
        Floats edges = edges_around(corners);
        if (UNLIKELY(wasm_v128_any_true((v128_t)(edges >= beyond)) || !acc_can_show(draw)))
            continue;
        if (UNLIKELY(!wasm_i32x4_all_true((v128_t)(edges >= kept))))
            break;
        Floats uv[2];
        memcpy(uv, stamp->uv, sizeof uv);
        if (style.nearest) {
            Point size = point_of(web_art.texel_sizes[style.texture]);
            Floats nudge = tie_breaker(draw, view) * to_floats(size, size);
            uv[0] += nudge;
            uv[1] += nudge;
        }
        write_vertices(next, corners, uv, draw->color);
        Floats from_centres = edges - (Floats)wasm_f32x4_floor((v128_t)edges) - 0.5F;
        if (UNLIKELY(wasm_v128_any_true(
                wasm_f32x4_lt(wasm_f32x4_abs((v128_t)from_centres), (v128_t)tie_reach)))) {
            float top_slope = fabsf(next[1].y - next[0].y),
                  side_slope = fabsf(next[3].y - next[0].y);
            if (top_slope == 0 && side_slope > 1)
                raise_ties(next, subpixel);
            else if (top_slope < subpixel || side_slope < subpixel)
                break;
        }
        next += 4;
    }
    acc_add_to_run(queue, &style, (uint32_t)(next - first) / 4);
    return draw;
}

uint32_t web_fill_queue(acc_quad_queue *queue, const acc_draw_list *draws, uint32_t first,
                        const acc_view *view) {
    queue->piece_count = queue->run_count = 0;
    acc_queue_limits limits = acc_limits_of(queue);
    const acc_draw *draw = draws->items + first, *end = draws->items + draws->count;
    while (draw < end && acc_queue_has_room(queue)) {
        const acc_draw *left = add_usual_draws(queue, draw, end, view, &limits);
        if (left == draw)
            acc_queue_draw(queue, &web_art, draws, left++, view, &limits);
        draw = left;
    }
    return (uint32_t)(draw - draws->items);
}
