/* Decides when the search for a run's end has found it, and when it gives up. */
#include "acc/run/length.h"

#include "acc/run/code_walk.h"

enum { BUDGET = 100 * 1000 * 1000 }; /* of cost; it takes about a second */

static uint64_t frame_cost(const acc_world *world) {
    /* A frame in which an object runs away takes very long, however little it makes. */
    for (uint32_t i = 0; i < world->faults.count; i++)
        if (world->faults.items[i].kind == ACC_FAULT_RUNAWAY)
            return BUDGET / 8;
    return (uint64_t)acc_object_count(world) + world->draws.count + world->boxes.count +
           world->cues.count + world->data.count;
}

/* Whether any path through the code leads from that offset to an `end`. */
static bool can_reach_end(const acc_program *program, uint32_t start) {
    CodeWalk walk = code_walk_new(program);
    code_walk_add(&walk, start);
    bool reached = false;
    for (acc_instruction instruction; !reached && code_walk_next(&walk, &instruction);)
        reached = acc_instruction_forms[instruction.opcode].flow == ACC_FLOW_END;
    code_walk_free(&walk);
    return reached;
}

/* Most endless runs are a first object in a `hold`, and this spares them the whole search. */
static bool loops_for_ever(const Replay *replay, const acc_world *world) {
    acc_object_info info;
    return !replay_has_fires_to_come(replay) && acc_inspect(world, replay_object(replay), &info) &&
           !can_reach_end(world->program, info.code_offset);
}

const acc_world *end_search_step(EndSearch *search, Replay *replay) {
    const acc_world *world = replay_seek(replay, search->frames++);
    search->cost += frame_cost(world);
    search->ended = acc_object_count(world) == 0;
    search->gave_up = !search->ended &&
                      (search->gave_up || search->frames > LONGEST_RUN || search->cost >= BUDGET ||
                       (search->frames % ENDLESS_FRAMES == 0 && loops_for_ever(replay, world)));
    return world;
}
