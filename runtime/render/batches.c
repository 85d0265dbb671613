/* Quads to triangles, in runs that one draw call can take. */
#include "runtime/render/stamp.h"

#include <string.h>

/* Each of a clip's four sides crosses at most five of a draw's patches, and adds a triangle to each
 * that it crosses. */
_Static_assert(ACC_EXACT_VERTICES_PER_DRAW == 3 * (2 * ACC_MOST_PATCHES + 4 * 5),
               "there is room for every patch");

static acc_vector texel_size_of(const acc_sprites *sprites, uint16_t number) {
    if (number == ACC_NO_TEXTURE)
        return (acc_vector){0, 0};
    acc_texture texture = acc_texture_at(sprites, number);
    return (acc_vector){1.0 / texture.width, 1.0 / texture.height};
}

/* A patch is a fan of triangles about its first corner. This is the one that ends at `last`. */
static inline void set_triangle(acc_vertex vertices[3], const acc_patch *patch, uint32_t last,
                                const acc_paint *paint) {
    acc_set_vertex(&vertices[0], &patch->corners[0], paint);
    acc_set_vertex(&vertices[1], &patch->corners[last - 1], paint);
    acc_set_vertex(&vertices[2], &patch->corners[last], paint);
}

/* Cuts as much away as leaves at most four corners. That is all of it, unless the patch is turned
 * or sheared. The batch's scissor does the rest. */
static void cut_to_two_triangles(acc_patch *patch, acc_area clip) {
    acc_patch kept = *patch;
    acc_cut_patch(patch, clip);
    if (patch->count <= 4)
        return;
    const acc_area sides[] = {{clip.left, -INFINITY, INFINITY, INFINITY},
                              {-INFINITY, clip.top, INFINITY, INFINITY},
                              {-INFINITY, -INFINITY, clip.right, INFINITY},
                              {-INFINITY, -INFINITY, INFINITY, clip.bottom}};
    for (size_t i = 0; i < sizeof sides / sizeof sides[0]; i++) {
        *patch = kept;
        acc_cut_patch(patch, sides[i]);
        if (patch->count <= 4)
            kept = *patch;
    }
    *patch = kept;
}

/* Takes NULL for no clip, and gives the number of vertices that it wrote. There are two, and a game
 * links only the one that it asks for. */
typedef uint32_t QuadWriter(const acc_quad *quad, const acc_area *clip, const acc_paint *paint,
                            acc_vertex *restrict vertices);

static uint32_t write_plainly(const acc_quad *quad, const acc_area *clip, const acc_paint *paint,
                              acc_vertex *restrict vertices) {
    acc_patch patch;
    acc_single_patch(quad, &patch);
    if (clip)
        cut_to_two_triangles(&patch, *clip);
    if (patch.count == 0)
        return 0;
    /* Every draw takes six vertices, so a lone triangle is followed by one with no area. */
    if (patch.count == 3)
        patch.corners[3] = patch.corners[2];
    set_triangle(&vertices[0], &patch, 2, paint);
    set_triangle(&vertices[3], &patch, 3, paint);
    return ACC_VERTICES_PER_DRAW;
}

static uint32_t write_exactly(const acc_quad *quad, const acc_area *clip, const acc_paint *paint,
                              acc_vertex *restrict vertices) {
    acc_patch patches[ACC_MOST_PATCHES];
    uint32_t written = 0;
    for (uint32_t i = 0, count = acc_exact_patches(quad, patches); i < count; i++) {
        acc_patch *patch = &patches[i];
        if (clip)
            acc_cut_patch(patch, *clip);
        /* Only slivers that rounding has bent could need more room. */
        for (uint32_t last = 2; last < patch->count && written < ACC_EXACT_VERTICES_PER_DRAW;
             last++, written += 3)
            set_triangle(&vertices[written], patch, last, paint);
    }
    return written;
}

static acc_scissor scissor_of(acc_area pixels) {
    return (acc_scissor){(int32_t)pixels.left, (int32_t)pixels.top,
                         (int32_t)(pixels.right - pixels.left),
                         (int32_t)(pixels.bottom - pixels.top)};
}

