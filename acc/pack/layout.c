/* Searches for each page's layout. One attempt is quick, so it makes many, at different widths and
 * with different heuristics, and keeps the best. Effort is counted in placements and not in time,
 * so the result is the same on every machine. */
#include "acc/pack/layout.h"

#include "acc/pack/page_file.h"
#include "acc/pack/skyline.h"
#include "acc/pack/tile.h"

#include <math.h>
#include <stdlib.h>

/* How the boxes that may be rotated are all placed in one attempt. */
typedef enum Orientation { AS_GIVEN, PORTRAIT, LANDSCAPE, ORIENTATION_COUNT } Orientation;

/* The first keeps rows straight, which sets the frames of an animation side by side, where deflate
 * finds what they share. The others are tried only while the page is not full enough. */
static const Heuristic heuristics[] = {
    {AXIS_Y, TALLEST, 1}, {AXIS_Y, BEST_FIT, 0}, {AXIS_X, BEST_FIT, 0}, {AXIS_Y, MIXED, 0},
    {AXIS_X, TALLEST, 1}, {AXIS_X, MIXED, 0},    {AXIS_Y, WIDEST, 0},
};

enum {
    /* Occupancy in thousandths. Widths are tried until a page is nearly full, or for BEST_FIT
     * until its goal. A heuristic after the first is tried only while the page is below its goal.
     */
    NEARLY_FULL = 985,
    BEST_FIT_GOAL = 980,
    OTHERS_GOAL = 975,
    /* BEST_FIT gains little with fewer boxes than these, and takes too long with more. */
    FEWEST_SCORED = 100,
    MOST_SCORED = 1500,
    SCORES_PER_PLACEMENT = 256, /* that count for as much effort */
    /* The most effort for a heuristic. It grows with the side of a page and not with its area, as a
     * large page needs less luck, and so stays a small part of the cost of the pixels. */
    PLACEMENTS_PER_TEXEL_OF_SIDE = 16,
    ROUNDS_PER_BOX = 16,
    COST_OF_AN_ATTEMPT = 16,
};

static const uint32_t GOLDEN_RATIO = 0x9e3779b9; /* its fraction, in 32 bits */

typedef struct LayoutSearch {
    Box *boxes;
    SizeIndex indexes[ORIENTATION_COUNT];
    uint32_t orientation_count;
    uint32_t gap;  /* the padding beyond the borders; added to each box and to the page */
    uint32_t side; /* the longest side of a page, with the gap */
    bool pot;
    uint32_t left;      /* boxes not yet on a page */
    uint64_t left_area; /* and their area */
    Arrangement best, attempt;
    Orientation best_orientation;
} LayoutSearch;

uint32_t layout_power_of_two(uint32_t least) {
    uint32_t power = 1;
    while (power < least)
        power *= 2;
    return power;
}

uint32_t layout_longest_side(const PackOptions *options) {
    uint32_t side =
        MIN(pack_setting(options, PACK_MAX_SIZE), page_file_kind(options)->longest_side);
    return pack_setting(options, PACK_POT) ? layout_power_of_two(side + 1) / 2 : side;
}

static bool turns(const Box *box, Orientation orientation) {
    return box->may_turn && ((orientation == PORTRAIT && box->width > box->height) ||
                             (orientation == LANDSCAPE && box->height > box->width));
}

static SizeIndex index_boxes(const LayoutSearch *search, Orientation orientation) {
    Size *sizes = memory_resize(NULL, search->left, sizeof *sizes);
    for (uint32_t i = 0; i < search->left; i++) {
        const Box *box = &search->boxes[i];
        bool turned = turns(box, orientation);
        sizes[i].along[turned ? AXIS_Y : AXIS_X] = box->width + search->gap;
        sizes[i].along[turned ? AXIS_X : AXIS_Y] = box->height + search->gap;
    }
    return size_index_new(sizes, search->left);
}

static uint32_t page_side(const LayoutSearch *search, const Arrangement *arrangement, Axis axis) {
    uint32_t side = arrangement->extent.along[axis] - search->gap;
    return search->pot ? layout_power_of_two(side) : side;
}

