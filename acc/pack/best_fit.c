/* An item scores by its size, so that the small ones are kept to level the top. It scores more if
 * it closes the gap or ends level with a neighbour, and less for a sliver that it leaves beside it.
 */
#include "acc/pack/best_fit.h"

#include <string.h>

/* In tenths, but for the last. */
typedef struct Weights {
    int32_t width; /* beside the height */
    int32_t closing, level;
    int32_t sliver; /* the loss for one as large as the item, in multiples of the item's score */
} Weights;

/* No one of these is best for all art. */
static const Weights all_weights[] = {
    {3, 15, 15, 8}, {10, 20, 20, 16}, {3, 30, 30, 30}, {10, 15, 15, 8}, {3, 20, 20, 16},
};

BestFit best_fit_start(const SizeIndex *index, Axis up, uint32_t seed) {
    BestFit fit = {.weights = &all_weights[(seed >> 8) % COUNT_OF(all_weights)]};
    for (uint32_t rank = 0; rank < index->count; rank++) {
        uint32_t item = index->rankings[!up].items[rank];
        Size size = index->sizes[item];
        if (!size_index_is_taken(index, item))
            ARRAY_PUSH(&fit.left, (Candidate){size.along[!up], size.along[up], (int32_t)item});
    }
    return fit;
}

static int64_t score(const Weights *weights, Candidate item, Gap gap, uint32_t narrowest) {
    int64_t size = 10 * item.height + weights->width * item.width, points = 10 * size;
    uint32_t rest = gap.width - item.width;
    bool closes = rest < narrowest;
    if (closes) {
        int64_t sliver = (int64_t)rest * MIN(item.height, gap.depth);
        points = weights->closing * size -
                 10 * size * weights->sliver * sliver / ((int64_t)item.width * item.height);
    }
    bool is_level = item.height == gap.to_match || (closes && item.height == gap.depth);
    return points * (is_level ? weights->level : 10);
}

int32_t best_fit_take(BestFit *fit, Gap gap) {
    if (fit->left.count == 0)
        return NO_ITEM;
    Candidate *end = fit->left.items + fit->left.count, *first = end, *best = NULL;
    while (first > fit->left.items && first[-1].width <= gap.width)
        first--;
    int64_t most = INT64_MIN;
    for (Candidate *item = first; item < end; item++) {
        int64_t points = score(fit->weights, *item, gap, end[-1].width);
        if (points > most && item->height <= gap.headroom) {
            most = points;
            best = item;
        }
    }
    if (!best)
        return NO_ITEM;
    int32_t item = best->item;
    memmove(best, best + 1, (size_t)(end - best - 1) * sizeof *best);
    fit->left.count--;
    return item;
}
