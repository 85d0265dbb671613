/* Makes the files of a layout's pages. */
#ifndef ACC_PACK_PAGES_H
#define ACC_PACK_PAGES_H

#include "acc/pack/layout.h"
#include "acc/pack/tile_set.h"

/* Hands each page to `taker` in order, and gives it its key. The tiles lose their pixels. False
 * after an error, or if the taker gave that. */
bool pages_make(TileSet *set, const Box *boxes, Layout *layout, PageTaker taker,
                Diagnostics *diagnostics);

#endif
