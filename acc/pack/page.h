/* Paints the rows of a page from its tiles. */
#ifndef ACC_PACK_PAGE_H
#define ACC_PACK_PAGE_H

#include "acc/pack/layout.h"
#include "acc/pack/tile.h"

typedef struct Page {
    const LayoutPage *layout;
    const Box *boxes;  /* of all pages */
    const Tile *tiles; /* one for each box */
    const PackOptions *options;
    uint32_t layer;       /* 0 for the page itself, or the number of a map from 1 */
    uint32_t used_height; /* one past the last row that holds a tile; with --pot a page goes on */
} Page;

Page page_of(const LayoutPage *layout, const Box *boxes, const Tile *tiles,
             const PackOptions *options);

/* From `start` to just before `end`. */
typedef struct Range {
    uint32_t start, end;
} Range;

/* The rows that depend on one of the page's tiles. */
Range page_reach(const Page *page, uint32_t tile);

/* Fills `count` rows, laid out as in acc_image. Only the tiles that reach them need pixels. Several
 * threads may call it at once. */
void page_paint(const Page *page, uint32_t first_row, uint32_t count, uint8_t *pixels);

/* Whether none of its tiles lets anything show through. */
bool page_is_opaque(const Page *page);

#endif