static inline acc_run_style style_of_batch(const acc_batch *batch) {
    return (acc_run_style){batch->texture, batch->mode, batch->channels, batch->nearest};
}

static bool same_state(const acc_batch *a, const acc_batch *b) {
    acc_run_style first = style_of_batch(a), second = style_of_batch(b);
    return acc_same_style(&first, &second) &&
           memcmp(&a->scissor, &b->scissor, sizeof a->scissor) == 0;
}

/* The batches so far, and what they are made from. */
typedef struct Batcher {
    const acc_sprites *sprites;
    const acc_draw_list *draws;
    const acc_view *view;
    QuadWriter *write;
    acc_vertex *vertices;
    acc_batch *batches;
    uint32_t vertex_count, batch_count;
    uint16_t texture; /* that of `texel_size` */
    acc_vector texel_size;
} Batcher;

static inline acc_paint paint_of(Batcher *batcher, uint16_t texture, uint32_t color) {
    if (UNLIKELY(texture != batcher->texture)) {
        batcher->texture = texture;
        batcher->texel_size = texel_size_of(batcher->sprites, texture);
    }
    return (acc_paint){batcher->texel_size, acc_rgba_of(color)};
}

/* Takes the vertices just written into the last batch, or into a new one. */
static void add_vertices(Batcher *batcher, acc_batch batch, uint32_t count) {
    batch.first_vertex = batcher->vertex_count;
    if (batcher->batch_count == 0 ||
        !same_state(&batcher->batches[batcher->batch_count - 1], &batch))
        batcher->batches[batcher->batch_count++] = batch;
    batcher->batches[batcher->batch_count - 1].vertex_count += count;
    batcher->vertex_count += count;
}

static acc_batch batch_for(const acc_draw *draw, uint16_t texture, bool nearest) {
    return (acc_batch){.texture = texture,
                       .mode = draw->mode,
                       .channels = draw->channels & ACC_RGBA,
                       .nearest = nearest};
}

/* Any draw. */
NEVER_INLINE static void add_any_draw(Batcher *batcher, const acc_draw *draw) {
    acc_quad quad;
    if (!acc_draw_quad(batcher->sprites, draw, batcher->view, &quad))
        return;
    acc_area clip =
        draw->clip ? acc_clip_pixels(batcher->draws, draw, batcher->view) : (acc_area){0};
    acc_paint paint = paint_of(batcher, quad.sprite.texture, draw->color);
    uint32_t written = batcher->write(&quad, draw->clip ? &clip : NULL, &paint,
                                      batcher->vertices + batcher->vertex_count);
    acc_batch batch = batch_for(draw, quad.sprite.texture, quad.sprite.flags & ACC_SPRITE_NEAREST);
    if (draw->clip && batcher->write == write_plainly)
        batch.scissor = scissor_of(clip);
    if (written > 0)
        add_vertices(batcher, batch, written);
}

/* ---- The usual draw: a whole packed sprite, with no clip ---- */

/* A frame draws few sprites many times each, so their stamps are kept in a small cache. */
enum { STAMPS = 256, AHEAD = 64 };

typedef struct Stamps {
    uint32_t sprites[STAMPS]; /* one more than the sprite that each holds, or 0 */
    acc_sprite_stamp items[STAMPS];
} Stamps;

NEVER_INLINE static void make_stamp(Batcher *batcher, uint16_t number, acc_sprite_stamp *stamp) {
    acc_sprite sprite = acc_sprite_at(batcher->sprites, number);
    acc_make_stamp(stamp, &sprite, paint_of(batcher, sprite.texture, 0).texel_size);
}

