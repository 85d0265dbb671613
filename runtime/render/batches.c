/* Quads to triangles, in runs that one draw call can take. */
#include "runtime/render/quad.h"

static void write_triangles(const acc_sprites *sprites, const acc_quad *quad, uint32_t color,
                            acc_vertex vertices[ACC_VERTICES_PER_DRAW]) {
    acc_vector texel_size = {0, 0};
    if (quad->sprite.texture != ACC_NO_TEXTURE) {
        acc_texture texture = acc_texture_at(sprites, quad->sprite.texture);
        texel_size = (acc_vector){1.0 / texture.width, 1.0 / texture.height};
    }
    acc_vector corners[4], texels[4];
    acc_quad_corners(quad, corners);
    acc_quad_texels(quad, texels);
    acc_vertex made[4];
    for (int i = 0; i < 4; i++) {
        made[i] = (acc_vertex){.x = (float)corners[i].x,
                               .y = (float)corners[i].y,
                               .r = (uint8_t)(color >> 16),
                               .g = (uint8_t)(color >> 8),
                               .b = (uint8_t)color,
                               .a = (uint8_t)(color >> 24),
                               .u = (float)(texels[i].x * texel_size.x),
                               .v = (float)(texels[i].y * texel_size.y)};
    }
    vertices[0] = vertices[3] = made[0];
    vertices[1] = made[1];
    vertices[2] = vertices[4] = made[2];
    vertices[5] = made[3];
}

static bool same_state(const acc_batch *a, const acc_batch *b) {
    return a->texture == b->texture && a->mode == b->mode && a->channels == b->channels &&
           a->nearest == b->nearest;
}

uint32_t acc_make_batches(const acc_sprites *sprites, const acc_draw_list *draws,
                          const acc_view *view, acc_vertex *vertices, acc_batch *batches) {
    uint32_t batch_count = 0, vertex_count = 0;
    for (uint32_t i = 0; i < draws->count; i++) {
        const acc_draw *draw = &draws->items[i];
        acc_quad quad;
        if (!acc_draw_quad(sprites, draw, view, &quad))
            continue;
        acc_batch batch = {.first_vertex = vertex_count,
                           .texture = quad.sprite.texture,
                           .mode = draw->mode,
                           .channels = draw->channels & ACC_RGBA,
                           .nearest = quad.sprite.flags & ACC_SPRITE_NEAREST};
        if (batch_count == 0 || !same_state(&batches[batch_count - 1], &batch))
            batches[batch_count++] = batch;
        write_triangles(sprites, &quad, draw->color, &vertices[vertex_count]);
        vertex_count += ACC_VERTICES_PER_DRAW;
        batches[batch_count - 1].vertex_count += ACC_VERTICES_PER_DRAW;
    }
    return batch_count;
}
