/* Takes a page's file from the last run: whole, or the strips of a PNG that have not changed. */
#ifndef ACC_PACK_PAGE_MEMO_H
#define ACC_PACK_PAGE_MEMO_H

#include "acc/pack/page.h"
#include "acc/pack/tile_set.h"
#include "base/png_encode.h"

/* What there is of one file already. */
typedef struct PageRecall {
    Buffer earlier;  /* the last run's file, if any of it serves */
    bool is_whole;   /* all of it does */
    uint64_t digest; /* of that file */

    /* For a kind of file that has strips. Those with bytes point into `earlier`. */
    PngStrip *strips;
    uint64_t *strip_keys;
    uint32_t strip_rows, strip_count;
} PageRecall;

/* The key for everything that a page shows. */
uint64_t page_key(const TileSet *set, const Page *page);

/* The page's layout must have its key. */
PageRecall page_recall(const TileSet *set, const Page *page);

/* Whether a tile has to be painted to make the rest of the file. */
bool page_recall_needs(const PageRecall *recall, const Page *page, uint32_t tile);

/* Notes the finished file, and frees the recall. */
void page_note(const TileSet *set, const Page *page, PageRecall *recall, const Buffer *file);

#endif
