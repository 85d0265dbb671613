/* One attempt at filling a page. */
#ifndef ACC_PACK_SKYLINE_H
#define ACC_PACK_SKYLINE_H

#include "acc/pack/stock.h"
#include "grammar/memory.h"

typedef struct Placement {
    uint32_t item;
    Size at;
} Placement;

/* Empty when zeroed, and good for any number of attempts. Free `placements.items`. */
typedef struct Filling {
    ARRAY(Placement) placements;
    Size extent;   /* of what was placed */
    uint64_t area; /* of the items placed, summed */
} Filling;

/* Places as much of the stock as it can within `room`, in layers that pile up along `axis`, and
 * leaves the stock as it was. */
void skyline_fill(Stock *stock, Size room, Axis axis, uint32_t variant, Filling *filling);

#endif
