/* The index of rectangles by size. Each segment tree is laid out in an array: node 1 is the root,
 * and the leaves, one for each rank, begin at `leaves`. */
#include "acc/pack/size_index.h"

#include "base/memory.h"

#include <stdlib.h>

enum { TAKEN = UINT16_MAX };

static uint16_t least_below(const uint16_t *tree, size_t node) {
    return tree[2 * node] < tree[2 * node + 1] ? tree[2 * node] : tree[2 * node + 1];
}

/* A stable counting sort, longest first. */
static void sort_along(const SizeIndex *index, Axis axis, Ranking *ranking) {
    uint32_t *ends = ranking->first_rank;
    for (uint32_t item = 0; item < index->count; item++)
        ends[index->sizes[item].along[axis]]++;
    for (uint32_t length = ranking->longest; length > 0; length--)
        ends[length - 1] += ends[length];
    for (uint32_t item = index->count; item-- > 0;) {
        ranking->ranks[item] = --ends[index->sizes[item].along[axis]];
        ranking->items[ranking->ranks[item]] = item;
    }
}

static Ranking ranking_new(const SizeIndex *index, Axis axis) {
    Ranking ranking = {.items = memory_resize(NULL, index->count, sizeof(uint32_t)),
                       .ranks = memory_resize(NULL, index->count, sizeof(uint32_t)),
                       .tree = memory_resize(NULL, index->leaves, 2 * sizeof(uint16_t))};
    for (uint32_t item = 0; item < index->count; item++)
        if (index->sizes[item].along[axis] > ranking.longest)
            ranking.longest = index->sizes[item].along[axis];
    ranking.first_rank = memory_zeroed(ranking.longest + 1, sizeof(uint32_t));
    sort_along(index, axis, &ranking);

    for (uint32_t rank = 0; rank < index->leaves; rank++)
        ranking.tree[index->leaves + rank] =
            rank < index->count ? index->sizes[ranking.items[rank]].along[!axis] : TAKEN;
    for (uint32_t node = index->leaves - 1; node > 0; node--)
        ranking.tree[node] = least_below(ranking.tree, node);
    return ranking;
}

SizeIndex size_index_new(Size *sizes, uint32_t count) {
    SizeIndex index = {.sizes = sizes, .count = count, .leaves = 1};
    while (index.leaves <= count)
        index.leaves *= 2;
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++)
        index.rankings[axis] = ranking_new(&index, axis);
    return index;
}

void size_index_free(SizeIndex *index) {
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        free(index->rankings[axis].items);
        free(index->rankings[axis].ranks);
        free(index->rankings[axis].first_rank);
        free(index->rankings[axis].tree);
    }
    free(index->sizes);
}

int32_t size_index_longest(const SizeIndex *index, Axis axis, Size room) {
    const Ranking *ranking = &index->rankings[axis];
    uint32_t length = room.along[axis], other = room.along[!axis];
    uint32_t node = 1;
    if (length < ranking->longest)
        node = index->leaves + ranking->first_rank[length];
    /* Go right over ever larger spans until one holds a fit, then down to its first. */
    while (ranking->tree[node] > other) {
        node++;
        node >>= __builtin_ctz(node);
        if (node == 1)
            return NO_ITEM;
    }
    while (node < index->leaves)
        node = 2 * node + (ranking->tree[2 * (size_t)node] > other);
    return (int32_t)ranking->items[node - index->leaves];
}

static void set_size(SizeIndex *index, uint32_t item, Size size) {
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        uint16_t *tree = index->rankings[axis].tree, least = size.along[!axis];
        for (uint32_t node = index->leaves + index->rankings[axis].ranks[item];
             node > 0 && tree[node] != least; node /= 2) {
            tree[node] = least;
            least = tree[node ^ 1] < least ? tree[node ^ 1] : least;
        }
    }
}

bool size_index_is_taken(const SizeIndex *index, uint32_t item) {
    const Ranking *ranking = &index->rankings[AXIS_X];
    return ranking->tree[index->leaves + ranking->ranks[item]] == TAKEN;
}

void size_index_take(SizeIndex *index, uint32_t item) {
    set_size(index, item, (Size){{TAKEN, TAKEN}});
}

void size_index_put_back(SizeIndex *index, uint32_t item) {
    set_size(index, item, index->sizes[item]);
}
