/* Live reload: brings a game's objects over to a newly built program. */
#include "runtime/vm/state.h"

static int32_t renumbered(const acc_world *world, const acc_world *old, acc_name_kind kind,
                          uint32_t number) {
    const char *name = acc_name(old->program, kind, number);
    /* Try the same number first: names may repeat, and mostly stay where they were. */
    if (number < acc_name_count(world->program, kind) &&
        strcmp(acc_name(world->program, kind, number), name) == 0)
        return (int32_t)number;
    return acc_find(world->program, kind, name);
}

static void copy_inputs(acc_world *world, const acc_world *old, acc_object handle) {
    for (uint32_t i = 0; i < acc_name_count(old->program, ACC_INPUTS); i++) {
        int32_t input = renumbered(world, old, ACC_INPUTS, i);
        if (input != ACC_NOT_FOUND)
            acc_set_input(world, handle, (uint32_t)input, acc_get_input(old, handle, i));
    }
}

/* Steps the newest object alone. If it ends, it waits at its `end`. */
static void run_until(acc_world *world, uint32_t tick) {
    State *state = world->state;
    Object *object = acc_object_at(state, state->stored - 1);
    for (; state->tick != tick && !object->ended; state->tick++)
        acc_run_objects(world, state->stored - 1, 1);
    state->tick = tick;
    state->alive += object->ended;
    object->ended = false;
}

/* Of the object's past we know its start and its last fire, so those are what we play again. */
static void adopt(acc_world *world, const acc_world *old, const Object *was) {
    State *state = world->state;
    int32_t event = renumbered(world, old, ACC_EVENTS, was->event);
    int32_t first_event = renumbered(world, old, ACC_EVENTS, was->first_event);
    if (event == ACC_NOT_FOUND || state->alive == state->max_alive)
        return;

    state->tick = was->born;
    state->last_id = was->id - 1;
    Object *object = acc_add_object(
        world, (uint32_t)(first_event == ACC_NOT_FOUND ? event : first_event), was->x, was->y);
    copy_inputs(world, old, (acc_object){was->id});
    run_until(world, was->fired);
    acc_enter_event(state, object, (uint32_t)event);
    run_until(world, ((const State *)old->state)->tick);
    /* The script may have assigned to them on the way. */
    copy_inputs(world, old, (acc_object){was->id});
}

void acc_world_adopt(acc_world *world, const acc_world *old) {
    State *state = world->state, *old_state = old->state;
    if (state->stored > 0)
        return;
    uint32_t max_spawned = state->max_spawned;
    state->max_spawned = 0;
    for (uint32_t i = 0; i < old_state->stored; i++) {
        const Object *was = acc_object_at(old_state, i);
        if (!was->ended && !was->spawned)
            adopt(world, old, was);
    }
    state->max_spawned = max_spawned;
    state->tick = old_state->tick;
    state->last_id = old_state->last_id;
    acc_clear_results(world);
}
