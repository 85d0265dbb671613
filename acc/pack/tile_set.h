/* The different pictures among a job's images, each as one tile.
 *
 * A tile need not have its pixels. It lacks them if the memo knew its image, or if the set holds
 * too many already. Such a tile is read when a page needs it. */
#ifndef ACC_PACK_TILE_SET_H
#define ACC_PACK_TILE_SET_H

#include "acc/pack/tile_read.h"

enum { NO_TILE = -1 };

typedef struct TileOrigin {
    TileHash hash;
    uint32_t image; /* the first that gives the tile */
} TileOrigin;

typedef struct TileSet {
    const PackJob *job;
    ARRAY(Tile) tiles;         /* in the order in which the images first use them */
    ARRAY(TileOrigin) origins; /* one for each tile */
    int32_t *tile_of;          /* for each image; NO_TILE for a blank one */
    uint32_t first_apart;      /* the tiles from here on share no page with those before */
} TileSet;

/* Fills the atlas's sources and sprites, all but their places on a page. False after reporting
 * every image that cannot be read or fit a page. Free the set either way. */
bool tile_set_read(const PackJob *job, Atlas *atlas, TileSet *set, Diagnostics *diagnostics);

/* Gives pixels to those of these tiles that lack them. False after an error. */
bool tile_set_load(TileSet *set, const uint32_t *tiles, size_t count, Diagnostics *diagnostics);

void tile_set_free(TileSet *set);

#endif
