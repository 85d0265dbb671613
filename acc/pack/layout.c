/* Searches for each page's layout. One attempt is quick, so it makes many, at different widths and
 * in different manners, and keeps the best. Effort is counted in placements and not in time, so the
 * result is the same on every machine. */
#include "acc/pack/layout.h"

#include "acc/pack/skyline.h"
#include "acc/pack/tile.h"

#include <math.h>
#include <stdlib.h>

/* How the boxes that may turn are held. */
typedef enum Posture { AS_GIVEN, STANDING, LYING, POSTURE_COUNT } Posture;

/* The first keeps rows straight, which sets the frames of an animation side by side, where deflate
 * finds what they share. The others are tried only while the page is not full enough. */
static const Manner manners[] = {
    {DOWN, TALLEST, 1}, {DOWN, MIXED, 0},  {ACROSS, TALLEST, 1},
    {ACROSS, MIXED, 0}, {DOWN, WIDEST, 0},
};

enum {
    /* In thousandths: when to try no other manner, and when no other width. */
    FULL_ENOUGH = 975,
    NEARLY_FULL = 985,
    /* The most effort for a manner. It grows with the side of a page and not with its area, as a
     * large page needs less luck, and so stays a small part of the cost of the pixels. */
    PLACEMENTS_A_TEXEL_OF_SIDE = 16,
    ROUNDS_A_BOX = 16,
    COST_OF_AN_ATTEMPT = 16,
};

static const uint32_t GOLDEN_RATIO = 0x9e3779b9; /* its fraction, in 32 bits */

typedef struct Search {
    Box *boxes;
    Stock stocks[POSTURE_COUNT];
    uint32_t posture_count;
    uint32_t gap;  /* added to each box, and so also to the room on a page */
    uint32_t side; /* of that room */
    bool pot;
    uint32_t left;      /* boxes not yet on a page */
    uint64_t left_area; /* and their area */
    Filling best, attempt;
    Posture best_posture;
} Search;

uint32_t layout_power_of_two(uint32_t least) {
    uint32_t power = 1;
    while (power < least)
        power *= 2;
    return power;
}

uint32_t layout_longest_side(const PackOptions *options) {
    uint32_t side = pack_setting(options, PACK_MAX_SIZE);
    return pack_setting(options, PACK_POT) ? layout_power_of_two(side + 1) / 2 : side;
}

static bool turns(const Box *box, Posture posture) {
    return box->may_turn && ((posture == STANDING && box->width > box->height) ||
                             (posture == LYING && box->height > box->width));
}

static Stock stock_boxes(const Search *search, Posture posture) {
    Size *sizes = memory_resize(NULL, search->left, sizeof *sizes);
    for (uint32_t i = 0; i < search->left; i++) {
        const Box *box = &search->boxes[i];
        bool turned = turns(box, posture);
        sizes[i].along[turned ? DOWN : ACROSS] = box->width + search->gap;
        sizes[i].along[turned ? ACROSS : DOWN] = box->height + search->gap;
    }
    return stock_new(sizes, search->left);
}

static uint32_t page_side(const Search *search, const Filling *filling, Axis axis) {
    uint32_t side = filling->extent.along[axis] - search->gap;
    return search->pot ? layout_power_of_two(side) : side;
}

static uint64_t page_area(const Search *search, const Filling *filling) {
    return (uint64_t)(page_side(search, filling, ACROSS) + search->gap) *
           (page_side(search, filling, DOWN) + search->gap);
}

static bool is_last_page(const Search *search, const Filling *filling) {
    return filling->placements.count == search->left;
}

/* A page that holds all that is left beats any that does not. Otherwise a page counts for how much
 * it holds times how full it is. */
static uint64_t merit(const Search *search, const Filling *filling) {
    if (filling->placements.count == 0)
        return 0;
    uint64_t area = page_area(search, filling);
    return is_last_page(search, filling) ? UINT64_MAX - area : filling->area * filling->area / area;
}

static uint32_t square_side(uint64_t area) {
    return (uint32_t)sqrt((double)area);
}

/* The width to try in a round. Widths are spread evenly over those worth trying, however early the
 * search stops, by stepping with the golden ratio. */
