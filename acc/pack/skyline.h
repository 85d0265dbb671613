/* One attempt at filling a page, by the skyline algorithm. */
#ifndef ACC_PACK_SKYLINE_H
#define ACC_PACK_SKYLINE_H

#include "acc/pack/size_index.h"
#include "base/memory.h"

typedef struct Placement {
    uint32_t item;
    Size at;
} Placement;

/* Empty when zeroed, and good for any number of attempts. Free `placements.items`. */
typedef struct Arrangement {
    ARRAY(Placement) placements;
    Size extent;   /* of what was placed */
    uint64_t area; /* of the items placed, summed */
} Arrangement;

/* Which of the items that fit a segment it gets. */
typedef enum Preference {
    TALLEST, /* this leaves the short ones to level the top */
    WIDEST,
    MIXED,    /* one that fits exactly; or else the tallest, and now and then the widest */
    BEST_FIT, /* see best_fit.h */
} Preference;

typedef struct Heuristic {
    Axis up; /* the axis along which the skyline rises */
    Preference preference;
    uint32_t slack; /* a segment this little below its neighbour is raised to join it */
} Heuristic;

/* Places as many of the items as it can within `room`, and leaves the index as it was. The seed
 * drives MIXED and BEST_FIT. */
void skyline_fill(SizeIndex *index, Size room, Heuristic heuristic, uint32_t seed,
                  Arrangement *arrangement);

#endif
