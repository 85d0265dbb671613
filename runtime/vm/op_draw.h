/* The meanings of the instructions that draw, which are most of the VM's work.
 *
 * A draw is built where it will stay, at `next_draw`, and kept by moving that on. Building it
 * elsewhere and copying it takes three times as long. The list has one spare place for this. */
#ifndef ACC_VM_OP_DRAW_H
#define ACC_VM_OP_DRAW_H

#include "runtime/vm/arithmetic.h"
#include "runtime/vm/groups.h"

/* A product that starts with 0 stays 0, unless a factor is not finite, which makes it NaN. So one
 * comparison checks many numbers. Such a product is called a `check` here. */
ALWAYS_INLINE float check_rect(acc_rect rect) {
    return 0 * rect.left * rect.top * rect.right * rect.bottom;
}

/* These two are what sprite_number gives in place of a sprite. */
enum { SPRITE_UNKNOWN = 1 << 16, SPRITE_NOT_FINITE };

ALWAYS_INLINE uint32_t sprite_number(double sprite) {
    sprite = acc_nudged(sprite);
    if (UNLIKELY(!(sprite >= 0 && sprite < SPRITE_UNKNOWN)))
        return isnan(0 * sprite) ? SPRITE_NOT_FINITE : SPRITE_UNKNOWN;
    return (uint32_t)(int32_t)sprite;
}

/* An object's mode, channels and layer, as they lie in a draw. Instructions write them all at once,
 * since a read of bytes that were just written one by one has to wait for the cache. */
ALWAYS_INLINE uint32_t look_of(const Object *object) {
    uint32_t look;
    memcpy(&look, (const char *)object + offsetof(Object, mode), sizeof look);
    return look;
}

ALWAYS_INLINE void set_look(Object *object, uint32_t look) {
    memcpy((char *)object + offsetof(Object, mode), &look, sizeof look);
}

/* The fault of a draw that cannot be made. */
Outcome acc_draw_fault(const Machine *machine, uint32_t sprite);

/* Fills in a draw that is unscaled and upright, and gives the origin's facing. A shape may be in
 * the upper half of `sprite`. */
ALWAYS_INLINE float place_draw(RUNNING, acc_draw *draw, uint32_t sprite, uint32_t color, float x,
                               float y) {
    const Object *origin = machine->origin;
    float facing = origin->facing;
    x = origin->x + facing * x;
    y = origin->y + y;
    uint64_t look = sprite | (uint64_t)look_of(object) << 32;

    draw->x = x;
    draw->y = y;
    draw->sx = facing;
    draw->sy = 1;
    draw->rot = 0;
    draw->color = color;
    memcpy((char *)draw + offsetof(acc_draw, sprite), &look, sizeof look);
    memset(&draw->rect, 0, sizeof *draw - offsetof(acc_draw, rect));
    return facing;
}

ALWAYS_INLINE Outcome keep_draw(Machine *machine, acc_draw *draw) {
    if (UNLIKELY(draw >= machine->plain_end))
        return (Outcome){.faults = DRAW_UNFINISHED};
    machine->next_draw = draw + 1;
    return go_on();
}

/* `check` is that of the draw's numbers, other than its position. */
ALWAYS_INLINE Outcome finish_draw(Machine *machine, acc_draw *draw, uint32_t sprite, uint64_t color,
                                  float check) {
    if (UNLIKELY(sprite >= machine->sprite_count) || UNLIKELY(color > UINT32_MAX) ||
        UNLIKELY(isunordered(0 * draw->x * draw->y, check)))
        return (Outcome){.faults = acc_draw_fault(machine, sprite).faults};
    return keep_draw(machine, draw);
}

/* In these three, `color` is as acc_color_bits gives it. */
ALWAYS_INLINE Outcome draw_moved(RUNNING, uint32_t sprite, float x, float y, uint64_t color) {
    acc_draw *draw = machine->next_draw;
    place_draw(machine, object, draw, sprite, (uint32_t)color, x, y);
    return finish_draw(machine, draw, sprite, color, 0);
}

ALWAYS_INLINE Outcome draw_scaled(RUNNING, uint32_t sprite, float x, float y, float sx, float sy,
                                  uint64_t color) {
    acc_draw *draw = machine->next_draw;
    draw->sx = place_draw(machine, object, draw, sprite, (uint32_t)color, x, y) * sx;
    draw->sy = sy;
    return finish_draw(machine, draw, sprite, color, 0 * sx * sy);
}

ALWAYS_INLINE Outcome draw_turned(RUNNING, uint32_t sprite, float x, float y, float sx, float sy,
                                  float rot, uint64_t color) {
    acc_draw *draw = machine->next_draw;
    float facing = place_draw(machine, object, draw, sprite, (uint32_t)color, x, y);
    draw->sx = facing * sx;
    draw->sy = sy;
    draw->rot = facing * rot;
    return finish_draw(machine, draw, sprite, color, 0 * sx * sy * rot);
}

/* With constant operands, which the verifier has seen to be finite, only the sprite can be at
 * fault.
 */
ALWAYS_INLINE Outcome finish_constant(Machine *machine, acc_draw *draw, uint16_t sprite) {
    return UNLIKELY(sprite >= machine->sprite_count) ? fault(ACC_FAULT_UNKNOWN_SPRITE)
                                                     : keep_draw(machine, draw);
}

