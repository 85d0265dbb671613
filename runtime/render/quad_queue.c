/* Draws as a device's vertices, cut to their clips and to the neighbourhood of the viewport. */
#include "runtime/render/quad_queue_steps.h"

#include "runtime/format/hints.h"

#include <math.h>

/* ---- Ties ---- */

/* OpenGL gives the pixels on a level edge to the shape above it, and acc to the one below. So each
 * such edge is raised off the centres. Its ends slide along the patch's sides, which moves neither
 * those sides nor the picture. */
static void raise_level_ties(acc_patch *patch, double subpixel) {
    const acc_patch old = *patch;
    for (uint32_t i = 0; i < old.count; i++) {
        const acc_corner *corner = &old.corners[i], *next = &old.corners[(i + 1) % old.count];
        const acc_corner *previous = &old.corners[(i + old.count - 1) % old.count];
        double y = corner->screen.y;
        bool level_to_next = fabs(next->screen.y - y) < subpixel / 16;
        bool level_to_previous = fabs(previous->screen.y - y) < subpixel / 16;
        if (level_to_next == level_to_previous || !acc_is_tie(y, subpixel))
            continue;
        const acc_corner *side = level_to_next ? previous : next;
        double part = (acc_to_next_centre(y) - subpixel) / (side->screen.y - y);
        patch->corners[i] = acc_corner_between(corner, side, part);
    }
}

/* ---- Vertices ---- */

/* The pieces fan out from the first corner. The last may be a triangle. */
static uint32_t write_pieces(const acc_patch *patch, const acc_paint *paint, acc_vertex *vertices) {
    const acc_corner *corners = patch->corners;
    uint32_t pieces = 0;
    for (uint32_t i = 2; i < patch->count; i += 2, pieces++, vertices += 4) {
        acc_set_vertex(&vertices[0], &corners[0], paint);
        acc_set_vertex(&vertices[1], &corners[i - 1], paint);
        acc_set_vertex(&vertices[2], &corners[i], paint);
        acc_set_vertex(&vertices[3], &corners[i + 1 < patch->count ? i + 1 : 0], paint);
    }
    return pieces;
}

static void nudge_texels(acc_patch *patch, double nudge) {
    for (uint32_t i = 0; i < patch->count; i++) {
        patch->corners[i].texel.x += nudge;
        patch->corners[i].texel.y += nudge;
    }
}

/* Gives the number of pieces. */
static uint32_t write_quad(const acc_quad *quad, const acc_paint *paint,
                           const acc_queue_limits *limits, acc_vertex *vertices) {
    acc_area bounds = acc_quad_bounds(quad);
    if (acc_area_empty(acc_area_intersect(bounds, limits->seen)))
        return 0;
    bool sticks_out = !acc_area_holds(limits->kept, bounds);
    bool may_tie = sticks_out || quad->sprite.flags & ACC_SPRITE_BORDERLESS ||
                   acc_may_tie(bounds, limits->subpixel);
    acc_patch patches[ACC_MOST_PATCHES];
    uint32_t pieces = 0;
    for (uint32_t i = 0, count = acc_exact_patches(quad, patches); i < count; i++) {
        if (sticks_out)
            acc_cut_patch(&patches[i], limits->kept);
        if (may_tie)
            raise_level_ties(&patches[i], limits->subpixel);
        if (quad->sprite.flags & ACC_SPRITE_NEAREST)
            nudge_texels(&patches[i], acc_tie_breaker(quad));
        pieces += write_pieces(&patches[i], paint, &vertices[4 * pieces]);
    }
    return pieces;
}

void acc_fill_piece_indices(uint16_t indices[ACC_PIECE_INDICES * ACC_QUEUE_PIECES]) {
    static const uint16_t triangles[ACC_PIECE_INDICES] = {0, 1, 2, 0, 2, 3};
    for (int piece = 0; piece < ACC_QUEUE_PIECES; piece++)
        for (int i = 0; i < ACC_PIECE_INDICES; i++)
            *indices++ = (uint16_t)(4 * piece + triangles[i]);
}

/* ---- Runs ---- */

void acc_add_to_run(acc_quad_queue *queue, const acc_run_style *style, uint32_t piece_count) {
    if (piece_count == 0)
        return;
    if (queue->run_count == 0 || !acc_same_style(style, &queue->runs[queue->run_count - 1].style))
        queue->runs[queue->run_count++] = (acc_piece_run){.style = *style};
    queue->runs[queue->run_count - 1].piece_count += piece_count;
    queue->piece_count += piece_count;
}

void acc_queue_draw(acc_quad_queue *queue, const acc_placed_art *art, const acc_draw_list *draws,
                    const acc_draw *draw, const acc_view *view, const acc_queue_limits *limits) {
    acc_quad quad;
    if (!acc_draw_quad(art ? &art->sprites : NULL, draw, view, &quad))
        return;
    acc_vector texel_size = {0, 0};
    if (art && quad.sprite.texture != ACC_NO_TEXTURE) {
        texel_size = art->texel_sizes[quad.sprite.texture];
        quad.sprite = art->placed[draw->sprite];
    }
    acc_run_style style =
        acc_style_of(draw, quad.sprite.texture, quad.sprite.flags & ACC_SPRITE_NEAREST);
    acc_queue_limits clipped;
    if (draw->clip) {
        acc_area clip = acc_clip_pixels(draws, draw, view);
        clipped = (acc_queue_limits){acc_area_intersect(limits->seen, clip),
                                     acc_area_intersect(limits->kept, clip), limits->subpixel};
        limits = &clipped;
    }
    acc_add_to_run(queue, &style,
                   write_quad(&quad, &(acc_paint){texel_size, acc_rgba_of(draw->color)}, limits,
                              &queue->vertices[4 * queue->piece_count]));
}
