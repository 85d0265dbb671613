/* A k-d tree that takes each box as a point in four dimensions. Its levels halve the boxes by their
 * left, top, right and bottom edges in turn, and each node keeps the bounds of its boxes. Since it
 * goes by order and not by distance, no box, however large or far, can unbalance it.
 *
 * Node 1 is the root, and node n has the children 2n and 2n + 1. */
#include "runtime/vm/box_index.h"
#include "runtime/vm/sort.h"

#include <string.h>

enum { LEAF_BOXES = 16, SIDES = 4 };

static acc_rect around(acc_rect a, acc_rect b) {
    return (acc_rect){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                      a.right > b.right ? a.right : b.right,
                      a.bottom > b.bottom ? a.bottom : b.bottom};
}

/* The memory holds the nodes, of which there are under a quarter as many as boxes, and then what
 * sorting needs. */
static void sort_by_side(const BoxIndex *index, IndexedBox *boxes, uint32_t count, unsigned side) {
    Keyed *order = (Keyed *)((acc_rect *)index->memory + index->count / 4 + 2);
    for (uint32_t i = 0; i < count; i++) {
        float sides[SIDES];
        memcpy(sides, &boxes[i].rect, sizeof sides);
        order[i] = (Keyed){.key = acc_key_of(sides[side]), .box = i};
    }
    acc_sort(order, order + count, count);
    const IndexedBox *unsorted = memcpy(order + count, boxes, count * sizeof *boxes);
    for (uint32_t i = 0; i < count; i++)
        boxes[i] = unsorted[order[i].box];
}

COLD static void build_node(const BoxIndex *index, size_t node, IndexedBox *boxes, uint32_t count,
                            unsigned side) {
    acc_rect bounds = boxes[0].rect;
    for (uint32_t i = 1; i < count; i++)
        bounds = around(bounds, boxes[i].rect);
    ((acc_rect *)index->memory)[node] = bounds;
    if (count > LEAF_BOXES) {
        sort_by_side(index, boxes, count, side % SIDES);
        build_node(index, 2 * node, boxes, count / 2, side + 1);
        build_node(index, 2 * node + 1, boxes + count / 2, count - count / 2, side + 1);
    }
}

void acc_build_tree(BoxIndex *index) {
    build_node(index, 1, index->boxes, index->count, 0);
}

NEVER_INLINE static uint32_t *ask_node(const acc_rect *nodes, size_t node, const IndexedBox *boxes,
                                       uint32_t count, acc_rect rect, uint32_t *found) {
    if (!acc_rects_overlap(rect, nodes[node]))
        return found;
    if (count <= LEAF_BOXES)
        return acc_try_boxes(boxes, boxes + count, rect, found);
    found = ask_node(nodes, 2 * node, boxes, count / 2, rect, found);
    return ask_node(nodes, 2 * node + 1, boxes + count / 2, count - count / 2, rect, found);
}

uint32_t acc_ask_tree(const BoxIndex *index, acc_rect rect, uint32_t *found) {
    return (uint32_t)(ask_node(index->memory, 1, index->boxes, index->count, rect, found) - found);
}
