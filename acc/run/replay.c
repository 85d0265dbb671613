/* Seeks within a run. A run always gives the same frames, so going back, and making room in a
 * world that proved too small, are both done by running it again. */
#include "acc/run/replay.h"

#include "acc/run/inputs.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SNAPSHOTS = 256, MAX_SNAPSHOT_BYTES = 128 << 20, FIRST_INTERVAL = 8 };
enum { TEXT_OVERHEAD = 16 }; /* what a text takes in the pool beyond its bytes, at most */

typedef struct Snapshot {
    void *state;
    size_t size;
} Snapshot;

typedef struct NumberedFire {
    uint32_t frame, event;
} NumberedFire;

struct Replay {
    const acc_program *program;
    uint32_t event;
    ARRAY(RunInput) inputs; /* those that the run sets */
    Arena texts;            /* of the inputs */
    ARRAY(NumberedFire) fires;
    size_t next_fire;

    acc_world_options options;
    void *memory;
    acc_world world;
    acc_object object;
    uint64_t frames_run;

    /* Snapshot i is the state before frame i * interval. A run that only goes forward has no use
     * for them, so the interval is 0 until the first seek back. */
    Snapshot snapshots[MAX_SNAPSHOTS];
    size_t snapshot_count, snapshot_bytes;
    uint64_t interval;
};

static void drop_snapshots(Replay *replay) {
    while (replay->snapshot_count > 0)
        free(replay->snapshots[--replay->snapshot_count].state);
    replay->snapshot_bytes = 0;
}

static void start_over(Replay *replay) {
    drop_snapshots(replay);
    free(replay->memory);
    size_t size = acc_world_size(replay->program, &replay->options);
    replay->memory = memory_resize(NULL, size, 1);
    if (!acc_world_init(&replay->world, replay->program, &replay->options, replay->memory, size))
        memory_exhausted();
    replay->object = acc_start(&replay->world, replay->event, 0, 0);
    for (size_t i = 0; i < replay->inputs.count; i++)
        input_apply(&replay->inputs.items[i], &replay->world, replay->object);
    replay->frames_run = 0;
    replay->next_fire = 0;
}

Replay *replay_create(const acc_program *program, const Run *run) {
    Replay *replay = memory_zeroed(1, sizeof *replay);
    replay->program = program;
    replay->event = run->event.number;
    replay->options = (acc_world_options){.objects = 1024,
                                          .reserved = ACC_NONE_RESERVED,
                                          .draws = 4096,
                                          .clips = 1024,
                                          .boxes = 1024,
                                          .cues = 1024,
                                          .data = 1024,
                                          .text_bytes = 16384,
                                          .seed = run->seed};
    for (uint32_t i = 0; i < run_input_count(program); i++) {
        RunInput input = run_input_at(run, program, i);
        if (!run_setting(run, input.name))
            continue;
        if (input.text) {
            input.text = arena_text(&replay->texts, input.text, strlen(input.text));
            replay->options.text_bytes += (uint32_t)strlen(input.text) + TEXT_OVERHEAD;
        }
        ARRAY_PUSH(&replay->inputs, input);
    }
    for (size_t i = 0; i < run->fires.count; i++) {
        const Fire *fire = &run->fires.items[i];
        ARRAY_PUSH(&replay->fires, (NumberedFire){fire->frame, fire->event.number});
    }
    start_over(replay);
    return replay;
}

void replay_free(Replay *replay) {
    if (!replay)
        return;
    drop_snapshots(replay);
    free(replay->memory);
    free(replay->inputs.items);
    arena_free(&replay->texts);
    free(replay->fires.items);
    free(replay);
}

void replay_track_draws(Replay *replay) {
    replay->options.track_draws = true;
    start_over(replay);
}

acc_object replay_object(const Replay *replay) {
    return replay->object;
}

bool replay_has_fires_to_come(const Replay *replay) {
    return replay->next_fire < replay->fires.count;
}

