/* Live reload: brings a game's objects over to a newly built program.
 *
 * An object's state is copied, and never made again by replaying its past. What takes work is its
 * place in the new code, and there are two ways to find that:
 *
 *   By time   Rehearse the old code and the new up to the object's frame (rehearse.h). If the old
 *             rehearsal arrives where the object really is, the event depends on little but time,
 *             and the new rehearsal shows where the object belongs, even if durations changed.
 *   By shape  Otherwise its path depended on chance or on earlier inputs; or the two rehearsals ran
 *             other effects, so that moving it would repeat or skip a spawn or a cue. It then waits
 *             at the yield that corresponds to its old one (place.h), with its blocks as far on as
 *             before.
 *
 * For code that has not changed, both ways give exactly the old place. */
#include "runtime/format/match.h"
#include "runtime/vm/reload/variables.h"
#include "runtime/vm/tracker.h"

/* The fuel of one rehearsal is an equal share of the total, within these bounds. */
enum { TOTAL_FUEL = 4 << 20, LEAST_FUEL = 1 << 10, MOST_FUEL = 1 << 20 };

typedef struct Adoption {
    acc_world *world;
    const acc_world *old;
    VariableMap variables;
    int64_t fuel;
} Adoption;

static int32_t match_name(const Adoption *adoption, acc_name_kind kind, uint32_t number) {
    acc_named_table old = acc_named_records(adoption->old->program, acc_names_table(kind));
    acc_named_table names = acc_named_records(adoption->world->program, acc_names_table(kind));
    return acc_match_record(&old, number, &names);
}

static void set_blocks(Object *object, const Place *place) {
    for (const Block *block = place->blocks; block < place->blocks + place->block_count; block++) {
        object->slots[block->slot] = block->index;
        object->slots[block->slot + 1] = block->count;
    }
}

/* Gives each block of the new place the round of the old block that it stands for. */
static void carry_blocks(const Place *was, const acc_program *program, Place *place) {
    const Block *old = was->blocks, *old_end = old + was->block_count;
    for (Block *block = place->blocks; block < place->blocks + place->block_count; block++) {
        const Block *same = old;
        while (same < old_end && same->opcode != block->opcode)
            same++;
        bool is_new = same == old_end;
        double count = acc_constant_count(program, block);
        block->count = count >= 1 ? count : is_new ? 1 : same->count;
        block->index = is_new ? 0 : same->index < block->count ? same->index : block->count - 1;
        old = is_new ? old : same + 1;
    }
}

/* A setting such as the layer keeps its value, unless the edit changed what the event sets. */
static int merged(bool by_time, int actual, int expected, int fresh) {
    return expected != fresh && (by_time || actual == expected) ? fresh : actual;
}

static void merge_look(Object *object, bool by_time, const Object *expected, const Object *fresh) {
    object->mode = (uint8_t)merged(by_time, object->mode, expected->mode, fresh->mode);
    object->channels =
        (uint8_t)merged(by_time, object->channels, expected->channels, fresh->channels);
    object->layer = (uint8_t)merged(by_time, object->layer, expected->layer, fresh->layer);
    object->facing = (int8_t)merged(by_time, object->facing, expected->facing, fresh->facing);
}

/* The same for the depth and the pose, but only where the game has left them as the event did. */
static void merge_pose(const Adoption *adoption, Object *object, const Object *expected,
                       const Object *fresh) {
    const State *state = adoption->world->state;
    if (!state->has_extras)
        return;
    char *actual = (char *)acc_extras_of(state, object);
    const char *was = (const char *)acc_read_extras(adoption->old->state, expected);
    const char *now = (const char *)acc_extras_of(state, fresh);
    for (size_t at = 0; at < offsetof(Extras, link); at += sizeof(float))
        if (memcmp(actual + at, was + at, sizeof(float)) == 0)
            memcpy(actual + at, now + at, sizeof(float));
    object->is_posed |= memcmp(actual, &acc_plain_extras, offsetof(Extras, link)) != 0;
}