static uint64_t page_area(const LayoutSearch *search, const Arrangement *arrangement) {
    return (uint64_t)(page_side(search, arrangement, AXIS_X) + search->gap) *
           (page_side(search, arrangement, AXIS_Y) + search->gap);
}

static bool is_last_page(const LayoutSearch *search, const Arrangement *arrangement) {
    return arrangement->placements.count == search->left;
}

/* A page that holds all that is left beats any that does not. Otherwise a page counts for how much
 * it holds times how full it is. */
static uint64_t score(const LayoutSearch *search, const Arrangement *arrangement) {
    if (arrangement->placements.count == 0)
        return 0;
    uint64_t area = page_area(search, arrangement);
    return is_last_page(search, arrangement) ? UINT64_MAX - area
                                             : arrangement->area * arrangement->area / area;
}

static uint32_t square_side(uint64_t area) {
    return (uint32_t)sqrt((double)area);
}

/* The width to try in a round. Widths are spread evenly over those worth trying, however early the
 * search stops, by stepping with the golden ratio. */
static uint32_t width_to_try(const LayoutSearch *search, const SizeIndex *index,
                             Heuristic heuristic, uint32_t round) {
    Axis axis = !heuristic.up;
    uint32_t side = search->side, square = square_side(search->left_area);
    int32_t widest = size_index_longest(index, axis, (Size){{side, side}});
    uint64_t low = square / 2, high = 2 * square, need = search->left_area / side;
    /* BEST_FIT scatters frames, which costs compression. A narrow page makes up for that, as more
     * of its rows fit deflate's window. */
    if (heuristic.preference == BEST_FIT && axis == AXIS_X)
        high = square;
    else if (heuristic.preference == BEST_FIT)
        low = MIN(square, side);
    if (round == 0 && square > side * 3 / 4)
        return side; /* the likeliest to hold everything */
    /* Wide enough for all that is left, or nearly as wide as can be if no page holds that. */
    if (need > low)
        low = need < side ? need : side - side / 8;
    if (index->sizes[widest].along[axis] > low)
        low = index->sizes[widest].along[axis];
    high = MAX(high, heuristic.preference == BEST_FIT ? low + low / 4 : 2 * low);
    high = high < side ? high : side;
    uint32_t fraction = 0x55555555 + round * GOLDEN_RATIO;
    uint32_t width = low + ((high - low + 1) * fraction >> 32);
    return search->pot ? layout_power_of_two(width - search->gap) + search->gap : width;
}

/* Whether the best arrangement covers so many thousandths of its page. Every page but the last is
 * measured against the largest size. */
static bool covers(const LayoutSearch *search, uint32_t thousandths) {
    uint64_t area = is_last_page(search, &search->best) ? page_area(search, &search->best)
                                                        : (uint64_t)search->side * search->side;
    return search->best.area * 1000 >= area * thousandths;
}

/* Makes one arrangement, keeps it if it is the best so far, and gives the effort that it took. */
static size_t attempt(LayoutSearch *search, Heuristic heuristic, Orientation orientation,
                      uint32_t round) {
    SizeIndex *index = &search->indexes[orientation];
    Size room = {{search->side, search->side}};
    room.along[!heuristic.up] = width_to_try(search, index, heuristic, round);
    skyline_fill(index, room, heuristic, round * GOLDEN_RATIO, &search->attempt);
    Arrangement made = search->attempt;
    if (score(search, &made) > score(search, &search->best)) {
        search->attempt = search->best;
        search->best = made;
        search->best_orientation = orientation;
    }
    size_t scores = heuristic.preference == BEST_FIT ? made.placements.count * search->left : 0;
    return made.placements.count + scores / SCORES_PER_PLACEMENT + COST_OF_AN_ATTEMPT;
}

static void try_heuristic(LayoutSearch *search, Heuristic heuristic) {
    size_t effort = 0;
    uint32_t round = 0, goal = heuristic.preference == BEST_FIT ? BEST_FIT_GOAL : NEARLY_FULL;
    do {
        /* Other orientations do not count as effort, so --rotate tries every width that a run
         * without it would. */
        effort += attempt(search, heuristic, AS_GIVEN, round);
        for (Orientation orientation = AS_GIVEN + 1; orientation < search->orientation_count;
             orientation++)
            attempt(search, heuristic, orientation, round);
        round++;
    } while (!covers(search, goal) &&
             effort < PLACEMENTS_PER_TEXEL_OF_SIDE * square_side(search->best.area) &&
             round < ROUNDS_PER_BOX * search->best.placements.count);
}

