/* Fills a page from one edge. The outline of what has been placed is a row of ledges; the lowest
 * gets the item that suits it best, or is given up if none fits. Here "height" runs along the axis
 * in which layers pile up, and "width" along the other. */
#include "acc/pack/skyline.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct Ledge {
    uint16_t start, height; /* it runs to the start of the next */
} Ledge;

/* The first and last ledges are walls, as high as the page. */
typedef struct Skyline {
    Ledge *ledges;
    size_t count;
    Stock *stock;
    Axis up;
    uint32_t chance;
} Skyline;

static Size size_of(const Skyline *skyline, uint32_t width, uint32_t height) {
    return skyline->up == DOWN ? (Size){{width, height}} : (Size){{height, width}};
}

static uint32_t width_of(const Skyline *skyline, int32_t item) {
    return skyline->stock->sizes[item].along[!skyline->up];
}

static uint32_t height_of(const Skyline *skyline, int32_t item) {
    return skyline->stock->sizes[item].along[skyline->up];
}

static Ledge *lowest_ledge(const Skyline *skyline) {
    Ledge *lowest = skyline->ledges + 1;
    for (Ledge *ledge = lowest + 1; ledge < skyline->ledges + skyline->count - 1; ledge++)
        if (ledge->height < lowest->height)
            lowest = ledge;
    return lowest;
}

static void remove_ledge(Skyline *skyline, Ledge *ledge) {
    skyline->count--;
    memmove(ledge, ledge + 1, (skyline->ledges + skyline->count - ledge) * sizeof *ledge);
}

static void split_ledge(Skyline *skyline, Ledge *ledge, uint32_t at) {
    memmove(ledge + 1, ledge, (skyline->ledges + skyline->count - ledge) * sizeof *ledge);
    skyline->count++;
    ledge[1].start = at;
}

static void raise_ledge(Skyline *skyline, Ledge *ledge, uint32_t height) {
    ledge->height = height;
    if (ledge[1].height == height && ledge + 2 < skyline->ledges + skyline->count)
        remove_ledge(skyline, ledge + 1);
    if (ledge[-1].height == height && ledge - 1 > skyline->ledges)
        remove_ledge(skyline, ledge);
}

static bool one_in_eight(Skyline *skyline) {
    skyline->chance = skyline->chance * 1664525 + 1013904223;
    return skyline->chance < UINT32_MAX / 8;
}

static int32_t choose_item(Skyline *skyline, Preference preference, uint32_t width,
                           uint32_t headroom) {
    Size room = size_of(skyline, width, headroom);
    if (preference != TALLEST) {
        int32_t widest = stock_longest(skyline->stock, !skyline->up, room);
        if (preference == WIDEST || widest == NO_ITEM || width_of(skyline, widest) == width ||
            one_in_eight(skyline))
            return widest;
    }
    return stock_longest(skyline->stock, skyline->up, room);
}

/* Sets the item against the higher neighbour, which keeps the rest of the ledge next to the lower,
 * unless that would widen the page past its `reach` so far. */
static Placement place_item(Skyline *skyline, Ledge *ledge, int32_t item, uint32_t reach) {
    uint32_t width = width_of(skyline, item), start = ledge->start, end = ledge[1].start;
    if (width < end - start) {
        bool at_end = ledge[1].height > ledge[-1].height && end <= reach;
        split_ledge(skyline, ledge, at_end ? end - width : start + width);
        ledge += at_end;
    }
    Placement placement = {item, size_of(skyline, ledge->start, ledge->height)};
    raise_ledge(skyline, ledge, ledge->height + height_of(skyline, item));
    return placement;
}

static void record(Filling *filling, Placement placement, Size size) {
    ARRAY_PUSH(&filling->placements, placement);
    filling->area += (uint64_t)size.along[ACROSS] * size.along[DOWN];
    for (Axis axis = ACROSS; axis <= DOWN; axis++)
        if (placement.at.along[axis] + size.along[axis] > filling->extent.along[axis])
            filling->extent.along[axis] = placement.at.along[axis] + size.along[axis];
}

void skyline_fill(Stock *stock, Size room, Manner manner, uint32_t seed, Filling *filling) {
    uint16_t width = room.along[!manner.up], height = room.along[manner.up];
    Skyline skyline = {memory_resize(NULL, width + 2, sizeof(Ledge)), 3, stock, manner.up, seed};
    memcpy(skyline.ledges, (Ledge[]){{0, height}, {0, 0}, {width, height}}, 3 * sizeof(Ledge));
    *filling = (Filling){.placements = filling->placements};
    filling->placements.count = 0;

    for (Ledge *ledge; (ledge = lowest_ledge(&skyline))->height < height;) {
        uint32_t next = ledge[-1].height < ledge[1].height ? ledge[-1].height : ledge[1].height;
        int32_t item = NO_ITEM;
        if (next == height || next > ledge->height + manner.slack)
            item = choose_item(&skyline, manner.preference, ledge[1].start - ledge->start,
                               height - ledge->height);
        if (item == NO_ITEM) {
            raise_ledge(&skyline, ledge, next);
        } else {
            uint32_t reach = filling->extent.along[!manner.up];
            record(filling, place_item(&skyline, ledge, item, reach), stock->sizes[item]);
            stock_take(stock, item);
        }
    }
    for (size_t i = 0; i < filling->placements.count; i++)
        stock_put_back(stock, filling->placements.items[i].item);
    free(skyline.ledges);
}
