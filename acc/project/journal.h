/* Changes to a folder that can be taken back. What is on its way in or out lies in a hidden folder
 * within it, so every change is a rename. A call that fails sets errno. */
#ifndef ACC_PROJECT_JOURNAL_H
#define ACC_PROJECT_JOURNAL_H

#include "grammar/memory.h"

#include <stdbool.h>

typedef struct JournalStep {
    char *from, *to; /* of a rename; for a folder that was made, `from` is NULL */
} JournalStep;

/* Empty when zeroed. */
typedef struct Journal {
    char *staging;
    ARRAY(JournalStep) steps;
    size_t staged_count;
} Journal;

/* Makes a folder and those above it. */
bool journal_make_folder(Journal *journal, const char *path);

/* Comes before the calls below, with the folder locked. */
bool journal_open(Journal *journal, const char *folder);

/* Writes a hidden file, and gives the number by which journal_put knows it. */
bool journal_stage(Journal *journal, const void *bytes, size_t size, size_t *number);

bool journal_take_away(Journal *journal, const char *path); /* which need not exist */
bool journal_put(Journal *journal, size_t number, const char *path);

/* Makes the changes final, or takes them back. */
void journal_close(Journal *journal, bool keep);

#endif
