/* The rectangles that wait for a place, kept so that the tallest or the widest one that fits a gap
 * is found in logarithmic time. */
#ifndef ACC_PACK_STOCK_H
#define ACC_PACK_STOCK_H

#include <stdint.h>

typedef enum Axis { ACROSS, DOWN } Axis;

typedef struct Size {
    uint16_t along[2]; /* by Axis */
} Size;

/* The rectangles from longest to shortest along one axis, under a tree that holds the least length
 * along the other in each span of them. */
typedef struct Ranking {
    uint32_t *items;      /* by rank */
    uint32_t *ranks;      /* by item */
    uint32_t *first_rank; /* for each length up to `longest`, of the items that are no longer */
    uint32_t longest;
    uint16_t *tree;
} Ranking;

typedef struct Stock {
    Size *sizes;
    uint32_t count, leaves;
    Ranking rankings[2];
} Stock;

enum { NO_ITEM = -1 };

/* Takes over `sizes`, which come from malloc. Items are numbered as there, and all are in stock. */
Stock stock_new(Size *sizes, uint32_t count);
void stock_free(Stock *stock);

/* Of the items that fit the room, the longest along `axis`, and the first of equals. */
int32_t stock_longest(const Stock *stock, Axis axis, Size room);

void stock_take(Stock *stock, uint32_t item);
void stock_put_back(Stock *stock, uint32_t item);

#endif
