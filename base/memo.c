/* A memo's notes lie end to end, each a head and then its result. A hash table finds them. */
#include "base/memo.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

typedef struct NoteHead {
    uint64_t key, size;
} NoteHead;

struct Memo {
    Buffer earlier;
    uint32_t *slots; /* for each earlier note, the offset of its result; 0 in a free slot */
    size_t slot_count;
    Inputs files; /* in the order of their digests */

    pthread_mutex_t lock; /* guards the notes */
    Buffer notes;
    atomic_bool is_refuted;
};

uint64_t key_with(uint64_t key, const void *bytes, size_t size) {
    return key ? XXH3_64bits_withSeed(bytes, size, key) | 1 : 0;
}

uint64_t key_with_text(uint64_t key, const char *text) {
    return key_with(key, text, strlen(text));
}

static size_t padded(size_t size) {
    return DIVIDE_UP(size, sizeof(uint64_t)) * sizeof(uint64_t);
}

static const NoteHead *head_of(const Memo *memo, size_t result) {
    return (const NoteHead *)(memo->earlier.items + result) - 1;
}

/* Steps from the offset of one result to that of the next. Gives 0 if no whole note is there. */
static size_t next_result(const Memo *memo, size_t result) {
    size_t next = result + (result ? padded(head_of(memo, result)->size) : 0) + sizeof(NoteHead);
    size_t end = MIN(memo->earlier.count, UINT32_MAX);
    return next <= end && head_of(memo, next)->size <= end - next ? next : 0;
}

static uint32_t *slot_for(const Memo *memo, uint64_t key) {
    size_t index = key / 2 % memo->slot_count;
    while (memo->slots[index] && head_of(memo, memo->slots[index])->key != key)
        index = (index + 1) % memo->slot_count;
    return &memo->slots[index];
}

static int compare_digests(const void *left, const void *right) {
    const Input *a = left, *b = right;
    return (a->digest > b->digest) - (a->digest < b->digest);
}

Memo *memo_new(Buffer *notes, Inputs *files) {
    Memo *memo = memory_zeroed(1, sizeof *memo);
    memo->earlier = *notes;
    memo->files = *files;
    *notes = (Buffer){0};
    *files = (Inputs){0};
    pthread_mutex_init(&memo->lock, NULL);
    ARRAY_RESERVE(&memo->notes, memo->earlier.count); /* most runs note about as much as the last */

    memo->slot_count = 1;
    for (size_t result = 0; (result = next_result(memo, result));)
        memo->slot_count += 2;
    memo->slots = memory_zeroed(memo->slot_count, sizeof *memo->slots);
    for (size_t result = 0; (result = next_result(memo, result));)
        *slot_for(memo, head_of(memo, result)->key) = (uint32_t)result;
    if (memo->files.all.count)
        qsort(memo->files.all.items, memo->files.all.count, sizeof(Input), compare_digests);
    return memo;
}

void memo_free(Memo *memo) {
    if (!memo)
        return;
    pthread_mutex_destroy(&memo->lock);
    inputs_free(&memo->files);
    free(memo->earlier.items);
    free(memo->slots);
    free(memo->notes.items);
    free(memo);
}

const void *memo_find(const Memo *memo, uint64_t key, size_t *size) {
    uint32_t result = memo && key ? *slot_for(memo, key) : 0;
    *size = result ? head_of(memo, result)->size : 0;
    return result ? memo->earlier.items + result : NULL;
}

bool memo_recall(const Memo *memo, uint64_t key, void *result, size_t size) {
    size_t found_size = 0;
    const void *found = memo_find(memo, key, &found_size);
    if (!found || found_size != size)
        return false;
    if (size)
        memcpy(result, found, size);
    return true;
}

bool memo_recall_file(const Memo *memo, uint64_t digest, Buffer *file) {
    const Input *found = memo && memo->files.all.count
                             ? bsearch(&(Input){.digest = digest}, memo->files.all.items,
                                       memo->files.all.count, sizeof(Input), compare_digests)
                             : NULL;
    size_t size = 0;
    char *bytes = found ? acc_file_read(found->path, found->stamp.size, &size) : NULL;
    if (!bytes || XXH3_64bits(bytes, size) != digest) {
        free(bytes);
        return false;
    }
    *file = (Buffer){bytes, size, size + 1};
    return true;
}

void memo_note(Memo *memo, uint64_t key, const void *result, size_t size) {
    if (!memo || !key)
        return;
    pthread_mutex_lock(&memo->lock);
    buffer_append(&memo->notes, &(NoteHead){key, size}, sizeof(NoteHead));
    if (size)
        buffer_append(&memo->notes, result, size);
    buffer_append(&memo->notes, &(uint64_t){0}, padded(size) - size);
    pthread_mutex_unlock(&memo->lock);
}

Buffer memo_take_notes(Memo *memo) {
    if (!memo)
        return (Buffer){0};
    Buffer notes = memo->notes;
    memo->notes = (Buffer){0};
    return notes;
}

void memo_refute(Memo *memo) {
    if (memo)
        memo->is_refuted = true;
}

bool memo_is_refuted(const Memo *memo) {
    return memo && memo->is_refuted;
}
