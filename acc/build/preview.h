/* The builds behind `acc play`.
 *
 * The player is shown the project's build folder if that is quick enough. For a large project it is
 * shown a draft in a temporary folder, and the build folder catches up just after each save.
 * That has a thread of its own, so that the next save need not wait for it. */
#ifndef ACC_BUILD_PREVIEW_H
#define ACC_BUILD_PREVIEW_H

#include "acc/build/project.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct Preview {
    Project *shown; /* one of the two below */
    Project real, draft;
    char *build_folder, *draft_folder;
    bool keeps_build_folder; /* up to date; not if it cannot be written, or is another engine's */
    int64_t catch_up_time;   /* on the clock of base/clock.h; 0 while it is not behind */

    /* While the thread runs, `real` and the last two are its own. */
    pthread_t thread;
    bool has_thread;
    bool is_overtaken; /* by a save since it started */
    atomic_bool has_caught_up;
    bool was_built;
    Diagnostics diagnostics;
} Preview;

/* Makes the first build. False if that has errors. Then `shown` is NULL if there is no folder to
 * build in. Close the preview either way. */
bool preview_open(Preview *preview, const char *folder, Progress *progress,
                  Diagnostics *diagnostics);

/* As watch_wait. Meanwhile it builds the build folder if that is due, and prints any errors. */
bool preview_wait(Preview *preview, int milliseconds);

/* Builds what is shown. */
void preview_build(Preview *preview, Diagnostics *diagnostics);

void preview_close(Preview *preview);

#endif