ALWAYS_INLINE Outcome acc_op_DRAW(RUNNING, uint16_t sprite, int16_t x, int16_t y, uint32_t color) {
    acc_draw *draw = machine->next_draw;
    place_draw(machine, object, draw, sprite, color, x, y);
    return finish_constant(machine, draw, sprite);
}

ALWAYS_INLINE Outcome acc_op_DRAWS(RUNNING, uint16_t sprite, int16_t x, int16_t y, float sx,
                                   float sy, uint32_t color) {
    acc_draw *draw = machine->next_draw;
    draw->sx = place_draw(machine, object, draw, sprite, color, x, y) * sx;
    draw->sy = sy;
    return finish_constant(machine, draw, sprite);
}

/* The less common instructions share one copy of draw_scaled, and one of draw_turned. */
Outcome acc_draw_scaled(RUNNING, uint32_t sprite, float x, float y, float sx, float sy,
                        uint64_t color);
Outcome acc_draw_turned(RUNNING, uint32_t sprite, float x, float y, float sx, float sy, float rot,
                        uint64_t color);

#define acc_op_DRAWSR acc_draw_turned

ALWAYS_INLINE Outcome acc_op_DRAWR(RUNNING, uint16_t sprite, int16_t x, int16_t y, float rot,
                                   uint32_t color) {
    return acc_draw_turned(machine, object, sprite, x, y, 1, 1, rot, color);
}

ALWAYS_INLINE Outcome acc_op_DRAW_TINT(RUNNING, uint16_t sprite, int16_t x, int16_t y,
                                       double color) {
    return draw_moved(machine, object, sprite, x, y, acc_color_bits(color));
}

ALWAYS_INLINE Outcome acc_op_DRAWS_TINT(RUNNING, uint16_t sprite, int16_t x, int16_t y, float sx,
                                        float sy, double color) {
    return acc_draw_scaled(machine, object, sprite, x, y, sx, sy, acc_color_bits(color));
}

ALWAYS_INLINE Outcome acc_op_DRAWR_TINT(RUNNING, uint16_t sprite, int16_t x, int16_t y, float rot,
                                        double color) {
    return acc_draw_turned(machine, object, sprite, x, y, 1, 1, rot, acc_color_bits(color));
}

ALWAYS_INLINE Outcome acc_op_DRAWSR_TINT(RUNNING, uint16_t sprite, int16_t x, int16_t y, float sx,
                                         float sy, float rot, double color) {
    return acc_draw_turned(machine, object, sprite, x, y, sx, sy, rot, acc_color_bits(color));
}

ALWAYS_INLINE Outcome acc_op_DRAW_V(RUNNING, double sprite, float x, float y, double color) {
    return draw_moved(machine, object, sprite_number(sprite), x, y, acc_color_bits(color));
}

ALWAYS_INLINE Outcome acc_op_DRAWS_V(RUNNING, double sprite, float x, float y, float sx, float sy,
                                     double color) {
    return draw_scaled(machine, object, sprite_number(sprite), x, y, sx, sy, acc_color_bits(color));
}

ALWAYS_INLINE Outcome acc_op_DRAWSR_V(RUNNING, double sprite, float x, float y, float sx, float sy,
                                      float rot, double color) {
    return draw_turned(machine, object, sprite_number(sprite), x, y, sx, sy, rot,
                       acc_color_bits(color));
}

ALWAYS_INLINE Outcome acc_op_DRAWR_V(RUNNING, double sprite, float x, float y, float rot,
                                     double color) {
    return acc_op_DRAWSR_V(machine, object, sprite, x, y, 1, 1, rot, color);
}

Outcome acc_op_DRAWPART(RUNNING, double sprite, float x, float y, float left, float top,
                        float right, float bottom, double color);
Outcome acc_op_RECT(RUNNING, float left, float top, float right, float bottom, double color);

/* ---- How later draws look -------------------------------------------------------------------- */

ALWAYS_INLINE Outcome acc_op_SETDRAWMODE(RUNNING, uint8_t mode, uint8_t channels) {
    set_look(object, (look_of(object) & 0xffff0000) | (uint32_t)channels << 8 | mode);
    return go_on();
}

ALWAYS_INLINE Outcome acc_op_SWAP_MODE(RUNNING, double *result, double mode) {
    if (UNLIKELY(!(mode >= 0 && mode < ACC_MODE_COUNT)))
        return fault(ACC_FAULT_OUT_OF_RANGE);
    uint32_t look = look_of(object);
    set_look(object, (look & 0xffffff00) | (uint8_t)mode);
    return give_result(result, (uint8_t)look);
}

ALWAYS_INLINE Outcome acc_op_LAYER(RUNNING, double layer) {
    /* The cast rounds down. */
    layer = acc_nudged(layer);
    if (UNLIKELY(!(layer >= 0 && layer < ACC_LAYERS)))
        return fault(ACC_FAULT_OUT_OF_RANGE);
    set_look(object, (look_of(object) & 0xffff) | (uint32_t)(uint8_t)layer << 16);
    machine->state->uses_layers |= (uint8_t)layer;
    return go_on();
}

ALWAYS_INLINE Outcome acc_op_MIRROR(RUNNING, double condition) {
    object->facing = condition != 0 ? -1 : 1;
    machine->pose_changed = true;
    return go_on();
}

#endif
