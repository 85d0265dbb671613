/* A run as data: one object starts an event at (0, 0), with a seed, inputs and fires.
 *
 * Events and inputs are kept by name, so a run can be read before there is a program, and the
 * player can keep it from one build to the next. */
#ifndef ACC_RUN_RUN_H
#define ACC_RUN_RUN_H

#include "base/diagnostics.h"

#include <acc.h>

/* An event that is given by number alone gets its name when it is first found in a program. The
 * number then tells apart events that share a name. */
typedef struct EventRef {
    char *name; /* NULL if only the number is known */
    uint32_t number;
} EventRef;

/* The event is fired before that frame runs. Of two fires at one frame, the later wins. */
typedef struct Fire {
    uint32_t frame;
    EventRef event;
} Fire;

/* The value is kept as it was typed, since only the program knows whether 12 is a text. */
typedef struct Setting {
    char *input, *value;
} Setting;

/* Zeroed, this is event 0 with seed 0. It owns all its names. */
typedef struct Run {
    EventRef event;
    uint64_t seed;
    ARRAY(Fire) fires; /* in the order of their frames */
    ARRAY(Setting) settings;
} Run;

/* Looks the event up in a program, and fills in both its name and its number there. False, with
 * nothing changed, if the program has no such event. */
bool event_resolve(EventRef *event, const acc_program *program);

/* Resolves the run's events, and reports each event or input that the program lacks. `program` is
 * NULL for a set with no script, which is an error too. */
bool run_check(Run *run, const acc_program *program, Diagnostics *diagnostics);

/* These two take over the event's name. */
void run_set_event(Run *run, EventRef event);
void run_add_fire(Run *run, uint32_t frame, EventRef event);

void run_remove_fire(Run *run, size_t index);

/* Removes the fires at that frame and after it. */
void run_remove_fires_from(Run *run, uint32_t frame);

/* These set an input or a global. Both copy what they are given. */
void run_set_text(Run *run, const char *input, const char *value);
void run_set_input(Run *run, const char *input, double value, bool is_color);
void run_reset_inputs(Run *run);

/* The value that the input was set to, or NULL. */
const char *run_setting(const Run *run, const char *input);

/* The copy owns its names. */
Run run_copy(const Run *run);
void run_free(Run *run);

#endif
