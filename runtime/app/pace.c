/* The loop's two clocks: one frame for each turn, or one for each refresh of the display. */
#include "runtime/app/pace.h"

#include <math.h>

/* After so many skipped frames in a row the loop draws, and gives up the time that it still owes.
 * Otherwise a game would race after a stop in a debugger, or never draw on a slow machine. */
enum { MOST_SKIPS = 15 };

/* Each frame makes up this part of the difference between the loop's clock and the real one. */
#define DRIFT_CORRECTION (1.0 / 16)

/* Rounding must not start a turn one frame early when the two rates divide evenly. */
#define TOLERANCE 1e-6

bool acc_pace_turn(acc_pace *pace, double now, bool may_skip) {
    pace->due += ACC_TURN_SECONDS;
    bool behind = may_skip && now > pace->due + ACC_TURN_SECONDS;
    if (behind && pace->skips < MOST_SKIPS) {
        pace->skips++;
        return true;
    }
    pace->skips = 0;
    if (behind)
        pace->due = now;
    return false;
}

/* A display shows frames at even intervals, whenever the system happened to wake us to draw them.
 * So motion is even only if time passes in whole refreshes, and not as the real clock says. The
 * real clock only counts the refreshes that were missed, and corrects a rate that is slightly off.
 */
static double advance(acc_pace *pace, double now, double period) {
    double missed = fmax(floor((now - pace->due) / period + 0.25), 0) * period;
    double passed = period + missed + (now - pace->due - missed) * DRIFT_CORRECTION;
    pace->due += passed;
    return passed;
}

uint32_t acc_pace_refresh(acc_pace *pace, double now, double refresh_rate) {
    double passed = advance(pace, now, 1 / refresh_rate);
    if (pace->settled) {
        pace->settled = false;
        return 1;
    }
    double progress = pace->fraction + passed / ACC_TURN_SECONDS;
    double turns = fmax(ceil(progress - TOLERANCE) - 1, 0);
    pace->fraction = fmin(progress - turns, 1);
    return (uint32_t)fmin(turns, MOST_SKIPS + 1);
}

void acc_pace_settle(acc_pace *pace) {
    pace->fraction = 1;
    pace->settled = true;
}
