/* Draws as a device's vertices, cut to their clips and to the neighbourhood of the viewport. */
#include "runtime/render/quad_queue_steps.h"

#include "runtime/format/hints.h"

#include <math.h>
#include <string.h>

/* What all the vertices of a draw share. */
typedef struct Paint {
    double nudge; /* texels that are added to each texture coordinate */
    acc_vector texel_size;
    uint8_t rgba[4];
} Paint;

/* ---- Ties ---- */

static acc_vector towards(acc_vector from, acc_vector to, double part) {
    return (acc_vector){from.x + part * (to.x - from.x), from.y + part * (to.y - from.y)};
}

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
        patch->corners[i] = (acc_corner){towards(corner->screen, side->screen, part),
                                         towards(corner->texel, side->texel, part)};
    }
}

/* ---- Vertices ---- */

/* The fields are set one by one: a whole struct is put together on the stack, and reading that back
 * stalls the processor. */
static inline void set_vertex(acc_vertex *vertex, const acc_corner *corner, const Paint *paint) {
    vertex->x = (float)corner->screen.x;
    vertex->y = (float)corner->screen.y;
    memcpy((char *)vertex + offsetof(acc_vertex, r), paint->rgba, sizeof paint->rgba);
    vertex->u = (float)((corner->texel.x + paint->nudge) * paint->texel_size.x);
    vertex->v = (float)((corner->texel.y + paint->nudge) * paint->texel_size.y);
}

/* The pieces fan out from the first corner. The last may be a triangle. */
static uint32_t write_pieces(const acc_patch *patch, const Paint *paint, acc_vertex *vertices) {
    const acc_corner *corners = patch->corners;
    uint32_t pieces = 0;
    for (uint32_t i = 2; i < patch->count; i += 2, pieces++, vertices += 4) {
        set_vertex(&vertices[0], &corners[0], paint);
        set_vertex(&vertices[1], &corners[i - 1], paint);
        set_vertex(&vertices[2], &corners[i], paint);
        set_vertex(&vertices[3], &corners[i + 1 < patch->count ? i + 1 : 0], paint);
    }
    return pieces;
}

/* Not inlined, which keeps the usual case short. */
NEVER_INLINE static uint32_t write_in_pieces(const acc_quad *quad, Paint paint,
                                             const acc_queue_limits *limits, acc_vertex *vertices) {
    acc_patch patches[ACC_MOST_PATCHES];
    uint32_t pieces = 0;
    for (uint32_t i = 0, count = acc_exact_patches(quad, patches); i < count; i++) {
        acc_cut_patch(&patches[i], limits->kept);
        raise_level_ties(&patches[i], limits->subpixel);
        pieces += write_pieces(&patches[i], &paint, &vertices[4 * pieces]);
    }
    return pieces;
}

static inline acc_area point_at(const acc_corner *corner) {
    return (acc_area){corner->screen.x, corner->screen.y, corner->screen.x, corner->screen.y};
}

/* Gives the number of pieces. */
static uint32_t write_quad(const acc_quad *quad, acc_vector texel_size, uint32_t color,
                           const acc_queue_limits *limits, acc_vertex *vertices) {
    Paint paint = {
        quad->sprite.flags & ACC_SPRITE_NEAREST ? acc_tie_breaker(quad) : 0,
        texel_size,
        {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, (uint8_t)(color >> 24)}};
    acc_patch patch;
    acc_make_patch(quad, quad->area, &patch);
    acc_area bounds =
        acc_area_unite(acc_area_unite(point_at(&patch.corners[0]), point_at(&patch.corners[1])),
                       acc_area_unite(point_at(&patch.corners[2]), point_at(&patch.corners[3])));
    if (acc_area_empty(acc_area_intersect(bounds, limits->seen)))
        return 0;
    if (!acc_area_holds(limits->kept, bounds) || quad->sprite.flags & ACC_SPRITE_BORDERLESS ||
        acc_may_tie(bounds, limits->subpixel))
        return write_in_pieces(quad, paint, limits, vertices);
    set_vertex(&vertices[0], &patch.corners[0], &paint);
    set_vertex(&vertices[1], &patch.corners[1], &paint);
    set_vertex(&vertices[2], &patch.corners[2], &paint);
    set_vertex(&vertices[3], &patch.corners[3], &paint);
    return 1;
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
    acc_run_style style = {quad.sprite.texture, draw->mode, draw->channels & ACC_RGBA,
                           quad.sprite.flags & ACC_SPRITE_NEAREST};
    acc_queue_limits clipped;
    if (draw->clip) {
        acc_area clip = acc_clip_pixels(draws, draw, view);
        clipped = (acc_queue_limits){acc_area_intersect(limits->seen, clip),
                                     acc_area_intersect(limits->kept, clip), limits->subpixel};
        limits = &clipped;
    }
    acc_add_to_run(queue, &style,
                   write_quad(&quad, texel_size, draw->color, limits,
                              &queue->vertices[4 * queue->piece_count]));
}
