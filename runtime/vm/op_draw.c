/* Builds the draws whose numbers may be at fault. */
#include "runtime/vm/op_draw.h"

COLD NEVER_INLINE Outcome acc_draw_fault(const Machine *machine, uint32_t sprite) {
    return fault(sprite >= machine->sprite_count && sprite != SPRITE_NOT_FINITE
                     ? ACC_FAULT_UNKNOWN_SPRITE
                     : ACC_FAULT_NOT_FINITE);
}

/* `check` is that of the draw's numbers, other than its position. */
ALWAYS_INLINE Outcome finish_draw(Machine *machine, acc_draw *draw, uint32_t sprite, uint64_t color,
                                  float check) {
    if (UNLIKELY(sprite >= machine->sprite_count) || UNLIKELY(color > UINT32_MAX) ||
        UNLIKELY(isunordered(0 * draw->x * draw->y, check)))
        return acc_draw_fault(machine, sprite);
    return keep_draw(machine, draw);
}

NEVER_INLINE Outcome acc_draw_moved(RUNNING, uint32_t sprite, float x, float y, uint64_t color) {
    acc_draw *draw = machine->next_draw;
    place_draw(machine, object, draw, sprite, (uint32_t)color, x, y);
    return finish_draw(machine, draw, sprite, color, 0);
}

NEVER_INLINE Outcome acc_draw_scaled(RUNNING, uint32_t sprite, float x, float y, float sx, float sy,
                                     uint64_t color) {
    acc_draw *draw = machine->next_draw;
    draw->sx = place_draw(machine, object, draw, sprite, (uint32_t)color, x, y) * sx;
    draw->sy = sy;
    return finish_draw(machine, draw, sprite, color, 0 * sx * sy);
}

NEVER_INLINE Outcome acc_draw_turned(RUNNING, uint32_t sprite, float x, float y, float sx, float sy,
                                     float rot, uint64_t color) {
    acc_draw *draw = machine->next_draw;
    float facing = place_draw(machine, object, draw, sprite, (uint32_t)color, x, y);
    draw->sx = facing * sx;
    draw->sy = sy;
    draw->rot = facing * rot;
    return finish_draw(machine, draw, sprite, color, 0 * sx * sy * rot);
}

NEVER_INLINE Outcome acc_op_DRAWPART(RUNNING, double sprite, float x, float y, float left,
                                     float top, float right, float bottom, double color) {
    acc_draw *draw = machine->next_draw;
    uint32_t number = sprite_number(sprite);
    uint64_t bits = acc_color_bits(color);
    place_draw(machine, object, draw, number | ACC_SHAPE_PART << 16, (uint32_t)bits, x, y);
    draw->rect = (acc_rect){left, top, right, bottom};
    return finish_draw(machine, draw, number, bits, check_rect(draw->rect));
}

NEVER_INLINE Outcome acc_op_RECT(RUNNING, float left, float top, float right, float bottom,
                                 double color) {
    acc_draw *draw = machine->next_draw;
    uint64_t bits = acc_color_bits(color);
    place_draw(machine, object, draw, ACC_SHAPE_RECT << 16, (uint32_t)bits, 0, 0);
    draw->rect = (acc_rect){left, top, right, bottom};
    if (UNLIKELY(bits > UINT32_MAX) || UNLIKELY(isnan(check_rect(draw->rect))))
        return fault(ACC_FAULT_NOT_FINITE);
    return keep_draw(machine, draw);
}