/* Moves `object`, a copy of `old` with the new program's variables, to its place in the new code.
 */
static void relocate(const Adoption *adoption, const Object *old, uint32_t tick, Object *object) {
    Version was = {adoption->old->program, old,
                   acc_rehearse(adoption->old, old, tick, 0, adoption->fuel)};
    Version now = {adoption->world->program, object,
                   acc_rehearse(adoption->world, object, tick, 0, adoption->fuel)};
    Place old_place, place;
    acc_find_place(was.program, old, &old_place);

    bool complete = was.rehearsal.is_complete && now.rehearsal.is_complete;
    bool same_effects = was.rehearsal.effects == now.rehearsal.effects;
    bool by_time = complete && same_effects && acc_is_at(was.rehearsal.object, &old_place);
    object->resume = by_time ? 0 : acc_match_resume(was.program, old_place.resume, now.program);
    if (object->resume) {
        acc_forget_hoisted(now.program, object);
        acc_find_place(now.program, object, &place);
        carry_blocks(&old_place, now.program, &place);
        if (complete && !same_effects && now.rehearsal.object->resume != object->resume) {
            /* It is kept from where time would put it, so the builds are compared where it is. */
            uint32_t never = old->fired + INT32_MAX;
            was.rehearsal =
                acc_rehearse(adoption->old, old, never, old_place.resume, adoption->fuel);
            now.rehearsal =
                acc_rehearse(adoption->world, object, never, object->resume, adoption->fuel);
            complete = was.rehearsal.object->resume == old_place.resume &&
                       now.rehearsal.object->resume == object->resume;
        }
    } else {
        /* By time, or because nothing in the new code has the shape of the old place. */
        acc_find_place(now.program, now.rehearsal.object, &place);
        object->resume = place.resume;
        acc_forget_hoisted(now.program, object);
        object->counter = place.counter;
        /* By now the new code may have fired another event. */
        object->event = now.rehearsal.object->event;
        object->fired = now.rehearsal.object->fired;
    }
    set_blocks(object, &place);
    acc_carry_locals(&was, &now, object);
    if (complete) {
        merge_look(object, by_time, was.rehearsal.object, now.rehearsal.object);
        merge_pose(adoption, object, was.rehearsal.object, now.rehearsal.object);
    }
}

/* False if the object's event or its parent has gone, or the world has no room for all of it. */
static bool adopt_object(const Adoption *adoption, State *old_state, const Object *old) {
    const acc_program *old_program = adoption->old->program, *program = adoption->world->program;
    State *state = adoption->world->state;
    int32_t event = match_name(adoption, ACC_EVENTS, old->event);
    const Object *old_parent = acc_parent_of(old_state, old);
    Object *parent =
        old_parent ? acc_find_object(adoption->world, (acc_object){old_parent->id}) : NULL;
    if (event == ACC_NOT_FOUND || (old_parent && !parent) ||
        state->alive == adoption->world->max_objects)
        return false;

    Object *object = acc_object_at(state, state->stored++);
    *object = *old;
    object->event = (uint16_t)event;
    if (state->has_extras) {
        Extras *extras = acc_extras_of(state, object);
        *extras = *acc_read_extras(old_state, old);
        extras->link = state->stored;
        extras->parent = extras->youngest_child = extras->older_sibling = 0;
    }
    if (parent)
        acc_attach(state, object, parent);
    acc_carry_variables(old_program, old, &adoption->variables, program, object);
    bool whole = acc_carry_texts(adoption->old, old, &adoption->variables, adoption->world, object);
    if (old->resume == acc_event_offset(old_program, old->event))
        object->resume = acc_event_offset(program, object->event);
    else
        relocate(adoption, old, old_state->tick, object);
    state->alive++;
    state->spawned += object->spawned;
    state->uses_layers |= object->layer;
    return whole;
}

/* A global keeps its value, as an input does. One that is new, or of another type, starts afresh.
 */
