/* An index of the rectangles that are still to be placed, in which the tallest or the widest one
 * that fits a gap is found in logarithmic time. */
#ifndef ACC_PACK_SIZE_INDEX_H
#define ACC_PACK_SIZE_INDEX_H

#include <stdbool.h>
#include <stdint.h>

typedef enum Axis { AXIS_X, AXIS_Y } Axis;

typedef struct Size {
    uint16_t along[2]; /* by Axis */
} Size;

/* The rectangles from longest to shortest along one axis, under a segment tree that holds, for
 * each span of them, the least length along the other axis. */
typedef struct Ranking {
    uint32_t *items;      /* by rank */
    uint32_t *ranks;      /* by item */
    uint32_t *first_rank; /* by length: the first rank whose item is at most that long */
    uint32_t longest;
    uint16_t *tree;
} Ranking;

typedef struct SizeIndex {
    Size *sizes;
    uint32_t count, leaves;
    Ranking rankings[2];
} SizeIndex;

enum { NO_ITEM = -1 };

/* Takes over `sizes`, which come from malloc. Items are numbered as there, and none is taken yet.
 */
SizeIndex size_index_new(Size *sizes, uint32_t count);
void size_index_free(SizeIndex *index);

/* Of the items that fit the room, the longest along `axis`, and the first of equals. */
int32_t size_index_longest(const SizeIndex *index, Axis axis, Size room);

bool size_index_is_taken(const SizeIndex *index, uint32_t item);
void size_index_take(SizeIndex *index, uint32_t item);
void size_index_put_back(SizeIndex *index, uint32_t item);

#endif
