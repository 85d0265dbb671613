/* Two ways to find the boxes that overlap a rectangle without trying them all. */
#ifndef ACC_VM_BOX_INDEX_H
#define ACC_VM_BOX_INDEX_H

#include "runtime/format/hints.h"

#include <acc.h>

typedef struct IndexedBox {
    acc_rect rect;
    uint32_t owner; /* the first box of the same object in the world's list */
} IndexedBox;

/* To build an index, set the first three and leave zeros in the rest. */
typedef struct BoxIndex {
    IndexedBox *boxes; /* at least one; building reorders them */
    uint32_t count;
    void *memory; /* of acc_index_size(count) bytes, aligned for a float */

    uint64_t tries;          /* how many boxes and rows the grid has looked at */
    double per_x, per_y;     /* 1 over the width and the height of a cell */
    uint32_t bucket_count;   /* a power of two */
    uint32_t bucket_shift;   /* 32 less its exponent */
    const uint32_t *buckets; /* where each starts in `boxes`; then where the outsized boxes do */
} BoxIndex;

/* The tree needs more than the grid does. */
static inline uint64_t acc_index_size(uint32_t count) {
    return 32 + 36 * (uint64_t)count;
}

/* The scratch memory that acc_overlaps needs for this many boxes. Being here, it lets a game that
 * never asks for overlaps link none of their code. */
static inline uint64_t acc_overlap_scratch_size(uint32_t boxes) {
    return (uint64_t)boxes * (2 * sizeof(IndexedBox) + 2 * sizeof(uint32_t)) +
           acc_index_size(boxes);
}

void acc_build_grid(BoxIndex *index);
void acc_build_tree(BoxIndex *index);

/* Each writes the owner of every box that overlaps `rect`, and gives their number. `found` has room
 * for all boxes. */
uint32_t acc_ask_grid(BoxIndex *index, acc_rect rect, uint32_t *found);
uint32_t acc_ask_tree(const BoxIndex *index, acc_rect rect, uint32_t *found);

static inline bool acc_rects_overlap(acc_rect a, acc_rect b) {
    return (a.left < b.right) & (b.left < a.right) & (a.top < b.bottom) & (b.top < a.bottom);
}

/* Tries the boxes from `first` up to `end`, with no branch to mispredict on each. */
static inline uint32_t *acc_try_boxes(const IndexedBox *first, const IndexedBox *end, acc_rect rect,
                                      uint32_t *found) {
    for (const IndexedBox *box = first; box < end; box++) {
        *found = box->owner;
        found += acc_rects_overlap(rect, box->rect);
    }
    return found;
}

#endif
