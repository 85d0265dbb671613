/* A tile is what an image becomes on a page: its kept pixels inside a border of one texel. */
#ifndef ACC_PACK_TILE_H
#define ACC_PACK_TILE_H

#include "acc/pack/pack.h"

enum { TILE_BORDERS = 2 }; /* what the border adds to a width or a height */

typedef struct Tile {
    uint32_t width, height;
    uint8_t *pixels; /* as in acc_image */
} Tile;

/* Finds the part of an image in memory to keep. It leaves the place on a page 0. */
acc_sprite tile_trim(const PackImage *image, const PackJob *job);

/* Copies that part. Colour under transparent pixels is dropped, so that images which look the same
 * give equal tiles. */
Tile tile_cut(const PackImage *image, const acc_sprite *sprite);

/* Gives each transparent texel the colour of the visible ones nearest to it. */
void tile_bleed(Tile *tile);

/* A quarter turn clockwise. */
void tile_turn(Tile *tile);

#endif