static bool is_worth_trying(const LayoutSearch *search, Heuristic heuristic) {
    if (heuristic.preference != BEST_FIT)
        return !covers(search, OTHERS_GOAL);
    return search->left >= FEWEST_SCORED && search->left <= MOST_SCORED &&
           !covers(search, BEST_FIT_GOAL);
}

static void find_best_arrangement(LayoutSearch *search) {
    search->best.placements.count = 0;
    for (size_t i = 0; i < COUNT_OF(heuristics); i++)
        if (i == 0 || is_worth_trying(search, heuristics[i]))
            try_heuristic(search, heuristics[i]);
}

static LayoutPage keep_best_arrangement(LayoutSearch *search, const Layout *layout,
                                        uint32_t first) {
    uint32_t *order = layout->order + first + (search->indexes[0].count - search->left);
    const Arrangement *best = &search->best;
    for (size_t i = 0; i < best->placements.count; i++) {
        Placement placement = best->placements.items[i];
        Box *box = &search->boxes[placement.item];
        box->page = layout->pages.count;
        box->x = placement.at.along[AXIS_X];
        box->y = placement.at.along[AXIS_Y];
        box->turned = turns(box, search->best_orientation);
        order[i] = first + placement.item;
        for (Orientation orientation = 0; orientation < search->orientation_count; orientation++)
            size_index_take(&search->indexes[orientation], placement.item);
    }
    search->left -= best->placements.count;
    search->left_area -= best->area;
    return (LayoutPage){page_side(search, best, AXIS_X), page_side(search, best, AXIS_Y), order,
                        .box_count = best->placements.count};
}

/* Adds pages for `count` of the boxes, from `first` on. */
static void add_pages(Layout *layout, Box *boxes, uint32_t first, uint32_t count,
                      const PackOptions *options) {
    if (count == 0)
        return;
    boxes += first;
    LayoutSearch search = {.boxes = boxes,
                           .orientation_count =
                               pack_setting(options, PACK_ROTATE) ? ORIENTATION_COUNT : 1,
                           .gap = pack_setting(options, PACK_PADDING) - TILE_BORDERS,
                           .pot = pack_setting(options, PACK_POT),
                           .left = count};
    search.side = layout_longest_side(options) + search.gap;
    for (uint32_t i = 0; i < count; i++)
        search.left_area +=
            (uint64_t)(boxes[i].width + search.gap) * (boxes[i].height + search.gap);
    for (Orientation orientation = 0; orientation < search.orientation_count; orientation++)
        search.indexes[orientation] = index_boxes(&search, orientation);

    while (search.left > 0) {
        find_best_arrangement(&search);
        LayoutPage page = keep_best_arrangement(&search, layout, first);
        ARRAY_PUSH(&layout->pages, page);
    }

    for (Orientation orientation = 0; orientation < search.orientation_count; orientation++)
        size_index_free(&search.indexes[orientation]);
    free(search.best.placements.items);
    free(search.attempt.placements.items);
}

Layout layout_boxes(Box *boxes, uint32_t count, uint32_t first_apart, const PackOptions *options) {
    Layout layout = {.order = memory_resize(NULL, count, sizeof *layout.order)};
    add_pages(&layout, boxes, 0, first_apart, options);
    add_pages(&layout, boxes, first_apart, count - first_apart, options);
    return layout;
}

uint64_t boxes_area(const Box *boxes, size_t count) {
    uint64_t area = 0;
    for (size_t i = 0; i < count; i++)
        area += (uint64_t)boxes[i].width * boxes[i].height;
    return area;
}

uint64_t layout_area(const Layout *layout) {
    uint64_t area = 0;
    for (size_t i = 0; i < layout->pages.count; i++)
        area += (uint64_t)layout->pages.items[i].width * layout->pages.items[i].height;
    return area;
}

void layout_free(Layout *layout) {
    free(layout->pages.items);
    free(layout->order);
}
