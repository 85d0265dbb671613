/* The draws that are not inline. */
#include "runtime/vm/op_draw.h"

COLD NEVER_INLINE Outcome acc_draw_fault(const Machine *machine, uint32_t sprite) {
    return fault(sprite >= machine->sprite_count && sprite != SPRITE_NOT_FINITE
                     ? ACC_FAULT_UNKNOWN_SPRITE
                     : ACC_FAULT_NOT_FINITE);
}

NEVER_INLINE Outcome acc_draw_scaled(RUNNING, uint32_t sprite, float x, float y, float sx, float sy,
                                     uint64_t color) {
    return draw_scaled(machine, object, sprite, x, y, sx, sy, color);
}

NEVER_INLINE Outcome acc_draw_turned(RUNNING, uint32_t sprite, float x, float y, float sx, float sy,
                                     float rot, uint64_t color) {
    return draw_turned(machine, object, sprite, x, y, sx, sy, rot, color);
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
