/* Quads to triangles, in runs that one draw call can take. */
#include "runtime/render/patch.h"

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

/* What all the vertices of a draw share. */
typedef struct Paint {
    acc_vector texel_size;
    uint8_t rgba[4];
} Paint;

/* The fields are set one by one: a whole struct is put together on the stack, and reading that back
 * stalls the processor. */
static inline void set_vertex(acc_vertex *vertex, const acc_corner *corner, const Paint *paint) {
    vertex->x = (float)corner->screen.x;
    vertex->y = (float)corner->screen.y;
    memcpy((char *)vertex + offsetof(acc_vertex, r), paint->rgba, sizeof paint->rgba);
    vertex->u = (float)(corner->texel.x * paint->texel_size.x);
    vertex->v = (float)(corner->texel.y * paint->texel_size.y);
}

/* A patch is a fan of triangles about its first corner. This is the one that ends at `last`. */
static inline void set_triangle(acc_vertex vertices[3], const acc_patch *patch, uint32_t last,
                                const Paint *paint) {
    set_vertex(&vertices[0], &patch->corners[0], paint);
    set_vertex(&vertices[1], &patch->corners[last - 1], paint);
    set_vertex(&vertices[2], &patch->corners[last], paint);
}

/* Cuts as much away as leaves at most four corners. That is all of it, unless the patch is turned
 * or sheared. The batch's scissor does the rest. */
static void cut_to_two_triangles(acc_patch *patch, acc_area clip) {
    const acc_area attempts[] = {{clip.left, clip.top, clip.right, clip.bottom},
                                 {clip.left, -INFINITY, INFINITY, INFINITY},
                                 {-INFINITY, clip.top, INFINITY, INFINITY},
                                 {-INFINITY, -INFINITY, clip.right, INFINITY},
                                 {-INFINITY, -INFINITY, INFINITY, clip.bottom}};
    for (size_t i = 0; i < sizeof attempts / sizeof attempts[0]; i++) {
        acc_patch cut = *patch;
        acc_cut_patch(&cut, attempts[i]);
        if (cut.count > 4)
            continue;
        *patch = cut;
        if (i == 0)
            return;
    }
}

/* Both of these take NULL for no clip, and give the number of vertices that they wrote. */
static uint32_t write_plainly(const acc_quad *quad, const acc_area *clip, const Paint *paint,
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

static uint32_t write_exactly(const acc_quad *quad, const acc_area *clip, const Paint *paint,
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

static bool same_state(const acc_batch *a, const acc_batch *b) {
    return a->texture == b->texture && a->mode == b->mode && a->channels == b->channels &&
           a->nearest == b->nearest && memcmp(&a->scissor, &b->scissor, sizeof a->scissor) == 0;
}

static uint32_t make_batches(const acc_sprites *sprites, const acc_draw_list *draws,
                             const acc_view *view, acc_vertex *vertices, acc_batch *batches,
                             bool exact) {
    if (!draws || !draws->items || !vertices || !batches)
        return 0;
    uint32_t batch_count = 0, vertex_count = 0;
    uint16_t texture = ACC_NO_TEXTURE;
    acc_vector texel_size = {0, 0};
    for (uint32_t i = 0; i < draws->count; i++) {
        const acc_draw *draw = &draws->items[i];
        acc_quad quad;
        if (!acc_draw_quad(sprites, draw, view, &quad))
            continue;
        if (quad.sprite.texture != texture) {
            texture = quad.sprite.texture;
            texel_size = texel_size_of(sprites, texture);
        }
        acc_area clip = draw->clip ? acc_clip_pixels(draws, draw, view) : (acc_area){0};
        uint32_t color = draw->color;
        Paint paint = {texel_size,
                       {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color,
                        (uint8_t)(color >> 24)}};
        uint32_t written = (exact ? write_exactly : write_plainly)(&quad, draw->clip ? &clip : NULL,
                                                                   &paint, &vertices[vertex_count]);
        if (written == 0)
            continue;
        acc_batch batch = {.first_vertex = vertex_count,
                           .texture = texture,
                           .mode = draw->mode,
                           .channels = draw->channels & ACC_RGBA,
                           .nearest = quad.sprite.flags & ACC_SPRITE_NEAREST};
        if (draw->clip && !exact)
            batch.scissor = scissor_of(clip);
        if (batch_count == 0 || !same_state(&batches[batch_count - 1], &batch))
            batches[batch_count++] = batch;
        batches[batch_count - 1].vertex_count += written;
        vertex_count += written;
    }
    return batch_count;
}

uint32_t acc_make_batches(const acc_sprites *sprites, const acc_draw_list *draws,
                          const acc_view *view, acc_vertex *vertices, acc_batch *batches) {
    return make_batches(sprites, draws, view, vertices, batches, false);
}

uint32_t acc_make_exact_batches(const acc_sprites *sprites, const acc_draw_list *draws,
                                const acc_view *view, acc_vertex *vertices, acc_batch *batches) {
    return make_batches(sprites, draws, view, vertices, batches, true);
}