/* Adds usual draws for as long as they share a batch, and gives their number. */
NEVER_INLINE static uint32_t add_usual_draws(Batcher *batcher, Stamps *stamps,
                                             const acc_draw *draws, const acc_point *turns,
                                             uint32_t count) {
    const acc_draw *draw = draws, *end = draws + count;
    acc_vertex *const first = batcher->vertices + batcher->vertex_count, *next = first;
    const acc_view *view = batcher->view;
    acc_batch batch = {0};
    for (; draw < end && draw->shape == ACC_SHAPE_SPRITE && !draw->clip; draw++) {
        uint32_t slot = draw->sprite % STAMPS;
        acc_sprite_stamp *stamp = &stamps->items[slot];
        if (UNLIKELY(stamps->sprites[slot] != draw->sprite + 1U)) {
            stamps->sprites[slot] = draw->sprite + 1U;
            make_stamp(batcher, draw->sprite, stamp);
        }
        if (UNLIKELY(!stamp->is_usual))
            break;
        if (UNLIKELY(next == first))
            batch = batch_for(draw, stamp->texture, stamp->nearest);
        else if (UNLIKELY(stamp->texture != batch.texture || stamp->nearest != batch.nearest ||
                          draw->mode != batch.mode ||
                          (draw->channels & ACC_RGBA) != batch.channels))
            break;

        acc_quad quad;
        acc_area area = quad.area = stamp->area;
        acc_place(&quad, stamp->pivot, draw, *turns++, view);
        if (UNLIKELY(!acc_can_show(draw) || !acc_is_well_placed(&quad, draw)))
            continue;
        uint32_t rgba = acc_rgba_of(draw->color);
        acc_point top_left = acc_corner_at(&quad, area.left, area.top);
        acc_point bottom_right = acc_corner_at(&quad, area.right, area.bottom);
        acc_stamp_vertex(next++, top_left, rgba, &stamp->uv[0]);
        acc_stamp_vertex(next++, acc_corner_at(&quad, area.right, area.top), rgba, &stamp->uv[1]);
        acc_stamp_vertex(next++, bottom_right, rgba, &stamp->uv[2]);
        acc_stamp_vertex(next++, top_left, rgba, &stamp->uv[0]);
        acc_stamp_vertex(next++, bottom_right, rgba, &stamp->uv[2]);
        acc_stamp_vertex(next++, acc_corner_at(&quad, area.left, area.bottom), rgba, &stamp->uv[3]);
    }
    if (next > first)
        add_vertices(batcher, batch, (uint32_t)(next - first));
    return (uint32_t)(draw - draws);
}

NEVER_INLINE static uint32_t make_batches(const acc_sprites *sprites, const acc_draw_list *list,
                                          const acc_view *view, acc_vertex *vertices,
                                          acc_batch *batches, QuadWriter *write) {
    if (!list || !list->items || !vertices || !batches)
        return 0;
    Batcher batcher = {.sprites = sprites,
                       .draws = list,
                       .view = view,
                       .write = write,
                       .vertices = vertices,
                       .batches = batches,
                       .texture = ACC_NO_TEXTURE};
    Stamps stamps;
    memset(stamps.sprites, 0, sizeof stamps.sprites);
    /* Sines are worked out a few draws ahead, where the processor can overlap them. */
    for (uint32_t done = 0; done < list->count;) {
        const acc_draw *draws = list->items + done;
        uint32_t count = list->count - done < AHEAD ? list->count - done : AHEAD;
        acc_point turns[AHEAD];
        for (uint32_t i = 0; i < count; i++)
            turns[i] = acc_turn_of(&draws[i]);
        for (uint32_t i = 0; i < count;) {
            uint32_t added = add_usual_draws(&batcher, &stamps, draws + i, turns + i, count - i);
            if (added == 0)
                add_any_draw(&batcher, &draws[i++]);
            i += added;
        }
        done += count;
    }
    return batcher.batch_count;
}

uint32_t acc_make_batches(const acc_sprites *sprites, const acc_draw_list *draws,
                          const acc_view *view, acc_vertex *vertices, acc_batch *batches) {
    return make_batches(sprites, draws, view, vertices, batches, write_plainly);
}

uint32_t acc_make_exact_batches(const acc_sprites *sprites, const acc_draw_list *draws,
                                const acc_view *view, acc_vertex *vertices, acc_batch *batches) {
    return make_batches(sprites, draws, view, vertices, batches, write_exactly);
}
