/* Turns one of a job's images into its tile. */
#ifndef ACC_PACK_TILE_READ_H
#define ACC_PACK_TILE_READ_H

#include "acc/pack/tile.h"

/* Of a tile's size and pixels, with its border and maps. It is so long that tiles with one hash are
 * taken to be equal. */
typedef struct TileHash {
    uint64_t low, high;
} TileHash;

/* All that laying out an image needs to know of it. */
typedef struct TileFacts {
    acc_sprite sprite;                    /* as tile_trim gives it; w is 0 if there is no tile */
    uint32_t source_width, source_height; /* before the image was scaled */
    TileHash hash;
} TileFacts;

/* Free the tile's pixels and the problem. */
typedef struct Reading {
    TileFacts facts;
    Tile tile;      /* without pixels if the image is blank, or after a problem */
    char *problem;  /* or NULL */
    bool too_large; /* that is the problem */
    const char *warning;
} Reading;

/* Loads, scales, trims and cuts the image. Several threads may call it at once. */
Reading tile_read(const PackJob *job, const PackImage *image);

/* The key for the facts that tile_read would give, or 0. `settings` is from tile_settings_key. */
uint64_t tile_facts_key(const PackJob *job, uint64_t settings, const PackImage *image);
uint64_t tile_settings_key(const PackJob *job);

#endif
