/* The options of a run and of its picture, as play, render, trace and acc-player all read them. */
#ifndef ACC_RUN_OPTIONS_H
#define ACC_RUN_OPTIONS_H

#include "acc/run/run.h"
#include "base/command_line.h"

extern const Option run_options[];    /* --event, --seed, --set, --at */
extern const Option frames_options[]; /* --frames */
extern const Option window_options[]; /* --size, --background, --backdrop, --backend */

#define DEFAULT_BACKGROUND 0xff4080c0U

typedef struct RunOptions {
    Run run;
    uint32_t frames;        /* 0 without --frames */
    uint32_t width, height; /* 0 without --size */
    uint32_t background;
    const char *backend; /* the name of a known back end; NULL without --backend */
} RunOptions;

/* Reads whichever of these options the command has. Returns 0, or the exit status after a message.
 * Free `options->run` either way. */
int run_options_read(const Arguments *arguments, RunOptions *options);

#endif
