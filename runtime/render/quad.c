/* Draws to quads: pivots, scale, shear, rotation, the view, and what packing did to the sprite. */
#include "runtime/render/placement.h"

bool acc_draw_outline(const acc_sprites *sprites, const acc_draw *draw, const acc_view *view,
                      acc_quad *quad) {
    quad->is_slice = false;
    if (draw->shape == ACC_SHAPE_RECT || acc_is_slice(draw)) {
        quad->sprite = (acc_sprite){.texture = ACC_NO_TEXTURE};
        quad->area = acc_area_of(draw->rect);
    } else if (sprites && (draw->shape == ACC_SHAPE_SPRITE || draw->shape == ACC_SHAPE_PART)) {
        quad->sprite = acc_sprite_at(sprites, draw->sprite);
        quad->area = (acc_area){0, 0, quad->sprite.width, quad->sprite.height};
        if (draw->shape == ACC_SHAPE_PART)
            quad->area = acc_area_intersect(quad->area, acc_area_of(draw->rect));
    } else {
        return false;
    }
    acc_place(quad, acc_pivot_of(&quad->sprite), draw, acc_turn_of(draw), view);
    return !acc_area_empty(quad->area) && acc_is_well_placed(quad, draw) &&
           (!acc_is_slice(draw) || acc_cut_slice(sprites, draw, quad));
}

bool acc_draw_quad(const acc_sprites *sprites, const acc_draw *draw, const acc_view *view,
                   acc_quad *quad) {
    if (!acc_can_show(draw) || !acc_draw_outline(sprites, draw, view, quad))
        return false;
    if (draw->shape == ACC_SHAPE_RECT)
        return true;
    const acc_sprite *sprite = &quad->sprite;
    quad->area = acc_area_intersect(quad->area, acc_kept_area(sprite));
    return sprite->w && sprite->h && !acc_area_empty(quad->area);
}

/* ---- Clips ---- */

/* The edge between the pixels whose centres lie before a place and the others. */
NEVER_INLINE static double pixel_edge(double place) {
    return acc_first_pixel(acc_clamp(place, -ACC_FURTHEST_PIXEL, ACC_FURTHEST_PIXEL));
}

acc_area acc_clip_pixels(const acc_draw_list *list, const acc_draw *draw, const acc_view *view) {
    acc_area clip = acc_clip_on_screen(list, draw, view);
    if (acc_area_empty(clip))
        return (acc_area){0};
    return (acc_area){pixel_edge(clip.left), pixel_edge(clip.top), pixel_edge(clip.right),
                      pixel_edge(clip.bottom)};
}
