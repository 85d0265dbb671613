/* Reads a job's images on all cores, and keeps one tile for each different picture. */
#ifndef ACC_PACK_GATHER_H
#define ACC_PACK_GATHER_H

#include "acc/pack/tile.h"

enum { NO_TILE = -1 };

typedef struct Gathering {
    ARRAY(Tile) tiles; /* in the order in which the images first use them */
    int32_t *tile_of;  /* for each image; NO_TILE for a blank one */
} Gathering;

/* Fills a sprite for each image, all but its place on a page. False after reporting every image
 * that cannot be read or fit a page. Free the gathering either way. */
bool gather_tiles(const PackJob *job, acc_sprite *sprites, Gathering *gathering,
                  Diagnostics *diagnostics);
void gathering_free(Gathering *gathering);

#endif
