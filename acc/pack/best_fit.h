/* Chooses the item for a gap in the skyline by scoring all that are left. That takes linear time,
 * but leaves fewer slivers than to take the tallest. */
#ifndef ACC_PACK_BEST_FIT_H
#define ACC_PACK_BEST_FIT_H

#include "acc/pack/size_index.h"
#include "base/memory.h"

typedef struct Gap {
    uint32_t width, headroom;
    uint32_t depth; /* below its lower neighbour */
    uint32_t
        to_match; /* below the neighbour that an item would lie against, unless that is a wall */
} Gap;

typedef struct Candidate {
    uint16_t width, height;
    int32_t item;
} Candidate;

/* Free `left.items`. */
typedef struct BestFit {
    ARRAY(Candidate) left; /* widest first */
    const struct Weights *weights;
} BestFit;

/* For the items that the index has left. Heights run along `up`. The seed varies the scoring. */
BestFit best_fit_start(const SizeIndex *index, Axis up, uint32_t seed);

/* Gives the item, which is then no longer left, or NO_ITEM if none fits. */
int32_t best_fit_take(BestFit *fit, Gap gap);

#endif
