/* The life of an object: start, fire, move, inputs, end. */
#include "runtime/vm/arithmetic.h"
#include "runtime/vm/state.h"

NEVER_INLINE State *acc_state_of(const acc_world *world) {
    return world && world->state && acc_state_fits(world, world->state) ? world->state : NULL;
}

Object *acc_find_stored(State *state, uint64_t id) {
    if (!state || state->stored == 0)
        return NULL;
    /* Ids rise by at least one an object, which bounds the place from both ends. */
    uint32_t low = 0, high = state->stored - 1;
    uint64_t after_first = id - acc_object_at(state, low)->id;
    uint64_t before_last = acc_object_at(state, high)->id - id;
    if (before_last < high)
        low = high - (uint32_t)before_last;
    if (after_first < high)
        high = (uint32_t)after_first;

    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (acc_object_at(state, middle)->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    Object *object = acc_object_at(state, low);
    return object->id == id ? object : NULL;
}

NEVER_INLINE Object *acc_find_object(const acc_world *world, acc_object handle) {
    Object *object = acc_find_stored(acc_state_of(world), handle.id);
    return object && !object->ended ? object : NULL;
}

NEVER_INLINE void acc_reset_look(const State *state, Object *object) {
    object->mode = ACC_MODE_NORMAL;
    object->channels = ACC_RGBA;
    object->layer = 0;
    object->facing = 1;
    if (state->has_extras)
        memcpy(acc_extras_of(state, object), &acc_plain_extras, offsetof(Extras, link));
}

NEVER_INLINE void acc_enter_event(const acc_program *program, const State *state, Object *object,
                                  uint32_t event) {
    object->event = (uint16_t)event;
    object->resume = acc_event_offset(program, event);
    object->fired = state->tick;
}

static void reset(const acc_world *world, Object *object, uint32_t event) {
    const State *state = world->state;
    uint64_t random = state->seed;
    random = acc_next_random(&random) ^ object->id;
    object->random = acc_next_random(&random) ^ state->tick;
    object->born = state->tick;
    object->counter = 0;
    acc_reset_look(state, object);
    acc_enter_event(world->program, state, object, event);

    acc_table variables = world->program->tables[ACC_PROGRAM_VARIABLES];
    memset(object->slots, 0,
           state->object_size - sizeof *object - (state->has_extras ? sizeof(Extras) : 0));
    memcpy(object->slots, variables.bytes, variables.count * sizeof(double));
}

NEVER_INLINE Object *acc_add_object(const acc_world *world, uint32_t event, float x, float y) {
    State *state = world->state;
    Object *object = acc_object_at(state, state->stored++);
    state->alive++;
    *object = (Object){.id = ++state->last_id, .x = x, .y = y};
    if (state->has_extras)
        *acc_extras_of(state, object) = (Extras){.link = state->stored};
    reset(world, object, event);
    return object;
}

void acc_end_object(State *state, Object *object) {
    object->ended = true;
    state->alive--;
    state->spawned -= object->spawned;
}

NEVER_INLINE void acc_sweep(State *state) {
    if (state->stored == state->alive)
        return;
    if (state->has_extras)
        acc_relink(state);
    uint32_t kept = 0;
    for (uint32_t next = 0; next < state->stored; next++) {
        uint32_t first = next;
        while (next < state->stored && !acc_object_at(state, next)->ended)
            next++;
        if (first != kept && first != next)
            memmove(acc_object_at(state, kept), acc_object_at(state, first),
                    (size_t)(next - first) * state->object_size);
        kept += next - first;
    }
    state->stored = kept;
}

NEVER_INLINE static bool has_event(const acc_world *world, uint32_t event) {
    return world && acc_has_name(world->program, ACC_EVENTS, event);
}

acc_object acc_start(acc_world *world, uint32_t event, float x, float y) {
    State *state = acc_state_of(world);
    if (!state || state->alive == world->max_objects || !has_event(world, event) || !isfinite(x) ||
        !isfinite(y))
        return (acc_object){0};
    if (state->stored == acc_storage_for(world->max_objects))
        acc_sweep(state);
    return (acc_object){acc_add_object(world, event, x, y)->id};
}

COLD bool acc_restart(acc_world *world, acc_object object, uint32_t event) {
    Object *found = has_event(world, event) ? acc_find_object(world, object) : NULL;
    if (found) {
        acc_end_attached(world->state, found);
        reset(world, found, event);
    }
    return found;
}

bool acc_fire(acc_world *world, acc_object object, uint32_t event) {
    Object *found = has_event(world, event) ? acc_find_object(world, object) : NULL;
    if (found)
        acc_enter_event(world->program, world->state, found, event);
    return found;
}

bool acc_move(acc_world *world, acc_object object, float x, float y) {
    Object *found = isfinite(x) && isfinite(y) ? acc_find_object(world, object) : NULL;
    if (found) {
        found->x = x;
        found->y = y;
    }
    return found;
}

bool acc_set_facing(acc_world *world, acc_object object, int32_t facing) {
    Object *found = acc_find_object(world, object);
    if (found)
        found->facing = facing < 0 ? -1 : 1;
    return found;
}

bool acc_end(acc_world *world, acc_object object) {
    Object *found = acc_find_object(world, object);
    if (found) {
        acc_end_attached(world->state, found);
        acc_end_object(world->state, found);
    }
    return found;
}

bool acc_alive(const acc_world *world, acc_object object) {
    return acc_find_object(world, object);
}

uint32_t acc_object_count(const acc_world *world) {
    const State *state = acc_state_of(world);
    return state ? state->alive : 0;
}

COLD size_t acc_list_objects(const acc_world *world, acc_object *objects, size_t capacity) {
    State *state = acc_state_of(world);
    for (uint32_t i = 0, count = 0; state && objects && i < state->stored && count < capacity; i++)
        if (!acc_object_at(state, i)->ended)
            objects[count++].id = acc_object_at(state, i)->id;
    return acc_object_count(world);
}

NEVER_INLINE static bool has_slot(const acc_program *program, acc_name_kind kind, uint32_t number,
                                  bool is_text) {
    return acc_has_name(program, kind, number) &&
           is_text == !!(acc_name_record_at(program, kind, number).flags & ACC_NAME_TEXT);
}

double *acc_input_slot(const acc_world *world, acc_object object, uint32_t input, bool is_text) {
    Object *found = acc_find_object(world, object);
    if (!found || !has_slot(world->program, ACC_INPUTS, input, is_text))
        return NULL;
    return &found->slots[acc_name_record_at(world->program, ACC_INPUTS, input).index];
}

bool acc_set_input(acc_world *world, acc_object object, uint32_t input, double value) {
    double *slot = acc_input_slot(world, object, input, false);
    if (slot)
        *slot = value;
    return slot;
}

double acc_get_input(const acc_world *world, acc_object object, uint32_t input) {
    const double *slot = acc_input_slot(world, object, input, false);
    return slot ? *slot : 0;
}

NEVER_INLINE double *acc_global_slot(const acc_world *world, uint32_t global, bool is_text) {
    State *state = acc_state_of(world);
    return state && has_slot(world->program, ACC_GLOBALS, global, is_text)
               ? &acc_globals_of(state)[global]
               : NULL;
}

COLD bool acc_set_global(acc_world *world, uint32_t global, double value) {
    double *slot = acc_global_slot(world, global, false);
    if (slot)
        *slot = value;
    return slot;
}

COLD double acc_get_global(const acc_world *world, uint32_t global) {
    const double *slot = acc_global_slot(world, global, false);
    return slot ? *slot : 0;
}

COLD bool acc_inspect(const acc_world *world, acc_object object, acc_object_info *info) {
    const Object *found = acc_find_object(world, object);
    if (info && found) {
        State *state = world->state;
        const Object *parent = acc_parent_of(state, found);
        *info = (acc_object_info){.x = found->x,
                                  .y = found->y,
                                  .event = found->event,
                                  .frame = state->tick - found->fired,
                                  .code_offset = found->resume,
                                  .facing = found->facing,
                                  .parent = {parent ? parent->id : 0}};
        for (const Object *at = found; at && state->has_frozen; at = acc_parent_of(state, at))
            if (acc_extras_of(state, at)->frozen > info->frozen)
                info->frozen = acc_extras_of(state, at)->frozen;
    } else if (info) {
        *info = (acc_object_info){0};
    }
    return found;
}
