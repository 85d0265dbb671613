/* How an object's draw reaches the draw list. Inline, as this is most of what the VM does. */
#ifndef ACC_VM_DRAWING_H
#define ACC_VM_DRAWING_H

#include "runtime/vm/arithmetic.h"
#include "runtime/vm/draw_list.h"
#include "runtime/vm/machine.h"

/* Which of its optional operands a draw instruction has. */
enum { PLAIN = 0, SCALED = 1, ROTATED = 2 };

/* The object's draw at its own position, with nothing to draw yet. */
ALWAYS_INLINE acc_draw object_draw(const Object *object) {
    return (acc_draw){.x = object->x,
                      .y = object->y,
                      .sx = object->facing,
                      .sy = 1,
                      .mode = object->mode,
                      .channels = object->channels,
                      .layer = object->layer,
                      .reserved_zero = object->reserved_zero};
}

/* x - x is 0, or NaN if x is not finite, so one comparison checks a sum of these. */
ALWAYS_INLINE float zero_if_finite(float x) {
    return x - x; // NOLINT(misc-redundant-expression)
}

/* draw, draws, drawr and drawsr. The verifier saw that their operands are finite. */
ALWAYS_INLINE void draw_constant(Machine *machine, const Object *object, Code *at, int form) {
    acc_draw draw = object_draw(object);
    float facing = object->facing;
    draw.sprite = read_SPRITE(at);
    draw.x += facing * read_SHORT(at);
    draw.y += read_SHORT(at);
    if (form & SCALED) {
        draw.sx *= read_FLOAT(at);
        draw.sy = read_FLOAT(at);
    }
    if (form & ROTATED)
        draw.rot = facing * read_FLOAT(at);
    draw.color = read_COLOR(at);
    if (UNLIKELY(draw.sprite >= machine->sprite_count))
        acc_report_fault(machine, object, *at, ACC_FAULT_UNKNOWN_SPRITE);
    else
        acc_append_draw(&machine->world->draws, &draw);
}

/* Reads the sprite and the position, which every computed draw of a sprite starts with. */
ALWAYS_INLINE double read_placed_sprite(const Machine *machine, const Object *object, Code *at,
                                        acc_draw *draw) {
    double sprite = acc_nudged(read_value(machine, at));
    draw->x += object->facing * (float)read_value(machine, at);
    draw->y += (float)read_value(machine, at);
    return sprite;
}

/* Reads the colour, which every computed draw ends with, and draws if all is well. `check` is a
 * sum of zero_if_finite. */
ALWAYS_INLINE void finish_draw(Machine *machine, const Object *object, Code *at, acc_draw *draw,
                               double sprite, float check) {
    double color = read_value(machine, at);
    check += zero_if_finite(draw->x) + zero_if_finite(draw->y);
    if (UNLIKELY(!acc_is_color(color + check))) {
        acc_report_fault(machine, object, *at, ACC_FAULT_NOT_FINITE);
    } else if (UNLIKELY(draw->shape != ACC_SHAPE_RECT &&
                        !(sprite >= 0 && sprite < machine->sprite_count))) {
        acc_report_fault(machine, object, *at,
                         isfinite(sprite) ? ACC_FAULT_UNKNOWN_SPRITE : ACC_FAULT_NOT_FINITE);
    } else {
        draw->sprite = (uint16_t)sprite;
        draw->color = (uint32_t)color;
        acc_append_draw(&machine->world->draws, draw);
    }
}

ALWAYS_INLINE void draw_computed(Machine *machine, const Object *object, Code *at, int form) {
    acc_draw draw = object_draw(object);
    double sprite = read_placed_sprite(machine, object, at, &draw);
    float check = 0;
    if (form & SCALED) {
        draw.sx *= (float)read_value(machine, at);
        draw.sy = (float)read_value(machine, at);
        check += zero_if_finite(draw.sx) + zero_if_finite(draw.sy);
    }
    if (form & ROTATED) {
        draw.rot = object->facing * (float)read_value(machine, at);
        check += zero_if_finite(draw.rot);
    }
    finish_draw(machine, object, at, &draw, sprite, check);
}

#endif
