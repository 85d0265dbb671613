/* Which frame of the run is on show, and how that moves on. Every frame comes from the
 * replay, so it is the same however it was reached. */
#ifndef ACC_PLAYER_PLAYBACK_H
#define ACC_PLAYER_PLAYBACK_H

#include "acc/player/lookahead.h"

typedef struct FrameRange {
    uint32_t start, end; /* the end is the frame after the last */
} FrameRange;

enum { SIDE_REPLAYS = 4 };

/* Empty when zeroed. Without a program the calls below do nothing. */
typedef struct Playback {
    const acc_program *program;
    ARRAY(char *) event_names; /* a copy of the program's, to compare with the next program's */
    Run run;
    Lookahead lookahead;
    bool *used_inputs; /* NULL until it is wanted */
    bool tracks_draws; /* set it for acc_origin_of to work in its worlds */
    Replay *replay, *side_replays[SIDE_REPLAYS];
    FrameRange loop; /* as it was chosen, though a save may have shortened the run; or empty */
    uint32_t frame;
    uint32_t length; /* of the timeline, which doubles as needed for a run with no end */
    bool ends;       /* whether that is the whole run */
    bool was_cut;    /* it has played again although it had not ended */
    bool paused;
    int speed;       /* it plays at 2 to this power times the normal speed */
    double fraction; /* how much of the current frame has passed */
} Playback;

/* What a new program could not keep of the run. */
typedef struct RunChanges {
    bool other_event;   /* the event that was started has gone, or has a new name */
    bool restarted;     /* it has gone, so another was started */
    char *dropped_fire; /* the name of a fired event that has gone, or NULL; free it */
} RunChanges;

/* Goes on in a new program, which may be NULL, with the same event and at the same frame. If that
 * event has gone and was not merely renamed, event 0 is started. */
RunChanges playback_load(Playback *playback, const acc_program *program);

/* Call after changing the run. Any number of changes in one turn cost one replay. */
void playback_changed(Playback *playback);

/* Starting the same event again keeps the loop. */
void playback_start(Playback *playback, uint32_t event);

/* Fires before the next frame and goes there. False if the object has ended. */
bool playback_fire(Playback *playback, uint32_t event);

/* The frame is clamped to the run. */
void playback_seek(Playback *playback, int64_t frame);

/* Whether only a part of the run plays; and the frames that do, which are never none. */
bool playback_loops(const Playback *playback);
FrameRange playback_range(const Playback *playback);

/* A sixtieth of a second of playing. */
void playback_tick(Playback *playback);

/* Lets the lookahead go on, and fits the timeline to it. False if there was nothing to do. */
bool playback_look_ahead(Playback *playback);

/* The world of the frame on show, and of any other. It is good until the next call of either. */
const acc_world *playback_world(Playback *playback);
const acc_world *playback_world_at(Playback *playback, uint32_t frame);

/* The same from one of the side replays, so that several frames can be at hand together, and each
 * moves on by a single step. */
const acc_world *playback_side_world(Playback *playback, size_t side, uint32_t frame);

/* Whether an input, numbered as by run_input_at, can make a difference to the run. */
bool playback_uses_input(Playback *playback, uint32_t input);

/* Where the first object stands in the script. False once it has ended. */
bool playback_inspect(Playback *playback, acc_object_info *info);

/* Where the first object began this frame. The line is 0 if it had ended. */
acc_source_line playback_line(const Playback *playback);

void playback_free(Playback *playback);

#endif
