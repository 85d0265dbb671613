/* The usual draw is of a whole packed sprite. A stamp is all that a GPU's vertices for it take from
 * the sprite, worked out once for many draws. */
#ifndef ACC_RENDER_STAMP_H
#define ACC_RENDER_STAMP_H

#include "runtime/render/placement.h"
#include "runtime/render/vertices.h"

#include <string.h>

typedef struct acc_sprite_stamp {
    acc_pivot pivot;
    acc_area area;
    acc_point uv[4];
    uint16_t texture;
    bool nearest, is_usual;
} acc_sprite_stamp;

static inline void acc_make_stamp(acc_sprite_stamp *stamp, const acc_sprite *sprite,
                                  acc_vector texel_size) {
    acc_area area =
        acc_area_intersect((acc_area){0, 0, sprite->width, sprite->height}, acc_kept_area(sprite));
    stamp->is_usual =
        sprite->w && sprite->h && !acc_area_empty(area) && !(sprite->flags & ACC_SPRITE_BORDERLESS);
    stamp->pivot = acc_pivot_of(sprite);
    stamp->area = area;
    stamp->texture = sprite->texture;
    stamp->nearest = sprite->flags & ACC_SPRITE_NEAREST;
    acc_vector first = acc_on_texture(sprite, area.left, area.top);
    acc_vector last = acc_on_texture(sprite, area.right, area.bottom);
    acc_point a = {(float)(first.x * texel_size.x), (float)(first.y * texel_size.y)};
    acc_point b = {(float)(last.x * texel_size.x), (float)(last.y * texel_size.y)};
    bool is_rotated = sprite->flags & ACC_SPRITE_ROTATED;
    stamp->uv[0] = a;
    stamp->uv[is_rotated ? 3 : 1] = (acc_point){b.x, a.y};
    stamp->uv[2] = b;
    stamp->uv[is_rotated ? 1 : 3] = (acc_point){a.x, b.y};
}

static inline void acc_stamp_vertex(acc_vertex *vertex, acc_point place, uint32_t rgba,
                                    const acc_point *uv) {
    memcpy(vertex, &place, sizeof place);
    memcpy((char *)vertex + offsetof(acc_vertex, r), &rgba, sizeof rgba);
    memcpy((char *)vertex + offsetof(acc_vertex, u), uv, sizeof *uv);
}

static inline acc_point acc_corner_at(const acc_quad *quad, double x, double y) {
    acc_vector corner = acc_quad_point(quad, x, y);
    return (acc_point){(float)corner.x, (float)corner.y};
}

#endif
