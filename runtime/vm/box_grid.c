/* A loose grid. Each box is filed once, in the cell of its top left corner, and a cell is larger
 * than the box. So a rectangle need only look in its own cells, and one more to the left and above.
 *
 * The grid has no edge: cells are hashed into buckets, in such a way that the cells of a row have
 * buckets in a row. A few outsized boxes, such as a floor, are kept apart and always tried. */
#include "runtime/vm/box_index.h"

#include <string.h>

enum { MOST_OUTSIZED = 8, EXPONENTS = 256, FURTHEST_CELL = 1 << 30 };

static uint32_t exponent_of(float size) {
    uint32_t bits;
    memcpy(&bits, &size, sizeof bits);
    return bits >> 23 & (EXPONENTS - 1);
}

/* 1 over the least power of two that is above all but a few of the counted sizes. */
NEVER_INLINE static double cells_per_unit(const uint32_t sizes[EXPONENTS], uint32_t count) {
    uint32_t exponent = EXPONENTS - 1, most = count > MOST_OUTSIZED ? MOST_OUTSIZED : count - 1;
    for (uint32_t above = sizes[exponent]; above <= most; above += sizes[exponent])
        exponent--;
    /* A float with this exponent field is below 2 ^ (exponent - 126). */
    uint64_t bits = (uint64_t)(1023 + 126 - exponent) << 52;
    double result;
    memcpy(&result, &bits, sizeof result);
    return result;
}

static int32_t cell_of(float place, double per_unit) {
    double cell = place * per_unit;
    cell = cell > -FURTHEST_CELL ? cell : -FURTHEST_CELL;
    cell = cell < FURTHEST_CELL ? cell : FURTHEST_CELL - 1;
    return (int32_t)cell - (cell < (int32_t)cell);
}

/* Fibonacci hashing spreads the rows evenly. */
static uint32_t bucket_of(const BoxIndex *index, int32_t column, int32_t row) {
    return (((uint32_t)row * 0x9e3779b9U >> index->bucket_shift) + (uint32_t)column) &
           (index->bucket_count - 1);
}

void acc_build_grid(BoxIndex *index) {
    uint32_t count = index->count, widths[EXPONENTS] = {0}, heights[EXPONENTS] = {0};
    IndexedBox *boxes = index->boxes,
               *unsorted = memcpy(index->memory, boxes, count * sizeof *boxes);
    for (uint32_t i = 0; i < count; i++) {
        widths[exponent_of(boxes[i].rect.right - boxes[i].rect.left)]++;
        heights[exponent_of(boxes[i].rect.bottom - boxes[i].rect.top)]++;
    }
    index->per_x = cells_per_unit(widths, count);
    index->per_y = cells_per_unit(heights, count);
    index->bucket_count = 2;
    for (index->bucket_shift = 31; index->bucket_count < count; index->bucket_shift--)
        index->bucket_count *= 2;

    /* A counting sort. The outsized boxes have one bucket more. */
    uint32_t *homes = (uint32_t *)(unsorted + count), *ends = homes + count;
    memset(ends, 0, (index->bucket_count + (size_t)1) * sizeof *ends);
    for (uint32_t i = 0; i < count; i++) {
        acc_rect rect = boxes[i].rect;
        bool fits = (rect.right - rect.left) * index->per_x < 1 &&
                    (rect.bottom - rect.top) * index->per_y < 1;
        homes[i] = fits ? bucket_of(index, cell_of(rect.left, index->per_x),
                                    cell_of(rect.top, index->per_y))
                        : index->bucket_count;
        ends[homes[i]]++;
    }
    for (uint32_t bucket = 0; bucket < index->bucket_count; bucket++)
        ends[bucket + 1] += ends[bucket];
    for (uint32_t i = count; i-- > 0;)
        boxes[--ends[homes[i]]] = unsorted[i];
    index->buckets = ends;
}

uint32_t acc_ask_grid(BoxIndex *index, acc_rect rect, uint32_t *found) {
    const IndexedBox *boxes = index->boxes;
    const uint32_t *buckets = index->buckets, bucket_count = index->bucket_count;
    int32_t left = cell_of(rect.left, index->per_x) - 1, top = cell_of(rect.top, index->per_y) - 1;
    uint32_t columns = (uint32_t)cell_of(rect.right, index->per_x) - (uint32_t)left + 1;
    uint32_t rows = (uint32_t)cell_of(rect.bottom, index->per_y) - (uint32_t)top + 1;
    uint32_t *next = found, tried = 0, rest = buckets[bucket_count];

    /* Rows may share buckets, and then find a box twice. If the tries could so outnumber the boxes,
     * or a row runs off the last bucket, it is simplest to try every box once. */
    for (uint32_t row = 0; row < rows; row++) {
        uint32_t first = bucket_of(index, left, (int32_t)(top + (int64_t)row));
        uint32_t last = columns <= bucket_count - first ? first + columns : 0;
        tried += buckets[last] - buckets[first] + 1;
        if (UNLIKELY(last == 0 || tried > rest)) {
            next = found;
            tried = last ? rest : 0;
            rest = 0;
            break;
        }
        next = acc_try_boxes(boxes + buckets[first], boxes + buckets[last], rect, next);
    }
    index->tries += (uint64_t)tried + index->count - rest;
    return (uint32_t)(acc_try_boxes(boxes + rest, boxes + index->count, rect, next) - found);
}
