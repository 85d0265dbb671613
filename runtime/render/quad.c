/* Draws to quads: pivots, scale, rotation, the view, and what packing did to the sprite. */
#include "runtime/render/quad.h"

#include <float.h>
#include <math.h>

/* The cosine and sine. */
static acc_vector direction(float angle) {
    if (angle == 0)
        return (acc_vector){1, 0};
    /* Rounding to float drops the last bits, in which maths libraries differ. */
    acc_vector unit = {(float)cos((double)angle), (float)sin((double)angle)};
    /* The float nearest to a quarter turn means that turn. Its slight tilt would fray an edge
     * that runs through pixel centres. */
    double slack = acc_lesser(fabsf(angle) * FLT_EPSILON / 2, 1e-6);
    if (fabs(unit.x) < slack)
        unit.x = 0;
    if (fabs(unit.y) < slack)
        unit.y = 0;
    return unit;
}

static void place(acc_quad *quad, const acc_draw *draw, const acc_view *view) {
    acc_vector pivot = {draw->x, draw->y};
    double zoom = 1;
    if (view) {
        acc_point offset = view->layer_offsets ? view->layer_offsets[draw->layer] : (acc_point){0};
        zoom = view->zoom == 0 ? 1 : view->zoom;
        pivot.x = (pivot.x + offset.x) * zoom + view->origin.x;
        pivot.y = (pivot.y + offset.y) * zoom + view->origin.y;
    }
    acc_vector unit = direction(draw->rot);
    double sx = draw->sx * zoom, sy = draw->sy * zoom;
    double left = quad->sprite.pivot_x, top = quad->sprite.pivot_y;
    quad->across = (acc_vector){unit.x * sx, unit.y * sx};
    quad->down = (acc_vector){-unit.y * sy, unit.x * sy};
    quad->origin = (acc_vector){pivot.x - left * quad->across.x - top * quad->down.x,
                                pivot.y - left * quad->across.y - top * quad->down.y};
}

/* Adds up every term of every corner, so that one NaN or infinity anywhere fails it. */
static bool fits_floats(const acc_quad *quad) {
    double width = fabs(quad->area.left) + fabs(quad->area.right);
    double height = fabs(quad->area.top) + fabs(quad->area.bottom);
    return fabs(quad->origin.x) + fabs(quad->origin.y) +
               width * (fabs(quad->across.x) + fabs(quad->across.y)) +
               height * (fabs(quad->down.x) + fabs(quad->down.y)) <
           FLT_MAX;
}

bool acc_draw_outline(const acc_sprites *sprites, const acc_draw *draw, const acc_view *view,
                      acc_quad *quad) {
    if (draw->shape == ACC_SHAPE_RECT) {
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
    place(quad, draw, view);
    return !acc_area_empty(quad->area) && draw->sx != 0 && draw->sy != 0 && fits_floats(quad);
}

/* Smoothing spreads the outermost kept texels half a texel into what was trimmed. */
static double growth(const acc_sprite *sprite, unsigned side) {
    return sprite->flags & side ? 0.5 : 0;
}

bool acc_draw_quad(const acc_sprites *sprites, const acc_draw *draw, const acc_view *view,
                   acc_quad *quad) {
    if (draw->color >> 24 == 0 || !(draw->channels & ACC_RGBA) || draw->mode >= ACC_MODE_COUNT ||
        !acc_draw_outline(sprites, draw, view, quad))
        return false;
    if (draw->shape == ACC_SHAPE_RECT)
        return true;
    const acc_sprite *sprite = &quad->sprite;
    acc_area kept = {sprite->left - growth(sprite, ACC_SPRITE_TRIMMED_LEFT),
                     sprite->top - growth(sprite, ACC_SPRITE_TRIMMED_TOP),
                     sprite->left + sprite->w + growth(sprite, ACC_SPRITE_TRIMMED_RIGHT),
                     sprite->top + sprite->h + growth(sprite, ACC_SPRITE_TRIMMED_BOTTOM)};
    quad->area = acc_area_intersect(quad->area, kept);
    return sprite->w && sprite->h && !acc_area_empty(quad->area);
}

static acc_vector on_screen(const acc_quad *quad, double x, double y) {
    return (acc_vector){quad->origin.x + x * quad->across.x + y * quad->down.x,
                        quad->origin.y + x * quad->across.y + y * quad->down.y};
}

void acc_quad_corners(const acc_quad *quad, acc_vector corners[4]) {
    corners[0] = on_screen(quad, quad->area.left, quad->area.top);
    corners[1] = on_screen(quad, quad->area.right, quad->area.top);
    corners[2] = on_screen(quad, quad->area.right, quad->area.bottom);
    corners[3] = on_screen(quad, quad->area.left, quad->area.bottom);
}

static acc_vector on_texture(const acc_sprite *sprite, acc_vector point) {
    double x = point.x - sprite->left, y = point.y - sprite->top;
    if (sprite->flags & ACC_SPRITE_ROTATED)
        return (acc_vector){sprite->x + sprite->h - y, sprite->y + x};
    return (acc_vector){sprite->x + x, sprite->y + y};
}

void acc_quad_texels(const acc_quad *quad, acc_vector texels[4]) {
    acc_area area = quad->area;
    texels[0] = on_texture(&quad->sprite, (acc_vector){area.left, area.top});
    texels[1] = on_texture(&quad->sprite, (acc_vector){area.right, area.top});
    texels[2] = on_texture(&quad->sprite, (acc_vector){area.right, area.bottom});
    texels[3] = on_texture(&quad->sprite, (acc_vector){area.left, area.bottom});
}