static bool adopt_globals(const Adoption *adoption, State *old) {
    bool whole = true;
    const acc_program *old_program = adoption->old->program;
    for (uint32_t i = 0; i < acc_name_count(old_program, ACC_GLOBALS); i++) {
        uint32_t global = (uint32_t)match_name(adoption, ACC_GLOBALS, i);
        acc_input was = acc_global_at(old_program, i);
        double *slot = acc_global_slot(adoption->world, global, was.text);
        if (slot && was.text)
            whole &= acc_carry_text(adoption->old, acc_globals_of(old)[i], adoption->world, slot,
                                    (TextHeader){.slot = (uint16_t)global});
        else if (slot && acc_global_at(adoption->world->program, global).is_color == was.is_color)
            *slot = acc_translate_value(old_program, acc_globals_of(old)[i],
                                        acc_name_record_at(old_program, ACC_GLOBALS, i).flags,
                                        adoption->world->program);
    }
    return whole;
}

/* Replaces the world's state. False if an object was left behind. */
static bool adopt_state(Adoption *adoption, State *old) {
    State *state = adoption->world->state;
    if (old->has_extras)
        acc_add_extras(state);
    *state = (State){.seed = old->seed,
                     .last_id = old->last_id,
                     .tick = old->tick,
                     .checksum = state->checksum,
                     .object_size = state->object_size,
                     .objects_offset = state->objects_offset,
                     .has_extras = state->has_extras,
                     .has_frozen = old->has_frozen};
    acc_reset_header(adoption->world);
    /* The old world as it was in that state. */
    const acc_world *latest = adoption->old;
    acc_world then = *latest;
    then.texts = then.texts ? (char *)old + acc_globals_end(then.program) : NULL;
    adoption->old = &then;
    bool whole = adopt_globals(adoption, old);
    for (uint32_t i = 0; i < old->stored; i++)
        if (!acc_object_at(old, i)->ended)
            whole &= adopt_object(adoption, old, acc_object_at(old, i));
    adoption->old = latest;
    return whole;
}

/* Cues are what happened, and are not made a second time. The game may not have read them yet. */
static void copy_cues(const Adoption *adoption) {
    acc_world *world = adoption->world;
    const acc_world *old = adoption->old;
    world->cues.count = 0;
    world->cues.dropped = old->cues.dropped;
    for (uint32_t i = 0; i < old->cues.count; i++) {
        int32_t cue = match_name(adoption, ACC_CUES, old->cues.items[i].cue);
        if (cue != ACC_NOT_FOUND && world->cues.count == world->cues.capacity) {
            world->cues.dropped++;
        } else if (cue != ACC_NOT_FOUND) {
            world->cues.items[world->cues.count] = old->cues.items[i];
            world->cues.items[world->cues.count++].cue = (uint32_t)cue;
        }
    }
}

/* A jump that was marked since the last step is still to come. */
static void carry_snaps(acc_world *world, const Tracker *old) {
    for (uint32_t i = 0; old && i < old->last.object_count; i++)
        if (old->is_cut || old->last.objects[i].snaps_next)
            acc_snap(world, (acc_object){old->last.objects[i].id});
}

COLD bool acc_world_adopt(acc_world *world, const acc_world *old) {
    State *state = acc_state_of(world), *old_state = acc_state_of(old);
    if (!state || !old_state || state == old_state || state->stored > 0)
        return false;
    int64_t share = TOTAL_FUEL / (old_state->alive + 1);
    Adoption adoption = {.world = world,
                         .old = old,
                         .fuel = share < LEAST_FUEL  ? LEAST_FUEL
                                 : share < MOST_FUEL ? share
                                                     : MOST_FUEL};
    acc_map_variables(old->program, world->program, &adoption.variables);

    /* The last step is taken again with the new code, for its draws, boxes and data alone. */
    adopt_state(&adoption, old->has_previous ? old->previous : old_state);
    acc_step(world);
    copy_cues(&adoption);
    bool whole = adopt_state(&adoption, old_state);
    carry_snaps(world, old->tracker);
    return whole;
}
