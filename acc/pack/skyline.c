/* Fills a page from one edge. The outline of what has been placed is a row of segments; the lowest
 * gets the item that suits it best, or is given up if none fits. Here "height" runs along the axis
 * in which layers pile up, and "width" along the other. */
#include "acc/pack/skyline.h"

#include "acc/pack/best_fit.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct Segment {
    uint16_t start, height; /* it runs to the start of the next */
} Segment;

/* The first and last segments are walls, as high as the page. */
typedef struct Skyline {
    Segment *segments;
    size_t count;
    SizeIndex *index;
    Axis up;
    uint32_t random_state;
    BestFit best_fit;
} Skyline;

static Size size_of(const Skyline *skyline, uint32_t width, uint32_t height) {
    return skyline->up == AXIS_Y ? (Size){{width, height}} : (Size){{height, width}};
}

static uint32_t width_of(const Skyline *skyline, int32_t item) {
    return skyline->index->sizes[item].along[!skyline->up];
}

static uint32_t height_of(const Skyline *skyline, int32_t item) {
    return skyline->index->sizes[item].along[skyline->up];
}

static Segment *lowest_segment(const Skyline *skyline) {
    Segment *lowest = skyline->segments + 1;
    for (Segment *segment = lowest + 1; segment < skyline->segments + skyline->count - 1; segment++)
        if (segment->height < lowest->height)
            lowest = segment;
    return lowest;
}

static void remove_segment(Skyline *skyline, Segment *segment) {
    skyline->count--;
    memmove(segment, segment + 1, (skyline->segments + skyline->count - segment) * sizeof *segment);
}

static void split_segment(Skyline *skyline, Segment *segment, uint32_t at) {
    memmove(segment + 1, segment, (skyline->segments + skyline->count - segment) * sizeof *segment);
    skyline->count++;
    segment[1].start = at;
}

static void raise_segment(Skyline *skyline, Segment *segment, uint32_t height) {
    segment->height = height;
    if (segment[1].height == height && segment + 2 < skyline->segments + skyline->count)
        remove_segment(skyline, segment + 1);
    if (segment[-1].height == height && segment - 1 > skyline->segments)
        remove_segment(skyline, segment);
}

static bool one_in_eight(Skyline *skyline) {
    skyline->random_state = skyline->random_state * 1664525 + 1013904223;
    return skyline->random_state < UINT32_MAX / 8;
}

static Gap gap_at(const Skyline *skyline, const Segment *segment) {
    uint32_t ceiling = skyline->segments[0].height, floor = segment->height;
    uint32_t lower = MIN(segment[-1].height, segment[1].height);
    uint32_t higher = MAX(segment[-1].height, segment[1].height);
    return (Gap){segment[1].start - segment->start, ceiling - floor, lower - floor,
                 (higher == ceiling ? lower : higher) - floor};
}

static int32_t choose_item(Skyline *skyline, Preference preference, Gap gap) {
    if (preference == BEST_FIT)
        return best_fit_take(&skyline->best_fit, gap);
    Size room = size_of(skyline, gap.width, gap.headroom);
    if (preference != TALLEST) {
        int32_t widest = size_index_longest(skyline->index, !skyline->up, room);
        if (preference == WIDEST || widest == NO_ITEM || width_of(skyline, widest) == gap.width ||
            one_in_eight(skyline))
            return widest;
    }
    return size_index_longest(skyline->index, skyline->up, room);
}

/* Sets the item against the higher neighbour, which keeps the rest of the segment next to the
 * lower, unless that would widen the page past its `reach` so far. */
static Placement place_item(Skyline *skyline, Segment *segment, int32_t item, uint32_t reach) {
    uint32_t width = width_of(skyline, item), start = segment->start, end = segment[1].start;
    if (width < end - start) {
        bool at_end = segment[1].height > segment[-1].height && end <= reach;
        split_segment(skyline, segment, at_end ? end - width : start + width);
        segment += at_end;
    }
    Placement placement = {item, size_of(skyline, segment->start, segment->height)};
    raise_segment(skyline, segment, segment->height + height_of(skyline, item));
    return placement;
}

static void record(Arrangement *arrangement, Placement placement, Size size) {
    ARRAY_PUSH(&arrangement->placements, placement);
    arrangement->area += (uint64_t)size.along[AXIS_X] * size.along[AXIS_Y];
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++)
        if (placement.at.along[axis] + size.along[axis] > arrangement->extent.along[axis])
            arrangement->extent.along[axis] = placement.at.along[axis] + size.along[axis];
}

void skyline_fill(SizeIndex *index, Size room, Heuristic heuristic, uint32_t seed,
                  Arrangement *arrangement) {
    uint16_t width = room.along[!heuristic.up], height = room.along[heuristic.up];
    Skyline skyline = {memory_resize(NULL, width + 2, sizeof(Segment)), 3, index, heuristic.up,
                       .random_state = seed};
    if (heuristic.preference == BEST_FIT)
        skyline.best_fit = best_fit_start(index, heuristic.up, seed);
    memcpy(skyline.segments, (Segment[]){{0, height}, {0, 0}, {width, height}},
           3 * sizeof(Segment));
    *arrangement = (Arrangement){.placements = arrangement->placements};
    arrangement->placements.count = 0;

    for (Segment *segment; (segment = lowest_segment(&skyline))->height < height;) {
        Gap gap = gap_at(&skyline, segment);
        int32_t item = NO_ITEM;
        if (gap.depth == gap.headroom || gap.depth > heuristic.slack)
            item = choose_item(&skyline, heuristic.preference, gap);
        if (item == NO_ITEM) {
            raise_segment(&skyline, segment, segment->height + gap.depth);
        } else {
            uint32_t reach = arrangement->extent.along[!heuristic.up];
            record(arrangement, place_item(&skyline, segment, item, reach), index->sizes[item]);
            size_index_take(index, item);
        }
    }
    for (size_t i = 0; i < arrangement->placements.count; i++)
        size_index_put_back(index, arrangement->placements.items[i].item);
    free(skyline.best_fit.left.items);
    free(skyline.segments);
}
