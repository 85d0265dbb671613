/* Keeps the numbers that a game was compiled with true, over any chain of reloads.
 *
 * A build numbers names in the order of the source. After a reload, each name is given the number
 * that it first had, and a new name the next free one. The loaded tables are rearranged to suit and
 * the code's operands rewritten, so that the rest of the runtime need not know. */
#ifndef ACC_ASSETS_NUMBERING_H
#define ACC_ASSETS_NUMBERING_H

#include "runtime/format/match.h"
#include "runtime/format/program.h"

/* The kinds of name that keep their numbers: those of acc_name_kind, then those of sprites.dat. */
enum { ACC_NUMBERED_FONTS = ACC_NAME_KIND_COUNT, ACC_NUMBERED_MARKS, ACC_NUMBERED_KINDS };

/* Every name of one kind that has been seen since the first load. */
typedef struct acc_roster {
    char *names; /* end to end, each with its NUL, in the order of their numbers */
    size_t size;
    uint32_t count;
    void *records; /* the rearranged table, if one was needed */
} acc_roster;

/* Empty when zeroed. */
typedef struct acc_numbering {
    acc_roster rosters[ACC_NUMBERED_KINDS];
} acc_numbering;

/* The names of one kind in a set's own tables. */
acc_named_table acc_names_of_kind(const acc_program *program, const acc_sprites *sprites, int kind);

/* ACC_ASSET_NAMES, in assets.h, has every name in the order of its kind and number. Each is a
 * letter for its kind, the name, and a NUL. The sequences follow, and then one more NUL. */
enum { ACC_FIRST_KIND_LETTER = 'a' };

/* Makes the numbering that such a text describes, in a zeroed `numbering`, and moves `text` on to
 * the sequences. Gives NULL, or why it failed. Free the numbering either way. */
const char *acc_read_numbering(acc_numbering *numbering, const char **text);

/* Numbers a freshly loaded set after `old`, which is empty for a first load. The program, which may
 * be all zeros, must lie in writable memory. Gives NULL, or why it failed. Free the numbering
 * either way, once the set is no longer used. */
const char *acc_number_names(acc_numbering *numbering, const acc_numbering *old,
                             acc_program *program, acc_sprites *sprites);
void acc_numbering_free(acc_numbering *numbering);

#endif
