/* Results that one run hands on to the next, so that it need not work them out again.
 *
 * A result is filed under a key: a digest of everything that it was made from. So nothing is ever
 * invalidated; once an input changes, its results are just no longer asked for. The next run gets
 * only what this one notes, so note a result whether it was made or recalled.
 *
 * Any number of threads may use a memo at once. Every call takes NULL for a memo that holds
 * nothing, and 0 for the key of a result that cannot be filed. */
#ifndef ACC_BASE_MEMO_H
#define ACC_BASE_MEMO_H

#include "base/inputs.h"

typedef struct Memo Memo;

/* The key that also stands for these bytes, which must have no padding. It is 0 only if `key` is.
 */
uint64_t key_with(uint64_t key, const void *bytes, size_t size);

static inline uint64_t key_with_number(uint64_t key, uint64_t number) {
    return key_with(key, &number, sizeof number);
}

/* The key of one kind of result, such as "tile", for what `key` stands for. */
uint64_t key_with_text(uint64_t key, const char *text);

enum { EMPTY_KEY = 1 }; /* stands for no bytes */

/* `notes` are an earlier memo's, and `files` are what its run wrote, each with its digest. The memo
 * takes over both, and leaves them empty. */
Memo *memo_new(Buffer *notes, Inputs *files);
void memo_free(Memo *memo);

/* What the earlier run noted, or NULL. It lasts as long as the memo, and is aligned to 8 bytes. */
const void *memo_find(const Memo *memo, uint64_t key, size_t *size);

/* Copies a result, if there is one of that size. */
bool memo_recall(const Memo *memo, uint64_t key, void *result, size_t size);

/* Reads the earlier run's file that has this digest, if it still does. */
bool memo_recall_file(const Memo *memo, uint64_t digest, Buffer *file);

void memo_note(Memo *memo, uint64_t key, const void *result, size_t size);

/* Gives up all that has been noted, for the next memo_new. Free it. */
Buffer memo_take_notes(Memo *memo);

/* Says, and asks, whether a recalled result has turned out to be wrong. */
void memo_refute(Memo *memo);
bool memo_is_refuted(const Memo *memo);

#endif
