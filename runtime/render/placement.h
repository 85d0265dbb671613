/* The steps from a draw to its quad. They are inline, so that batches.c can run them in a tight
 * loop, while quad.c runs them for every kind of draw. */
#ifndef ACC_RENDER_PLACEMENT_H
#define ACC_RENDER_PLACEMENT_H

#include "runtime/format/sprites.h"
#include "runtime/render/quad.h"
#include "runtime/vm/transform.h"

#include <float.h>

static inline bool acc_can_show(const acc_draw *draw) {
    return draw->color >> 24 != 0 && draw->channels & ACC_RGBA && draw->mode < ACC_MODE_COUNT;
}

static inline double acc_zoom_of(const acc_view *view) {
    return !view || view->zoom == 0 ? 1 : view->zoom;
}

static inline acc_vector acc_on_screen(acc_vector point, const acc_view *view, uint8_t layer) {
    if (!view)
        return point;
    acc_point offset = view->layer_offsets ? view->layer_offsets[layer] : (acc_point){0};
    double zoom = acc_zoom_of(view);
    return (acc_vector){(point.x + offset.x) * zoom + view->origin.x,
                        (point.y + offset.y) * zoom + view->origin.y};
}

static inline acc_area acc_clip_on_screen(const acc_draw_list *list, const acc_draw *draw,
                                          const acc_view *view) {
    acc_area clip = acc_clip_area(list, draw);
    acc_vector a = acc_on_screen((acc_vector){clip.left, clip.top}, view, draw->layer);
    acc_vector b = acc_on_screen((acc_vector){clip.right, clip.bottom}, view, draw->layer);
    return acc_zoom_of(view) > 0 ? (acc_area){a.x, a.y, b.x, b.y} : (acc_area){b.x, b.y, a.x, a.y};
}

/* A pivot inside a pixel of the image lands at the same place inside a pixel of the world, or the
 * sprite would be blurred at rest. The shift is the same at every scale and angle, so no tween
 * jumps. */
typedef struct acc_pivot {
    acc_vector in_image, shift;
} acc_pivot;

static inline acc_pivot acc_pivot_of(const acc_sprite *sprite) {
    return (acc_pivot){{sprite->pivot_x, sprite->pivot_y},
                       {acc_pivot_shift(sprite->pivot_x), acc_pivot_shift(sprite->pivot_y)}};
}

static inline acc_point acc_turn_of(const acc_draw *draw) {
    return draw->rot == 0 ? (acc_point){1, 0} : acc_direction(draw->rot);
}

/* Sets the quad's `origin`, `across` and `down`. */
ALWAYS_INLINE void acc_place(acc_quad *quad, acc_pivot pivot, const acc_draw *draw, acc_point turn,
                             const acc_view *view) {
    acc_vector at = {draw->x + pivot.shift.x, draw->y + pivot.shift.y};
    at = acc_on_screen(at, view, draw->layer);
    acc_vector unit = {turn.x, turn.y};
    double sx = draw->sx * acc_zoom_of(view), sy = draw->sy * acc_zoom_of(view);
    double left = pivot.in_image.x, top = pivot.in_image.y;
    quad->across = (acc_vector){unit.x * sx, unit.y * sx};
    quad->down =
        (acc_vector){(unit.x * draw->shear - unit.y) * sy, (unit.y * draw->shear + unit.x) * sy};
    quad->origin = (acc_vector){at.x - left * quad->across.x - top * quad->down.x,
                                at.y - left * quad->across.y - top * quad->down.y};
}

/* Whether the placed quad has an area, and every corner fits a float. All terms are added up, so
 * one NaN or infinity fails it. */
static inline bool acc_is_well_placed(const acc_quad *quad, const acc_draw *draw) {
    double width = fabs(quad->area.left) + fabs(quad->area.right);
    double height = fabs(quad->area.top) + fabs(quad->area.bottom);
    return draw->sx != 0 && draw->sy != 0 &&
           fabs(quad->origin.x) + fabs(quad->origin.y) +
                   width * (fabs(quad->across.x) + fabs(quad->across.y)) +
                   height * (fabs(quad->down.x) + fabs(quad->down.y)) <
               FLT_MAX;
}

/* Smoothing spreads the outermost kept texels half a texel into what was trimmed. */
static inline int acc_halves_grown(const acc_sprite *sprite, unsigned side) {
    return (sprite->flags & side) != 0;
}

/* The part of a sprite's whole image that packing kept. */
static inline acc_area acc_kept_area(const acc_sprite *sprite) {
    int left = 2 * sprite->left - acc_halves_grown(sprite, ACC_SPRITE_TRIMMED_LEFT);
    int top = 2 * sprite->top - acc_halves_grown(sprite, ACC_SPRITE_TRIMMED_TOP);
    int right = 2 * (sprite->left + sprite->w) + acc_halves_grown(sprite, ACC_SPRITE_TRIMMED_RIGHT);
    int bottom =
        2 * (sprite->top + sprite->h) + acc_halves_grown(sprite, ACC_SPRITE_TRIMMED_BOTTOM);
    return (acc_area){left / 2.0, top / 2.0, right / 2.0, bottom / 2.0};
}

#endif
