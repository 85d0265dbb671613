/* The world at any frame of a run. */
#ifndef ACC_RUN_REPLAY_H
#define ACC_RUN_REPLAY_H

#include "acc/run/run.h"

/* The replay grows its world up to these. Past them the world reports what it dropped. */
enum { REPLAY_MAX_OBJECTS = 65536, REPLAY_MAX_OUTPUTS = 1 << 20, REPLAY_MAX_TEXT_BYTES = 16 << 20 };

typedef struct Replay Replay;

/* The run's events must have been resolved in this program. The program must outlive the replay,
 * and the run need not. */
Replay *replay_create(const acc_program *program, const Run *run);
void replay_free(Replay *replay);

/* Makes acc_origin_of work in its worlds. Call it before the first seek. */
void replay_track_draws(Replay *replay);

/* The world just after `frame` (from 0) has run, valid until the next seek. The next frame costs
 * one step. Going back resumes from a snapshot, in bounded memory. */
const acc_world *replay_seek(Replay *replay, uint32_t frame);

/* The object that the run starts. */
acc_object replay_object(const Replay *replay);

/* Whether the run has a fire after the frame that was sought last. */
bool replay_has_fires_to_come(const Replay *replay);

#endif
