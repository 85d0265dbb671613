/* Keeps the warnings of a stage, so that a build which skips the stage still gives them. */
#ifndef ACC_BUILD_WARNINGS_H
#define ACC_BUILD_WARNINGS_H

#include "base/diagnostics.h"

/* How much had been reported when a stage began. */
typedef struct ReportMark {
    size_t messages, warnings;
} ReportMark;

static inline ReportMark report_mark(const Diagnostics *diagnostics) {
    return (ReportMark){diagnostics->messages.count, diagnostics->warning_count};
}

/* The warnings since the mark, with their notes, as bytes to free. The paths of their places are
 * relative to the project's folder, so that it may have another name when they are repeated. */
Buffer warnings_record(const Diagnostics *diagnostics, ReportMark since, const char *folder);

/* Reports them again. The files that they point into must not have changed. */
void warnings_repeat(const Buffer *record, const char *folder, Diagnostics *diagnostics);

#endif
