/* How an object's draw reaches the draw list. Inline, as this is most of what the VM does.
 *
 * A draw is built where it will stay, at `next_draw`, and kept by moving that on. Building it
 * elsewhere and copying it takes three times as long. The list has one spare place for this. */
#ifndef ACC_VM_DRAWING_H
#define ACC_VM_DRAWING_H

#include "runtime/vm/arithmetic.h"
#include "runtime/vm/machine.h"

/* Which of its optional operands a draw instruction has, and whether its colour is a register. */
enum { PLAIN = 0, SCALED = 1, ROTATED = 2, TINTED = 4 };

/* What a draw instruction says, relative to its object. */
typedef struct Pose {
    float x, y, sx, sy, rot;
} Pose;

/* Fills in all but the sprite and the colour. The result is 0, or NaN if a number is not finite:
 * a product that starts with 0 is that, so one comparison checks them all. */
ALWAYS_INLINE float place_draw(acc_draw *draw, const Object *object, Pose pose, int form) {
    float facing = object->facing;
    float x = object->x + facing * pose.x, y = object->y + pose.y;
    draw->x = x;
    draw->y = y;
    draw->sx = form & SCALED ? facing * pose.sx : facing;
    draw->sy = form & SCALED ? pose.sy : 1;
    draw->rot = form & ROTATED ? facing * pose.rot : 0;
    draw->shape = ACC_SHAPE_SPRITE;
    memcpy(&draw->mode, &object->mode, offsetof(acc_draw, rect) - offsetof(acc_draw, mode));
    draw->rect = (acc_rect){0};

    float check = 0 * x * y;
    if (form & SCALED)
        check = check * pose.sx * pose.sy;
    if (form & ROTATED)
        check *= pose.rot;
    return check;
}

ALWAYS_INLINE void keep_draw(Machine *machine) {
    if (UNLIKELY(machine->next_draw == machine->spare_draw))
        machine->world->draws.dropped++;
    else
        machine->next_draw++;
}

/* draw, draws, drawr and drawsr, and those with a tint. The verifier saw that the pose is finite.
 */
ALWAYS_INLINE void draw_constant(Machine *machine, const Object *object, Code *at, int form) {
    acc_draw *draw = machine->next_draw;
    Pose pose = {0};
    uint16_t sprite = read_SPRITE(at);
    pose.x = read_SHORT(at);
    pose.y = read_SHORT(at);
    if (form & SCALED) {
        pose.sx = read_FLOAT(at);
        pose.sy = read_FLOAT(at);
    }
    if (form & ROTATED)
        pose.rot = read_FLOAT(at);
    uint64_t color = form & TINTED ? acc_color_bits(read_value(machine, at)) : read_COLOR(at);
    place_draw(draw, object, pose, form);
    draw->sprite = sprite;
    draw->color = (uint32_t)color;
    if (UNLIKELY(sprite >= machine->sprite_count))
        acc_report_fault(machine, object, *at, ACC_FAULT_UNKNOWN_SPRITE);
    else if (UNLIKELY(color > UINT32_MAX))
        acc_report_fault(machine, object, *at, ACC_FAULT_NOT_FINITE);
    else
        keep_draw(machine);
}

ALWAYS_INLINE Pose read_pose(const Machine *machine, Code *at, int form) {
    Pose pose = {0};
    pose.x = (float)read_value(machine, at);
    pose.y = (float)read_value(machine, at);
    if (form & SCALED) {
        pose.sx = (float)read_value(machine, at);
        pose.sy = (float)read_value(machine, at);
    }
    if (form & ROTATED)
        pose.rot = (float)read_value(machine, at);
    return pose;
}

/* Reads the colour, which every computed draw ends with, and keeps the draw if all is well. */
ALWAYS_INLINE void finish_draw(Machine *machine, const Object *object, Code *at, acc_draw *draw,
                               float check) {
    double color = read_value(machine, at);
    if (UNLIKELY(!acc_is_color(color) || isnan(check))) {
        acc_report_fault(machine, object, *at, ACC_FAULT_NOT_FINITE);
    } else {
        draw->color = (uint32_t)acc_color_bits(color);
        keep_draw(machine);
    }
}

ALWAYS_INLINE void finish_sprite(Machine *machine, const Object *object, Code *at, acc_draw *draw,
                                 double sprite, float check) {
    sprite = acc_nudged(sprite);
    if (UNLIKELY(!(sprite >= 0 && sprite < machine->sprite_limit))) {
        read_VALUE(at);
        acc_report_fault(machine, object, *at,
                         isfinite(sprite) ? ACC_FAULT_UNKNOWN_SPRITE : ACC_FAULT_NOT_FINITE);
    } else {
        draw->sprite = (uint16_t)sprite;
        finish_draw(machine, object, at, draw, check);
    }
}

ALWAYS_INLINE void draw_computed(Machine *machine, const Object *object, Code *at, int form) {
    acc_draw *draw = machine->next_draw;
    double sprite = read_value(machine, at);
    float check = place_draw(draw, object, read_pose(machine, at, form), form);
    finish_sprite(machine, object, at, draw, sprite, check);
}

#endif
