/* Arranges rectangles on as few and as small pages as it can find. */
#ifndef ACC_PACK_LAYOUT_H
#define ACC_PACK_LAYOUT_H

#include "acc/pack/options.h"
#include "base/memory.h"

typedef struct Box {
    uint32_t width, height; /* at least 1, and at most layout_longest_side */
    bool may_turn;

    /* The result. */
    bool turned;
    uint32_t page, x, y;
} Box;

static inline uint32_t box_width_on_page(const Box *box) {
    return box->turned ? box->height : box->width;
}

static inline uint32_t box_height_on_page(const Box *box) {
    return box->turned ? box->width : box->height;
}

typedef struct LayoutPage {
    uint32_t width, height;
    const uint32_t *boxes; /* the numbers of the boxes on this page */
    size_t box_count;
    uint64_t key; /* for all that the page shows, or 0 until that is known */
} LayoutPage;

typedef struct Layout {
    ARRAY(LayoutPage) pages;
    uint32_t *order; /* the numbers of all boxes, page by page; the pages point into it */
} Layout;

uint32_t layout_longest_side(const PackOptions *options);

/* The first power of two that is at least this. */
uint32_t layout_power_of_two(uint32_t least);

/* Boxes include their borders, so with the least padding they may touch. Those from `first_apart`
 * on share no page with those before. */
Layout layout_boxes(Box *boxes, uint32_t count, uint32_t first_apart, const PackOptions *options);
uint64_t boxes_area(const Box *boxes, size_t count);
uint64_t layout_area(const Layout *layout); /* of its pages */
void layout_free(Layout *layout);

#endif
