/* Notes what each object draws as a step runs. */
#include "runtime/vm/tracker.h"

#include "runtime/vm/draw_list.h"
#include "runtime/vm/groups.h"

/* Takes an array from the memory, or with no memory only counts its bytes. */
NEVER_INLINE static void *carve(char *memory, uint64_t *used, uint64_t count, size_t item_size) {
    void *array = memory ? memory + *used : NULL;
    *used += (count * item_size + 7) / 8 * 8;
    return array;
}

COLD uint64_t acc_lay_out_tracker(void *memory, const acc_program *program,
                                  const acc_world_options *options) {
    uint64_t used = 0, draws = options->draws;
    carve(memory, &used, 1, sizeof(Tracker));
    uint32_t code_size = program->tables[ACC_PROGRAM_CODE].count;
    Tracker tracker = {0};
    for (int i = 0; i < 2; i++) {
        TrackedStep *step = i ? &tracker.earlier : &tracker.last;
        acc_draw_list *list = i ? &tracker.earlier_draws : &tracker.blended;
        step->objects = carve(memory, &used, options->objects + 1, sizeof *step->objects);
        step->runs = carve(memory, &used, 2 * draws, sizeof *step->runs);
        step->sorted = carve(memory, &used, draws, sizeof *step->sorted);
        list->items = carve(memory, &used, list->capacity = options->draws, sizeof(acc_draw));
        list->clips.items =
            carve(memory, &used, list->clips.capacity = options->clips, sizeof(acc_rect));
    }
    tracker.draws = carve(memory, &used, draws, sizeof *tracker.draws);
    tracker.first_at = carve(memory, &used, code_size, sizeof(uint32_t));
    tracker.next_run = carve(memory, &used, 2 * draws, sizeof(uint32_t));
    tracker.clip_match = carve(memory, &used, options->clips, sizeof(uint32_t));
    if (memory) {
        memset(tracker.first_at, 0, code_size * sizeof(uint32_t));
        *(Tracker *)memory = tracker;
    }
    return used;
}

/* Copies the last step's own draws. False if the game has taken some out of the list. */
static bool keep_as_earlier(Tracker *tracker, const acc_draw_list *list) {
    acc_draw_list *kept = &tracker->earlier_draws;
    kept->clips.count = list->clips.count;
    if (list->clips.count > 0)
        memcpy(kept->clips.items, list->clips.items, list->clips.count * sizeof(acc_rect));
    if (list->count == tracker->last.draw_count) {
        memcpy(kept->items, list->items, list->count * sizeof(acc_draw));
        return true;
    }
    DrawWalk walk = START_OF_WALK;
    uint32_t found = 0;
    for (const acc_draw *draw = list->items; draw < list->items + list->count; draw++) {
        uint32_t index = acc_walk_to(&walk, tracker, draw);
        if (index != NO_MATCH) {
            kept->items[index] = *draw;
            found++;
        }
    }
    return found == tracker->last.draw_count;
}

void acc_begin_tracking(const acc_world *world) {
    Tracker *tracker = world->tracker;
    TrackedStep last = tracker->last;
    uint32_t tick = ((const State *)world->state)->tick;
    if (tracker->is_cut || tracker->next_tick != tick || !keep_as_earlier(tracker, &world->draws))
        last.object_count = 0;
    tracker->is_cut = false;
    memset(tracker->layer_starts, 0, sizeof tracker->layer_starts);
    tracker->next_tick = tick + 1;
    tracker->last = (TrackedStep){.objects = tracker->earlier.objects,
                                  .runs = tracker->earlier.runs,
                                  .sorted = tracker->earlier.sorted};
    tracker->earlier = last;
}

/* ---- While the step runs --------------------------------------------------------------------- */

/* Lists the oldest object that is not yet listed. */
ALWAYS_INLINE TrackedObject *list_next(TrackedStep *step, const State *state,
                                       const Object *object) {
    TrackedObject *tracked = &step->objects[step->object_count++];
    /* One that has just been spawned, and has yet to run, has no place to come from. */
    *tracked = (TrackedObject){.id = object->id,
                               .place = {object->x, object->y},
                               .first_run = step->run_count,
                               .snaps_next = object->born == state->tick + 1};
    return tracked;
}

/* For the object that was listed last. */
ALWAYS_INLINE void add_run(TrackedStep *step, uint32_t code_offset, uint32_t count) {
    TrackedRun *run = &step->runs[step->run_count++];
    run->code_offset = code_offset;
    run->object = step->object_count - 1;
    run->first = step->draw_count;
    run->count = count;
    step->draw_count += count;
}

/* Objects run oldest first, so those before this one have finished. Lists them all up to it. */
NEVER_INLINE static TrackedObject *list_up_to(TrackedStep *step, State *state, const Object *last) {
    for (const Object *next; (next = acc_object_at(state, step->object_count)) <= last;)
        list_next(step, state, next);
    return &step->objects[step->object_count - 1];
}

