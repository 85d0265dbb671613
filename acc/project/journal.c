/* Changes to a folder that can be taken back. */
#include "acc/project/journal.h"

#include "acc/project/listing.h"
#include "acc/project/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define STAGED_PREFIX "staged-"

bool journal_make_folder(Journal *journal, const char *path) {
    if (acc_is_folder(path))
        return true;
    char *parent = path_folder(path);
    bool made = strcmp(parent, path) == 0 || journal_make_folder(journal, parent);
    free(parent);
    char *copy = text_format("%s", path);
    if (made && acc_folder_make(path)) {
        ARRAY_PUSH(&journal->steps, (JournalStep){.to = copy});
        return true;
    }
    free(copy);
    return made && acc_folders_make(path); /* another process may have been quicker */
}

static char *staged_path(const Journal *journal, size_t number) {
    return text_format("%s/" STAGED_PREFIX "%zu", journal->staging, number);
}

static void remove_staging(const char *staging) {
    if (acc_file_remove(staging) || errno == ENOENT)
        return;
    Listing listing;
    listing_read(&listing, staging);
    for (size_t i = 0; i < listing.entries.count; i++) {
        const char *name = listing.entries.items[i].name;
        char *path = path_join(staging, name);
        if (strncmp(name, STAGED_PREFIX, strlen(STAGED_PREFIX)) == 0)
            acc_file_remove(path);
        free(path);
    }
    listing_free(&listing);
    acc_file_remove(staging);
}

bool journal_open(Journal *journal, const char *folder) {
    journal->staging = path_join(folder, ".acc-staging");
    remove_staging(journal->staging); /* that of a build that was killed */
    return acc_folders_make(journal->staging);
}

bool journal_stage(Journal *journal, const void *bytes, size_t size, size_t *number) {
    *number = journal->staged_count++;
    char *path = staged_path(journal, *number);
    bool written = acc_file_create(path, bytes, size);
    free(path);
    return written;
}

/* Takes over both paths. */
static bool move(Journal *journal, char *from, char *to) {
    ARRAY_RESERVE(&journal->steps, 1);
    if (acc_file_rename(from, to)) {
        ARRAY_PUSH(&journal->steps, (JournalStep){from, to});
        return true;
    }
    free(from);
    free(to);
    return false;
}

bool journal_take_away(Journal *journal, const char *path) {
    return move(journal, text_format("%s", path), staged_path(journal, journal->staged_count++)) ||
           errno == ENOENT;
}

bool journal_put(Journal *journal, size_t number, const char *path) {
    return journal_take_away(journal, path) &&
           move(journal, staged_path(journal, number), text_format("%s", path));
}

void journal_close(Journal *journal, bool keep) {
    /* If one step cannot be taken back, neither are the earlier ones, which would make a mix. */
    bool undoing = !keep;
    for (size_t i = journal->steps.count; undoing && i-- > 0;) {
        const JournalStep *step = &journal->steps.items[i];
        undoing = !step->from || acc_file_rename(step->to, step->from);
    }
    if (journal->staging)
        remove_staging(journal->staging);
    for (size_t i = journal->steps.count; i-- > 0;) {
        JournalStep *step = &journal->steps.items[i];
        if (!keep && !step->from)
            acc_file_remove(step->to);
        free(step->from);
        free(step->to);
    }
    free(journal->steps.items);
    free(journal->staging);
    *journal = (Journal){0};
}
