/* Runs a stand-in for an object, in a world of its own that has no room for any results. */
#include "runtime/vm/reload/rehearse.h"

/* The fuel for setting a frame up, beside what its code takes. */
enum { FRAME_COST = 128 };

static Object *make_stand_in(const acc_world *world, State *state, const Object *model) {
    memcpy(state, world->state, acc_globals_end(world->program));
    state->objects_offset = acc_globals_end(world->program);
    state->tick = model->fired;
    state->stored = state->alive = 1;
    Object *object = acc_object_at(state, 0);
    memset(object, 0, state->object_size);
    *object = *model;
    object->random = model->id; /* any seed will do, if it is the same for both builds */
    acc_reset_look(state, object);
    acc_enter_event(world->program, state, object, model->event);
    return object;
}

/* At the top of the `hold` or `over` that the yield closes, passes as many of the frames as that
 * block takes, and gives their number. The last round of an `over` is left to run, as it leads out
 * of the block. */
static uint32_t leap_in_block(const acc_program *program, Object *object, const Yield *yield,
                              uint32_t frames) {
    if (yield->target != object->resume)
        return 0;
    if (yield->opcode == ACC_OP_HOLD)
        return frames;
    double *block = object->slots + acc_variable_count(program) + yield->block;
    double rounds = block[1] - 1 - block[0];
    uint32_t leap = rounds >= frames ? frames : rounds >= 1 ? (uint32_t)rounds : 0;
    block[0] += leap;
    return leap;
}

/* If faults were dropped, a runaway may have been among them. */
static bool ran_away(const acc_world *world) {
    for (uint32_t i = 0; i < world->faults.count; i++)
        if (world->faults.items[i].kind == ACC_FAULT_RUNAWAY)
            return true;
    return world->faults.dropped > 0;
}

/* Finds loops by Brent's method: each offset is compared with one that was noted after 1, 2, 4,
 * 8... runs. Finding the whole place takes a pass over the code, so that waits for a match. */
typedef struct LoopFinder {
    uint32_t runs, resume, fired, effects;
    uint32_t frames; /* that remained when `place` was noted, or 0 if it has not been */
    Place place;
} LoopFinder;

/* Passes as many whole rounds of a loop as there are frames for. Gives the frames that remain. */
static uint32_t leap_in_loop(LoopFinder *finder, const acc_program *program, Object *object,
                             uint32_t *effects, uint32_t frames) {
    finder->runs++;
    if (finder->frames > 0 && acc_is_at(object, &finder->place)) {
        uint32_t period = finder->frames - frames, remaining = frames % period;
        finder->effects = *effects += frames / period * (*effects - finder->effects);
        /* If the loop holds a `fire`, so did each round that is passed. */
        if (object->fired != finder->fired)
            finder->fired = object->fired += frames - remaining;
        return remaining;
    }
    if (finder->frames == 0 && frames > 0 && object->resume == finder->resume) {
        acc_find_place(program, object, &finder->place);
        finder->frames = frames;
        finder->fired = object->fired;
        finder->effects = *effects;
    } else if ((finder->runs & (finder->runs - 1)) == 0) {
        finder->resume = object->resume;
        finder->frames = 0;
    }
    return frames;
}

COLD Rehearsal acc_rehearse(const acc_world *world, const Object *model, uint32_t tick,
                            uint32_t goal, int64_t fuel) {
    const acc_program *program = world->program;
    State *state = world->scratch;
    Object *object = make_stand_in(world, state, model);
    acc_draw spare;
    /* It reads the world's own texts, and has no room to store any. */
    acc_world muted = {.texts = world->texts,
                       .draws.items = &spare,
                       .state = state,
                       .program = program,
                       .registers = world->registers};

    LoopFinder finder;
    finder.runs = finder.resume = finder.fired = finder.effects = finder.frames = 0;
    uint32_t frames = tick - model->fired, effects = 0;
    Yield ahead = {0};
    while (frames > 0 && fuel > 0) {
        uint32_t resume = object->resume;
        memcpy(object->slots, model->slots, acc_variable_count(program) * sizeof(double));
        state->tick = tick - frames;
        muted.faults.count = muted.faults.dropped = 0;
        muted.dropped_spawns = muted.cues.dropped = muted.attached_endings = 0;
        fuel -= FRAME_COST + acc_run_objects(&muted, fuel);
        if (object->ended && ran_away(&muted)) {
            object->resume = resume;
            break;
        }
        acc_forget_hoisted(program, object); /* as its variables are about to be set again */
        /* The effects that lay ahead all count, as the real object may have met conditions that
         * the stand-in did not. The counts add those that a jump led to. */
        effects += ahead.effects + muted.dropped_spawns + (muted.cues.dropped << 10) +
                   (muted.attached_endings << 20);
        frames = object->ended || object->resume == goal ? 0 : frames - 1;
        if (frames == 0)
            break;
        if (acc_next_yield(program, object->resume, acc_section_at(program, object->resume).end,
                           &ahead)) {
            uint32_t leap = leap_in_block(program, object, &ahead, frames);
            effects += leap * ahead.effects;
            frames -= leap;
        }
        frames = leap_in_loop(&finder, program, object, &effects, frames);
    }
    return (Rehearsal){object, effects, frames == 0};
}
