/* The meanings of the instructions that read and set an object's pose, depth and facing. */
#include "runtime/vm/arithmetic.h"
#include "runtime/vm/groups.h"

NEVER_INLINE Outcome acc_op_GET_SELF(RUNNING, double *result, uint8_t field) {
    const Extras *extras = acc_read_extras(machine->state, object);
    // clang-format off
    switch (field) {
    case ACC_FIELD_x:     return give_result(result, object->x);
    case ACC_FIELD_y:     return give_result(result, object->y);
    case ACC_FIELD_sx:    return give_result(result, extras->sx);
    case ACC_FIELD_sy:    return give_result(result, extras->sy);
    case ACC_FIELD_rot:   return give_result(result, extras->rot);
    case ACC_FIELD_color: return give_result(result, extras->color);
    case ACC_FIELD_depth: return give_result(result, extras->depth);
    default:              return give_result(result, object->facing);
    }
    // clang-format on
}

Outcome acc_op_GET_PARENT_FIELD(RUNNING, double *result, uint8_t field) {
    Object *parent = acc_parent_of(machine->state, object);
    return acc_op_GET_SELF(machine, parent ? parent : object, result, field);
}

/* A program that does this has Extras. */
static Outcome set_field(const State *state, Object *object, acc_field field, double value) {
    Extras *extras = acc_extras_of(state, object);
    float number = (float)value;
    if (field == ACC_FIELD_color ? !acc_is_color(value) : !isfinite(number))
        return fault(ACC_FAULT_NOT_FINITE);
    // clang-format off
    switch (field) {
    case ACC_FIELD_x:     object->x = number; break;
    case ACC_FIELD_y:     object->y = number; break;
    case ACC_FIELD_sx:    extras->sx = number; break;
    case ACC_FIELD_sy:    extras->sy = number; break;
    case ACC_FIELD_rot:   extras->rot = number; break;
    case ACC_FIELD_color: extras->color = (uint32_t)acc_color_bits(value); break;
    case ACC_FIELD_depth: extras->depth = number; break;
    default:              object->facing = number < 0 ? -1 : 1; break;
    }
    // clang-format on
    return go_on();
}

Outcome acc_op_SET_SELF(RUNNING, uint8_t field, double value) {
    Outcome outcome = set_field(machine->state, object, field, value);
    machine->pose_changed = true;
    if (field > ACC_FIELD_y)
        acc_choose_path(machine, object);
    return outcome;
}

/* In a world with Extras, each child is marked as posed when it is spawned. */
Outcome acc_op_GIVE_SELF(RUNNING, uint8_t field, double value) {
    return machine->child ? set_field(machine->state, machine->child, field, value) : go_on();
}

Outcome acc_op_ADVANCE(RUNNING, double dx, double dy) {
    float rot = acc_read_extras(machine->state, object)->rot;
    Transform axes = {.x = object->x,
                      .y = object->y,
                      .sx = object->facing,
                      .sy = 1,
                      .rot = rot,
                      .direction = acc_recall_direction(machine, rot)};
    Position place = acc_transform_point(&axes, dx, dy);
    if (isnan(0 * (float)place.x * (float)place.y))
        return fault(ACC_FAULT_NOT_FINITE);
    object->x = (float)place.x;
    object->y = (float)place.y;
    machine->pose_changed = true;
    return go_on();
}
