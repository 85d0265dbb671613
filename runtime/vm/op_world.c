/* The meanings of the instructions that reach beyond their object: data, boxes, cues and spawns. */
#include "runtime/vm/op_draw.h"

/* Adds an item to one of the world's lists, and gives the outcome. */
#define APPEND(list, kind_if_full, ...)                                       \
    ((list).count == (list).capacity ? drop(&(list).dropped, 1, kind_if_full) \
                                     : ((list).items[(list).count++] = __VA_ARGS__, go_on()))

static uint64_t user_value_of(RUNNING) {
    return acc_read_extras(machine->state, object)->user_value;
}

static bool within(double value, double low, double high) {
    return value >= low && value <= high;
}

NEVER_INLINE Outcome acc_op_SETDATA(RUNNING, uint8_t slot, int32_t x, int32_t y) {
    return APPEND(machine->world->data, ACC_FAULT_TOO_MANY_DATA,
                  (acc_datum){{object->id}, x, y, slot});
}

COLD Outcome acc_op_SETDATA_V(RUNNING, double slot, double x, double y) {
    slot = acc_whole(slot);
    x = acc_whole(x);
    y = acc_whole(y);
    if (!within(slot, 0, UINT8_MAX) || !within(x, INT32_MIN, INT32_MAX) ||
        !within(y, INT32_MIN, INT32_MAX))
        return fault(ACC_FAULT_OUT_OF_RANGE);
    return acc_op_SETDATA(machine, object, (uint8_t)slot, (int32_t)x, (int32_t)y);
}

static acc_point plain_position(const Object *object, double x, double y) {
    return (acc_point){object->x + (float)object->facing * (float)x, object->y + (float)y};
}

NEVER_INLINE static acc_point position_in_world(RUNNING, double x, double y) {
    if (acc_is_plain(machine, object))
        return plain_position(object, x, y);
    Position place = acc_transform_point(acc_in_force(machine, object), x, y);
    return (acc_point){(float)place.x, (float)place.y};
}

ALWAYS_INLINE Outcome append_box(RUNNING, uint16_t kind, acc_rect in_world) {
    return APPEND(machine->world->boxes, ACC_FAULT_TOO_MANY_BOXES,
                  (acc_box){{object->id}, in_world, kind, user_value_of(machine, object)});
}

NEVER_INLINE Outcome acc_add_box(RUNNING, uint16_t kind, const Transform *transform, double x1,
                                 double y1, double x2, double y2) {
    acc_rect rect;
    if (!acc_transform_bounds(transform ? transform : acc_in_force(machine, object), x1, y1, x2, y2,
                              &rect))
        return fault(ACC_FAULT_NOT_FINITE);
    return append_box(machine, object, kind, rect);
}

Outcome acc_op_BOX(RUNNING, uint16_t kind, double x1, double y1, double x2, double y2) {
    if (!acc_is_plain(machine, object))
        return acc_add_box(machine, object, kind, NULL, x1, y1, x2, y2);
    acc_point a = plain_position(object, x1, y1), b = plain_position(object, x2, y2);
    if (UNLIKELY(isunordered(0 * a.x * a.y, 0 * b.x * b.y)))
        return fault(ACC_FAULT_NOT_FINITE);
    return append_box(machine, object, kind,
                      (acc_rect){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y,
                                 a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y});
}

Outcome acc_op_EMIT(RUNNING, uint16_t cue, double value) {
    if (object->is_held)
        return go_on();
    acc_point place = acc_is_plain(machine, object) ? (acc_point){object->x, object->y}
                                                    : position_in_world(machine, object, 0, 0);
    if (!isfinite(value) || isnan(0 * place.x * place.y))
        return fault(ACC_FAULT_NOT_FINITE);
    return APPEND(
        machine->world->cues, ACC_FAULT_TOO_MANY_CUES,
        (acc_cue){{object->id}, value, place.x, place.y, cue, user_value_of(machine, object)});
}

/* ---- Spawning -------------------------------------------------------------------------------- */

/* From an upright group to the object's own space, in which its attached children are placed. They
 * will go through the object's pose, so that is undone first: its turn, and then its stretch. A
 * pose that has no area cannot be undone, and leaves just the anchor. */
COLD static void undo_pose(RUNNING, Position anchor, Transform *transform) {
    const Transform *own = acc_own_space(machine, object);
    Transform undo = acc_blank_mount.transform;
    undo.rot = -own->rot;
    acc_nest(machine, NULL, &undo);
    acc_compose(&undo, transform);
    double area = own->sx * own->sy, scale = area == 0 ? 0 : 1 / area;
    undo = (Transform){anchor.x,           anchor.y, own->sy * scale, own->sx * scale,
                       -own->skew * scale, 0,        {1, 0},          ACC_WHITE};
    acc_nest(machine, &undo, transform);
}

/* Gives the child the transform's scales, turn and colour, with a mirror for a negative scale. */
static void inherit(const Transform *transform, Object *child, Extras *extras) {
    bool is_upside_down = transform->sy < 0;
    child->facing = (transform->sx < 0) != is_upside_down ? -1 : 1;
    extras->sx = fabsf((float)transform->sx);
    extras->sy = fabsf((float)transform->sy);
    extras->rot = (float)(is_upside_down ? transform->rot + ACC_PI : transform->rot);
    extras->color = transform->color;
}

/* A program that gives any flags has Extras. */
Outcome acc_op_SPAWN_AS(RUNNING, uint16_t event, double x, double y, uint8_t flags) {
    State *state = machine->state;
    /* Drawn first, so that a full world does not change the parent's later luck. */
    uint64_t seed = acc_next_random(&object->random);
    machine->child = NULL;
    if (object->is_held)
        return go_on();
    if (state->stored >= machine->world->max_objects ||
        state->spawned >= machine->world->max_spawned) {
        machine->world->dropped_spawns++;
        return fault(ACC_FAULT_WORLD_FULL);
    }
    bool is_attached = flags & ACC_SPAWN_ATTACHED, inherits = flags & ACC_SPAWN_INHERIT;
    Transform around;
    acc_point position;
    if (is_attached || inherits) {
        const Level *level = &machine->levels[machine->group_count];
        around = is_attached ? level->transform : *acc_in_force(machine, object);
        if (is_attached && level->is_upright)
            undo_pose(machine, object, level->anchor, &around);
        Position place = acc_transform_point(&around, x, y);
        position = (acc_point){(float)place.x, (float)place.y};
        position.x += 0 * (float)around.sx * (float)around.sy * (float)around.rot;
    } else {
        position = position_in_world(machine, object, x, y);
    }
    if (!isfinite(position.x) || !isfinite(position.y))
        return fault(ACC_FAULT_NOT_FINITE);

    Object *child = acc_add_object(machine->world, event, position.x, position.y);
    child->random = seed;
    child->layer = object->layer;
    child->born = child->fired = state->tick + !is_attached;
    child->spawned = true;
    state->spawned++;
    machine->child = child;
    if (!state->has_extras)
        return go_on();

    child->is_posed = true;
    acc_extras_of(state, child)->user_value = user_value_of(machine, object);
    if (inherits)
        inherit(&around, child, acc_extras_of(state, child));
    if (is_attached) {
        acc_choose_path(machine, object);
        acc_attach(state, child, object);
    } else {
        acc_extras_of(state, child)->depth = acc_depth_in_world(machine, object);
    }
    return go_on();
}

Outcome acc_op_END_ATTACHED(RUNNING) {
    machine->world->attached_endings++;
    if (!object->is_held)
        acc_end_attached(machine->state, object);
    return go_on();
}