static uint32_t width_to_try(const Search *search, const Stock *stock, Axis axis, uint32_t round) {
    uint32_t side = search->side, square = square_side(search->left_area);
    int32_t widest = stock_longest(stock, axis, (Size){{side, side}});
    uint64_t low = square / 2, high = 2 * square, need = search->left_area / side;
    if (round == 0 && square > side * 3 / 4)
        return side; /* the likeliest to hold everything */
    /* Wide enough for all that is left, or nearly as wide as can be if no page holds that. */
    if (need > low)
        low = need < side ? need : side - side / 8;
    if (stock->sizes[widest].along[axis] > low)
        low = stock->sizes[widest].along[axis];
    high = high > 2 * low ? high : 2 * low;
    high = high < side ? high : side;
    uint32_t fraction = 0x55555555 + round * GOLDEN_RATIO;
    uint32_t width = low + ((high - low + 1) * fraction >> 32);
    return search->pot ? layout_power_of_two(width - search->gap) + search->gap : width;
}

/* Whether the best filling covers so many thousandths of its page, which but for the last could
 * be of the largest size. */
static bool covers(const Search *search, uint32_t thousandths) {
    uint64_t area = is_last_page(search, &search->best) ? page_area(search, &search->best)
                                                        : (uint64_t)search->side * search->side;
    return search->best.area * 1000 >= area * thousandths;
}

/* Gives the effort that it took. */
static size_t attempt(Search *search, Manner manner, Posture posture, uint32_t round) {
    Stock *stock = &search->stocks[posture];
    Size room = {{search->side, search->side}};
    room.along[!manner.up] = width_to_try(search, stock, !manner.up, round);
    skyline_fill(stock, room, manner, round * GOLDEN_RATIO, &search->attempt);
    Filling made = search->attempt;
    if (merit(search, &made) > merit(search, &search->best)) {
        search->attempt = search->best;
        search->best = made;
        search->best_posture = posture;
    }
    return made.placements.count + COST_OF_AN_ATTEMPT;
}

static void try_manner(Search *search, Manner manner) {
    size_t effort = 0;
    uint32_t round = 0;
    do {
        /* Other postures come on top, so that turning never costs a width its try. */
        effort += attempt(search, manner, AS_GIVEN, round);
        for (Posture posture = AS_GIVEN + 1; posture < search->posture_count; posture++)
            attempt(search, manner, posture, round);
        round++;
    } while (!covers(search, NEARLY_FULL) &&
             effort < PLACEMENTS_A_TEXEL_OF_SIDE * square_side(search->best.area) &&
             round < ROUNDS_A_BOX * search->best.placements.count);
}

static void find_best_filling(Search *search) {
    search->best.placements.count = 0;
    for (size_t i = 0; i < COUNT_OF(manners) && (i == 0 || !covers(search, FULL_ENOUGH)); i++)
        try_manner(search, manners[i]);
}

static LayoutPage keep_best_filling(Search *search, const Layout *layout) {
    uint32_t *order = layout->order + (search->stocks[0].count - search->left);
    const Filling *best = &search->best;
    for (size_t i = 0; i < best->placements.count; i++) {
        Placement placement = best->placements.items[i];
        Box *box = &search->boxes[placement.item];
        box->page = layout->pages.count;
        box->x = placement.at.along[ACROSS];
        box->y = placement.at.along[DOWN];
        box->turned = turns(box, search->best_posture);
        order[i] = placement.item;
        for (Posture posture = 0; posture < search->posture_count; posture++)
            stock_take(&search->stocks[posture], placement.item);
    }
    search->left -= best->placements.count;
    search->left_area -= best->area;
    return (LayoutPage){page_side(search, best, ACROSS), page_side(search, best, DOWN), order,
                        best->placements.count};
}

Layout layout_boxes(Box *boxes, uint32_t count, const PackOptions *options) {
    Search search = {.boxes = boxes,
                     .posture_count = pack_setting(options, PACK_ROTATE) ? POSTURE_COUNT : 1,
                     .gap = pack_setting(options, PACK_PADDING) - TILE_BORDERS,
                     .pot = pack_setting(options, PACK_POT),
                     .left = count};
    search.side = layout_longest_side(options) + search.gap;
    for (uint32_t i = 0; i < count; i++)
        search.left_area +=
            (uint64_t)(boxes[i].width + search.gap) * (boxes[i].height + search.gap);
    for (Posture posture = 0; posture < search.posture_count; posture++)
        search.stocks[posture] = stock_boxes(&search, posture);

    Layout layout = {.order = memory_resize(NULL, count, sizeof *layout.order)};
    while (search.left > 0) {
        find_best_filling(&search);
        ARRAY_PUSH(&layout.pages, keep_best_filling(&search, &layout));
    }

    for (Posture posture = 0; posture < search.posture_count; posture++)
        stock_free(&search.stocks[posture]);
    free(search.best.placements.items);
    free(search.attempt.placements.items);
    return layout;
}

void layout_free(Layout *layout) {
    free(layout->pages.items);
    free(layout->order);
}
