/* When the loop takes its turns and draws its frames. It reads no clock: each call is told the
 * time, in seconds. */
#ifndef ACC_APP_PACE_H
#define ACC_APP_PACE_H

#include <acc.h>

#define ACC_TURN_SECONDS (1.0 / ACC_STEPS_PER_SECOND)

typedef struct acc_pace {
    double due; /* when the next turn should begin, or at the display's rate the next frame */
    uint32_t skips;
    /* At the display's rate: */
    double fraction; /* as for acc_app_fraction */
    bool settled;    /* the next frame takes just one turn, and shows it whole */
} acc_pace;

static inline acc_pace acc_pace_from(double now) {
    return (acc_pace){.due = now, .fraction = 1, .settled = true};
}

/* For a loop that draws once in each turn. Counts a turn whose update has just ended, and tells
 * whether to skip its drawing in order to catch up. */
bool acc_pace_turn(acc_pace *pace, double now, bool may_skip);

/* For a loop that draws at each refresh of the display. Counts a frame that is about to begin, and
 * gives the number of turns to take before it is drawn. */
uint32_t acc_pace_refresh(acc_pace *pace, double now, double refresh_rate);

/* Before a rest: this frame shows the last turn whole, and the time until the next is not owed. */
void acc_pace_settle(acc_pace *pace);

#endif
