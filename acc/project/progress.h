/* The progress bar and the summary line, which appear on stderr only when that is a terminal. */
#ifndef ACC_PROJECT_PROGRESS_H
#define ACC_PROJECT_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Progress {
    int64_t started;
    _Atomic int64_t drawn; /* when the bar was last drawn, or 0 */
    bool visible;
} Progress;

Progress progress_start(void);

/* Shows how far a step such as "reading" is, once the work has proved long. `progress` is a
 * Progress. Any thread may call this. */
void progress_update(void *progress, const char *step, size_t done, size_t total);

/* Takes the bar away, to make room for messages. */
void progress_clear(Progress *progress);

typedef struct Summary {
    uint32_t sprites, pages;
    uint64_t used_texels, page_texels;
    uint64_t bytes; /* of all the files */
} Summary;

/* Takes the bar away, and prints the summary of what went into a folder, with the time taken. */
void progress_finish(Progress *progress, const char *folder, const Summary *summary);

#endif