/* Halves the memory that the snapshots take, by keeping every second one. */
static void thin_snapshots(Replay *replay) {
    for (size_t i = 1; i < replay->snapshot_count; i++) {
        Snapshot snapshot = replay->snapshots[i];
        if (i % 2 == 0) {
            replay->snapshots[i / 2] = snapshot;
        } else {
            replay->snapshot_bytes -= snapshot.size;
            free(snapshot.state);
        }
    }
    replay->snapshot_count = (replay->snapshot_count + 1) / 2;
    replay->interval *= 2;
}

/* Snapshots only save time, so it is no error if there is no memory for one. */
static void take_snapshot_if_due(Replay *replay) {
    if (!replay->interval || replay->frames_run != replay->snapshot_count * replay->interval)
        return;
    size_t size = acc_state_size(&replay->world);
    void *state = malloc(size);
    if (!state)
        return;
    replay->snapshots[replay->snapshot_count++] =
        (Snapshot){memcpy(state, replay->world.state, size), size};
    replay->snapshot_bytes += size;
    if (replay->snapshot_count == MAX_SNAPSHOTS || replay->snapshot_bytes > MAX_SNAPSHOT_BYTES)
        thin_snapshots(replay);
}

/* Moves to the latest known state from which `frame` is still to run. */
static void restore_before(Replay *replay, uint32_t frame) {
    bool goes_back = frame < replay->frames_run;
    if (goes_back && !replay->interval)
        replay->interval = FIRST_INTERVAL;
    if (replay->snapshot_count == 0) {
        if (goes_back)
            start_over(replay);
        return;
    }

    size_t index = frame / replay->interval;
    index = index < replay->snapshot_count ? index : replay->snapshot_count - 1;
    if (goes_back || index * replay->interval > replay->frames_run) {
        memcpy(replay->world.state, replay->snapshots[index].state, replay->snapshots[index].size);
        replay->frames_run = index * replay->interval;
        replay->next_fire = 0;
    }
}

static void run_frame(Replay *replay) {
    for (; replay->next_fire < replay->fires.count; replay->next_fire++) {
        NumberedFire fire = replay->fires.items[replay->next_fire];
        if (fire.frame > replay->frames_run)
            break;
        if (fire.frame == replay->frames_run)
            acc_fire(&replay->world, replay->object, fire.event);
    }
    acc_step(&replay->world);
    replay->frames_run++;
}

static bool enlarge(uint32_t *capacity, uint32_t dropped, uint32_t limit) {
    if (dropped == 0 || *capacity >= limit)
        return false;
    uint64_t wanted = 4 * ((uint64_t)*capacity + dropped);
    *capacity = wanted < limit ? (uint32_t)wanted : limit;
    return true;
}

static uint32_t dropped_texts(const acc_world *world) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->faults.count; i++)
        count += world->faults.items[i].kind == ACC_FAULT_TEXTS_FULL;
    return count;
}

/* Enlarges the options where the last step dropped something, and tells whether it did. */
static bool outgrew_world(Replay *replay) {
    acc_world_options *options = &replay->options;
    const acc_world *world = &replay->world;
    bool grew = enlarge(&options->objects, world->dropped_spawns, REPLAY_MAX_OBJECTS);
    grew |= enlarge(&options->draws, world->draws.dropped, REPLAY_MAX_OUTPUTS);
    grew |= enlarge(&options->clips, world->draws.clips.dropped, REPLAY_MAX_OUTPUTS);
    grew |= enlarge(&options->boxes, world->boxes.dropped, REPLAY_MAX_OUTPUTS);
    grew |= enlarge(&options->cues, world->cues.dropped, REPLAY_MAX_OUTPUTS);
    grew |= enlarge(&options->data, world->data.dropped, REPLAY_MAX_OUTPUTS);
    grew |= enlarge(&options->text_bytes, dropped_texts(world), REPLAY_MAX_TEXT_BYTES);
    return grew;
}

const acc_world *replay_seek(Replay *replay, uint32_t frame) {
    if (replay->frames_run == (uint64_t)frame + 1)
        return &replay->world;
    restore_before(replay, frame);
    while (replay->frames_run <= frame) {
        take_snapshot_if_due(replay);
        run_frame(replay);
        if (outgrew_world(replay))
            start_over(replay);
    }
    return &replay->world;
}