NEVER_INLINE TrackedObject *acc_track_object(RUNNING) {
    TrackedObject *tracked = list_up_to(machine->tracked, machine->state, object);
    if (tracked->has_drawn)
        return tracked;
    if (acc_is_plain(machine, object)) {
        tracked->place = (acc_point){object->x, object->y};
        tracked->is_flipped = object->facing < 0;
    } else {
        const Transform *own = acc_own_space(machine, object);
        tracked->place = (acc_point){(float)own->x, (float)own->y};
        tracked->is_flipped = own->sx * own->sy < 0;
    }
    return tracked;
}

/* The short way for the usual draw, which needs no transform and has room: keeps and tracks it.
 * False, with nothing done, if it must take the long way. */
ALWAYS_INLINE bool keep_usual_draw(RUNNING, uint32_t code_offset) {
    TrackedStep *step = machine->tracked;
    if (!acc_is_plain(machine, object) || machine->next_draw == machine->spare_draw)
        return false;
    if (machine->drawer != object) {
        if (UNLIKELY(acc_object_at(machine->state, step->object_count) != object))
            return false;
        TrackedObject *tracked = list_next(step, machine->state, object);
        tracked->has_drawn = true;
        tracked->is_flipped = object->facing < 0;
        machine->drawer = object;
    }
    machine->next_draw++;
    add_run(step, code_offset, 1);
    return true;
}

NEVER_INLINE static uint32_t keep_any_draws(RUNNING, uint32_t code_offset, uint32_t faults) {
    if (faults == DRAW_UNFINISHED)
        faults = acc_keep_draw(machine, object).faults;
    const acc_draw_list *list = &machine->world->draws;
    TrackedStep *step = machine->tracked;
    uint32_t count = (uint32_t)(machine->next_draw - list->items) - step->draw_count;
    /* A run with no draws is counted too, so that those after it keep their rank. Such runs get no
     * more than half of the room. */
    if (count == 0 && step->run_count >= list->capacity)
        return faults;
    if (machine->drawer != object)
        acc_track_object(machine, object)->has_drawn |= count > 0;
    if (count > 0)
        machine->drawer = object;
    add_run(step, code_offset, count);
    return faults;
}

NEVER_INLINE uint32_t acc_keep_and_track(RUNNING, uint32_t code_offset, uint32_t faults) {
    if (faults == DRAW_UNFINISHED && keep_usual_draw(machine, object, code_offset))
        return 0;
    return keep_any_draws(machine, object, code_offset, faults);
}

/* If the object has drawn already, the jump may show only in its next step. */
COLD Outcome acc_op_SNAP(RUNNING) {
    if (machine->tracked) {
        TrackedObject *tracked = acc_track_object(machine, object);
        tracked->snaps = true;
        tracked->snaps_next = tracked->has_drawn;
    }
    return go_on();
}

void acc_track_mark(RUNNING, uint32_t name, acc_point point) {
    uint64_t bits;
    memcpy(&bits, &point, sizeof bits);
    acc_track_object(machine, object)->marks[name % TRACKED_MARKS] =
        (uint16_t)(acc_next_random(&bits) | 1);
}

void acc_track_remaining(const acc_world *world) {
    TrackedStep *step = &((Tracker *)world->tracker)->last;
    State *state = world->state;
    if (state->stored > 0)
        list_up_to(step, state, acc_object_at(state, state->stored - 1));
    step->objects[step->object_count].first_run = step->run_count;
}

/* ---- The public calls ------------------------------------------------------------------------ */

bool acc_snap(acc_world *world, acc_object object) {
    if (!acc_alive(world, object))
        return false;
    const Tracker *tracker = world->tracker;
    for (uint32_t low = 0, high = tracker ? tracker->last.object_count : 0; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        TrackedObject *tracked = &tracker->last.objects[middle];
        tracked->snaps_next |= tracked->id == object.id;
        if (tracked->id < object.id)
            low = middle + 1;
        else
            high = middle;
    }
    return true;
}

COLD acc_draw_origin acc_origin_of(const acc_world *world, uint32_t draw) {
    const Tracker *tracker = world ? world->tracker : NULL;
    if (!tracker || draw >= world->draws.count)
        return (acc_draw_origin){0};
    int layer = world->draws.items[draw].layer;
    uint32_t index =
        tracker->layer_starts[layer] + draw - acc_top_of_layer(world->draws.items, draw, layer - 1);
    if (index >= tracker->layer_starts[layer + 1])
        return (acc_draw_origin){0};
    const TrackedRun *run = &tracker->last.runs[tracker->draws[index].run];
    return (acc_draw_origin){{tracker->last.objects[run->object].id}, run->code_offset};
}
