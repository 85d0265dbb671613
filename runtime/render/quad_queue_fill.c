/* Fills the quad queue, with a short way for the usual draw. */
#include "runtime/render/quad_queue_steps.h"
#include "runtime/render/stamp.h"

#include <stdlib.h>

/* Sines are worked out this many draws ahead, where the processor can overlap them. */
enum { AHEAD = 32 };

void acc_add_stamps(acc_placed_art *art) {
    uint32_t count = acc_sprite_count(&art->sprites);
    art->stamps = calloc(count + 1, sizeof *art->stamps);
    for (uint32_t i = 0; art->stamps && i < count; i++) {
        const acc_sprite *sprite = &art->placed[i];
        if (sprite->w && sprite->h)
            acc_make_stamp(&art->stamps[i], sprite, art->texel_sizes[sprite->texture]);
    }
}

void acc_placed_art_free(acc_placed_art *art) {
    free(art->placed);
    free(art->texel_sizes);
    free(art->stamps);
}

ALWAYS_INLINE void write_piece(acc_vertex vertices[4], const acc_quad *quad,
                               const acc_sprite_stamp *stamp, uint32_t color,
                               acc_vector texel_size) {
    acc_area area = quad->area;
    uint32_t rgba = acc_rgba_of(color);
    acc_stamp_vertex(&vertices[0], acc_corner_at(quad, area.left, area.top), rgba, &stamp->uv[0]);
    acc_stamp_vertex(&vertices[1], acc_corner_at(quad, area.right, area.top), rgba, &stamp->uv[1]);
    acc_stamp_vertex(&vertices[2], acc_corner_at(quad, area.right, area.bottom), rgba,
                     &stamp->uv[2]);
    acc_stamp_vertex(&vertices[3], acc_corner_at(quad, area.left, area.bottom), rgba,
                     &stamp->uv[3]);
    if (!stamp->nearest)
        return;
    double nudge = acc_tie_breaker(quad);
    for (int i = 0; i < 4; i++) {
        vertices[i].u = (float)(stamp->uv[i].x + nudge * texel_size.x);
        vertices[i].v = (float)(stamp->uv[i].y + nudge * texel_size.y);
    }
}

/* Adds whole packed sprites for as long as they share a run and need no cutting, and gives the
 * number of draws that it has dealt with. */
static uint32_t add_usual_draws(acc_quad_queue *queue, const acc_placed_art *art,
                                const acc_draw *draws, const acc_point *turns, uint32_t count,
                                const acc_view *view, const acc_queue_limits limits) {
    uint32_t stamp_count = acc_sprite_count(&art->sprites), done = 0;
    if (draws->sprite >= stamp_count || !art->stamps[draws->sprite].is_usual)
        return 0;
    const acc_run_style style =
        acc_style_of(draws, art->stamps[draws->sprite].texture, art->stamps[draws->sprite].nearest);
    const acc_vector texel_size = art->texel_sizes[style.texture];
    acc_vertex *const first = &queue->vertices[4 * queue->piece_count], *next = first;
    for (; done < count; done++) {
        const acc_draw *draw = &draws[done];
        if (UNLIKELY(draw->shape != ACC_SHAPE_SPRITE || draw->clip || draw->sprite >= stamp_count))
            break;
        const acc_sprite_stamp *stamp = &art->stamps[draw->sprite];
        acc_run_style own = acc_style_of(draw, stamp->texture, stamp->nearest);
        if (UNLIKELY(!stamp->is_usual || !acc_same_style(&own, &style)))
            break;
        acc_quad quad;
        quad.area = stamp->area;
        quad.is_slice = false;
        acc_place(&quad, stamp->pivot, draw, turns[done], view);
        acc_area bounds = acc_quad_bounds(&quad);
        if (UNLIKELY(!acc_can_show(draw) || !acc_is_well_placed(&quad, draw) ||
                     acc_area_empty(acc_area_intersect(bounds, limits.seen))))
            continue;
        if (UNLIKELY(!acc_area_holds(limits.kept, bounds) || acc_may_tie(bounds, limits.subpixel)))
            break;
        write_piece(next, &quad, stamp, draw->color, texel_size);
        next += 4;
    }
    acc_add_to_run(queue, &style, (uint32_t)(next - first) / 4);
    return done;
}

uint32_t acc_fill_queue(acc_quad_queue *queue, const acc_placed_art *art,
                        const acc_draw_list *draws, uint32_t first, const acc_view *view) {
    queue->piece_count = queue->run_count = 0;
    if (!draws->items)
        return draws->count;
    acc_queue_limits limits = acc_limits_of(queue);
    while (first < draws->count &&
           queue->piece_count + AHEAD * ACC_MOST_PIECES_OF_A_DRAW <= ACC_QUEUE_PIECES) {
        const acc_draw *next = &draws->items[first];
        uint32_t count = draws->count - first < AHEAD ? draws->count - first : AHEAD;
        acc_point turns[AHEAD];
        for (uint32_t i = 0; i < count; i++)
            turns[i] = acc_turn_of(&next[i]);
        for (uint32_t i = 0; i < count;) {
            uint32_t done = art && art->stamps ? add_usual_draws(queue, art, next + i, turns + i,
                                                                 count - i, view, limits)
                                               : 0;
            if (done == 0)
                acc_queue_draw(queue, art, draws, &next[i++], view, &limits);
            i += done;
        }
        first += count;
    }
    return first;
}
