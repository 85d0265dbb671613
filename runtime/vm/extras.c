/* The part of an object that not every world needs: its pose and depth, its family, and what the
 * game has noted on it. */
#include "runtime/vm/arithmetic.h"
#include "runtime/vm/state.h"

const Extras acc_plain_extras = {.sx = 1, .sy = 1, .color = ACC_WHITE};

COLD void acc_add_extras(State *state) {
    if (state->has_extras)
        return;
    size_t old_size = state->object_size;
    state->object_size += sizeof(Extras);
    state->has_extras = true;
    for (uint32_t link = state->stored; link > 0; link--) {
        Object *object = acc_linked_object(state, link);
        memmove(object, (char *)acc_object_at(state, 0) + (link - 1) * old_size, old_size);
        *acc_extras_of(state, object) = acc_plain_extras;
        acc_extras_of(state, object)->link = link;
    }
}

/* ---- Attached children ----------------------------------------------------------------------- */

void acc_attach(State *state, Object *child, Object *parent) {
    Extras *below = acc_extras_of(state, child), *above = acc_extras_of(state, parent);
    below->parent = above->link;
    below->older_sibling = above->youngest_child;
    above->youngest_child = below->link;
    child->is_posed = parent->is_posed = true;
}

/* Each child is taken off its list as it is visited, so a chain of any length needs no stack. */
void acc_end_attached(State *state, Object *object) {
    for (Object *current = object; state->has_extras;) {
        Extras *extras = acc_extras_of(state, current);
        Object *child = acc_linked_object(state, extras->youngest_child);
        if (child) {
            extras->youngest_child = acc_extras_of(state, child)->older_sibling;
            child->is_held = false; /* so that it stays ended */
            if (!child->ended)
                acc_end_object(state, child);
            current = child;
        } else if (current == object) {
            return;
        } else {
            current = acc_linked_object(state, extras->parent);
        }
    }
}

void acc_relink(State *state) {
    for (uint32_t i = 0, kept = 0; i < state->stored; i++) {
        Object *object = acc_object_at(state, i);
        Extras *extras = acc_extras_of(state, object);
        Object *parent = acc_linked_object(state, extras->parent);
        /* A child outlives its parent only if the step ran out of fuel between the two. */
        if (parent && parent->ended && !object->ended)
            acc_end_object(state, object);
        if (object->ended)
            continue;
        extras->link = ++kept;
        extras->youngest_child = 0;
        if (parent)
            acc_attach(state, object, parent);
    }
}

/* ---- The game's view ------------------------------------------------------------------------- */

/* NULL if the object has ended. `poses` is for a change to its pose or depth. */
NEVER_INLINE static Extras *extras_to_change(acc_world *world, acc_object object, bool poses) {
    Object *found = acc_find_object(world, object);
    if (!found)
        return NULL;
    State *state = world->state;
    if (!state->has_extras) {
        acc_add_extras(state);
        found = acc_find_object(world, object);
    }
    found->is_posed |= poses;
    return acc_extras_of(state, found);
}

NEVER_INLINE static const Extras *extras_to_read(const acc_world *world, acc_object object) {
    const Object *found = acc_find_object(world, object);
    return found ? acc_read_extras(world->state, found) : &acc_plain_extras;
}

acc_pose acc_get_pose(const acc_world *world, acc_object object) {
    const Object *found = acc_find_object(world, object);
    const Extras *extras = found ? acc_read_extras(world->state, found) : &acc_plain_extras;
    return (acc_pose){found ? found->x : 0, found ? found->y : 0, extras->sx,
                      extras->sy,           extras->rot,          extras->color};
}

bool acc_set_pose(acc_world *world, acc_object object, const acc_pose *pose) {
    if (!pose || isnan(0 * pose->sx * pose->sy * pose->rot) ||
        !acc_move(world, object, pose->x, pose->y))
        return false;
    Extras *extras = extras_to_change(world, object, true);
    extras->sx = pose->sx;
    extras->sy = pose->sy;
    extras->rot = pose->rot;
    extras->color = pose->color;
    return true;
}

float acc_get_depth(const acc_world *world, acc_object object) {
    return extras_to_read(world, object)->depth;
}

bool acc_set_depth(acc_world *world, acc_object object, float depth) {
    Extras *extras = isfinite(depth) ? extras_to_change(world, object, true) : NULL;
    if (extras)
        extras->depth = depth;
    return extras;
}

uint64_t acc_get_user_value(const acc_world *world, acc_object object) {
    return extras_to_read(world, object)->user_value;
}

bool acc_set_user_value(acc_world *world, acc_object object, uint64_t value) {
    Extras *extras = extras_to_change(world, object, false);
    if (extras)
        extras->user_value = value;
    return extras;
}

bool acc_freeze(acc_world *world, acc_object object, uint32_t steps) {
    Extras *extras = extras_to_change(world, object, false);
    if (extras) {
        extras->frozen = steps;
        ((State *)world->state)->has_frozen |= steps > 0;
    }
    return extras;
}
