/* The meanings of the instructions that read the marks on sprites. */
#include "runtime/format/sprites.h"
#include "runtime/vm/op_draw.h"
#include "runtime/vm/tracker.h"

/* Fuel for one box of a sprite, which may have any number. */
enum { MARK_COST = 32 };

NEVER_INLINE static acc_run find_marks(const Machine *machine, double sprite, uint16_t name) {
    return acc_find_marks(machine->world->program->sprites, sprite_number(sprite), name);
}

/* A statement that asks for both x and y of a missing mark has one fault. */
NEVER_INLINE static Outcome give_coordinate(RUNNING, double *result, double sprite, uint16_t name,
                                            bool is_y) {
    acc_run marks = find_marks(machine, sprite, name);
    if (marks.count) {
        acc_point point =
            acc_mark_record_at(machine->world->program->sprites, marks.first).mark.point;
        if (machine->world->tracker)
            acc_track_mark(machine, object, name, point);
        return give_result(result, is_y ? point.y : point.x);
    }
    *result = NAN;
    bool is_reported = machine->lacks_mark == object;
    machine->lacks_mark = object;
    return is_reported ? go_on() : fault(ACC_FAULT_MISSING_MARK);
}

Outcome acc_op_MARK_X(RUNNING, double *result, double sprite, uint16_t name) {
    return give_coordinate(machine, object, result, sprite, name, false);
}

Outcome acc_op_MARK_Y(RUNNING, double *result, double sprite, uint16_t name) {
    return give_coordinate(machine, object, result, sprite, name, true);
}

Outcome acc_op_HAS_MARK(RUNNING, double *result, double sprite, uint16_t name) {
    return give_result(result, find_marks(machine, sprite, name).count > 0);
}

COLD Outcome acc_op_BOX_MARKS(RUNNING, uint16_t kind, double sprite, uint16_t name) {
    const acc_sprites *sprites = machine->world->program->sprites;
    uint32_t number = sprite_number(sprite);
    if (number >= machine->sprite_count)
        return acc_draw_fault(machine, number);

    /* The boxes turn about the same point as the picture does; acc_pivot_shift explains. */
    acc_sprite record = acc_sprite_at(sprites, number);
    acc_point shift = {acc_pivot_shift(record.pivot_x), acc_pivot_shift(record.pivot_y)};
    Transform transform = *acc_in_force(machine, object);
    Position origin = acc_transform_point(&transform, -shift.x, -shift.y);
    transform.x = origin.x + shift.x;
    transform.y = origin.y + shift.y;

    Outcome outcome = go_on();
    acc_run marks = acc_find_marks(sprites, number, name);
    for (uint32_t i = 0; i < marks.count && machine->fuel >= 0; i++, machine->fuel -= MARK_COST) {
        acc_rect rect = acc_mark_record_at(sprites, marks.first + i).mark.rect;
        if (rect.left == rect.right && rect.top == rect.bottom)
            continue; /* only a point */
        Outcome added = acc_add_box(machine, object, kind, &transform, rect.left, rect.top,
                                    rect.right, rect.bottom);
        outcome.faults |= added.faults;
    }
    return outcome;
}
