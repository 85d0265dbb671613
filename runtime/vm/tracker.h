/* What a world with `track_draws` knows of its last two steps: which statement of which object made
 * each draw, and which draw of the earlier step stands for it. None of this is in the state, so
 * tracking changes nothing that a script or a snapshot can see. */
#ifndef ACC_VM_TRACKER_H
#define ACC_VM_TRACKER_H

#include "runtime/vm/machine.h"

/* One run of an instruction that draws. Most make one draw; text and panels make any number. */
typedef struct TrackedRun {
    uint32_t code_offset;
    uint32_t object;       /* an index in the step's objects */
    uint32_t first, count; /* of its draws, in the order in which they were made */
} TrackedRun;

enum { TRACKED_MARKS = 4 };

typedef struct TrackedObject {
    uint64_t id;
    acc_point place;    /* in the world, at its first draw; with none, at the end of its frame */
    acc_point way_back; /* from there to where it was a step earlier */
    uint32_t first_run;
    /* A hash of the point that `markx` or `marky` gave for each name, or 0. Names share these. */
    uint16_t marks[TRACKED_MARKS];
    bool has_drawn, is_flipped;
    bool leaps;             /* it is attached, and may have been thrown to another place */
    bool snaps, snaps_next; /* it is not blended in this step; in the one after */
} TrackedObject;

typedef struct TrackedStep {
    TrackedObject *objects; /* oldest first, and then one more, whose `first_run` ends the last */
    TrackedRun *runs;
    uint32_t *sorted; /* for each draw as it was made, its index after sorting */
    uint32_t object_count, run_count, draw_count;
} TrackedStep;

#define NO_MATCH UINT32_MAX

typedef struct TrackedDraw {
    uint32_t run;
    uint32_t match; /* an index in `earlier_draws`, or NO_MATCH */
} TrackedDraw;

/* All indexes of draws leave out those that the game added. */
typedef struct Tracker {
    TrackedStep last, earlier;
    uint32_t next_tick; /* a step at any other tick does not follow on from the last */
    bool is_cut;        /* nor does it if this is set */
    TrackedDraw *draws; /* of the last step, after sorting */
    acc_draw_list earlier_draws, blended;
    uint32_t *first_at;   /* for each code offset, 1 more than a run's index; 0 outside matching */
    uint32_t *next_run;   /* for each earlier run, the like for the next one at its offset */
    uint32_t *clip_match; /* for each clip, while blending */
    uint32_t layer_starts[ACC_LAYERS + 1];
} Tracker;

/* Gives the bytes that a tracker needs. Unless `memory` is NULL, it also makes one there. */
uint64_t acc_lay_out_tracker(void *memory, const acc_program *program,
                             const acc_world_options *options);

/* Before a step clears the world's draws. */
void acc_begin_tracking(const acc_world *world);

/* After each instruction that draws, even if it drew nothing. It takes the instruction's faults and
 * gives them back; for DRAW_UNFINISHED it first does as acc_keep_draw does. */
uint32_t acc_keep_and_track(RUNNING, uint32_t code_offset, uint32_t faults);

/* When `markx` or `marky` has found its mark. */
void acc_track_mark(RUNNING, uint32_t name, acc_point point);

/* Notes where the running object is, unless it has drawn in this step. */
TrackedObject *acc_track_object(RUNNING);

/* When all objects have run, and before those that are held are put back. */
void acc_track_remaining(const acc_world *world);

/* When the step's draws have been sorted. */
void acc_match_steps(const acc_world *world);

/* Goes through the world's list from its start. The game adds its own draws on top of a layer, so
 * on each layer those of the step come first. */
typedef struct DrawWalk {
    uint32_t layer, next, end;
} DrawWalk;

#define START_OF_WALK \
    { .layer = ACC_LAYERS }

/* The index of the next draw among those of the step, or NO_MATCH if the game added it. */
static inline uint32_t acc_walk_to(DrawWalk *walk, const Tracker *tracker, const acc_draw *draw) {
    if (draw->layer != walk->layer)
        *walk = (DrawWalk){draw->layer, tracker->layer_starts[draw->layer],
                           tracker->layer_starts[draw->layer + 1]};
    return walk->next < walk->end ? walk->next++ : NO_MATCH;
}

#endif
