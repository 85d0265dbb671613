/* A tile is what an image becomes on a page: its kept pixels inside a border of one texel. */
#ifndef ACC_PACK_TILE_H
#define ACC_PACK_TILE_H

#include "acc/pack/pack.h"

enum { TILE_BORDERS = 2 }; /* what the border adds to a width or a height */

typedef struct Tile {
    uint32_t width, height;
    uint8_t *pixels; /* as in acc_image; those of its maps follow, end to end */
    uint32_t map_count;
} Tile;

/* The image's own pixels for 0, and otherwise those of that map. */
static inline Tile tile_layer(const Tile *tile, uint32_t layer) {
    return (Tile){tile->width, tile->height,
                  tile->pixels + (size_t)layer * tile->width * tile->height * 4, 0};
}

static inline size_t tile_size(const Tile *tile) {
    return (size_t)(1 + tile->map_count) * tile->width * tile->height * 4;
}

/* Finds the part of an image in memory to keep. It leaves the place on a page 0. */
acc_sprite tile_trim(const PackImage *image, const PackJob *job);

/* Copies that part. Colour under transparent pixels is dropped, so that images which look the same
 * give equal tiles. */
Tile tile_cut(const PackImage *image, const acc_sprite *sprite);

/* Appends the same part of a companion map, or with NULL a layer of that one pixel. A map is data,
 * so all of it is kept, and its border holds what really lies beside the part. */
void tile_add_map(Tile *tile, const acc_sprite *sprite, const PackImage *map,
                  uint32_t absent_pixel);

bool pixels_are_opaque(const uint8_t *pixels, size_t count);

/* Gives each transparent texel the colour of the visible ones nearest to it. */
void tile_bleed(Tile *tile);

/* A quarter turn clockwise. */
void tile_turn(Tile *tile);

#endif
