/* Keeps a copy of each frozen object through a step. All are put back together at its end, since a
 * child must see its parent as that frame left it. */
#include "runtime/vm/freeze.h"

void acc_hold_frozen(const acc_world *world) {
    State *state = world->state, *held = world->held;
    *held = (State){.object_size = state->object_size, .objects_offset = sizeof *held};
    state->has_frozen = false;
    for (uint32_t i = 0; i < state->stored; i++) {
        Object *object = acc_object_at(state, i);
        Extras *extras = acc_extras_of(state, object);
        const Object *parent = acc_linked_object(state, extras->parent);
        if (!extras->frozen && !(parent && parent->is_held))
            continue;
        extras->frozen -= extras->frozen != 0 && extras->frozen != ACC_FOREVER;
        state->has_frozen |= extras->frozen != 0;
        memcpy(acc_object_at(held, held->stored++), object, state->object_size);
        object->is_held = true;
    }
}

void acc_put_back_held(const acc_world *world) {
    State *state = world->state, *held = world->held;
    for (uint32_t i = 0; i < held->stored; i++) {
        const Object *copy = acc_object_at(held, i);
        const Extras *extras = acc_extras_of(state, copy);
        Object *object = acc_linked_object(state, extras->link);
        const Object *parent = acc_linked_object(state, extras->parent);
        /* A parent that is not held can still end its children. */
        if (object->ended && (!object->is_held || (parent && parent->ended))) {
            object->is_held = false;
            continue;
        }
        state->alive += object->ended;
        state->spawned += object->ended && object->spawned;
        memcpy(object, copy, state->object_size);
        /* `age` and `frame` count from these, and the tick is about to rise. */
        object->born++;
        object->fired++;
    }
}
