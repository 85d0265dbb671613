/* Takes a layout from the last run, where that is right or is good enough for a draft. */
#ifndef ACC_PACK_LAYOUT_MEMO_H
#define ACC_PACK_LAYOUT_MEMO_H

#include "acc/pack/layout.h"
#include "acc/pack/tile_set.h"

/* Gives what layout_boxes would, unless the job is a draft. There is a box for each tile. */
Layout layout_recall_or_make(const TileSet *set, Box *boxes);

/* Once each page has its key. */
void layout_note(const TileSet *set, const Box *boxes, const Layout *layout);

#endif
