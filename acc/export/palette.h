/* Reduces a picture to the 256 colours of a GIF frame. */
#ifndef ACC_EXPORT_PALETTE_H
#define ACC_EXPORT_PALETTE_H

#include <stdint.h>

/* A colour here is 0xRRGGBB, or this. */
#define NO_COLOR UINT32_MAX

/* The first two entries of every palette. */
enum { INDEX_TRANSPARENT, INDEX_BACKGROUND, PALETTE_MAX_SIZE = 256 };

typedef struct Palette {
    uint32_t colors[PALETTE_MAX_SIZE];
    uint32_t size;
} Palette;

/* Chooses a palette, and writes each pixel's index. The background is kept exactly, and so is all
 * of a picture whose colours fit. */
void palette_reduce(const uint32_t *pixels, uint32_t width, uint32_t height, uint32_t background,
                    Palette *palette, uint8_t *indexes);

/* From 0 to 254, evenly spread over any small area, with no grid to be seen in it. */
static inline uint32_t dither_threshold(uint32_t x, uint32_t y) {
    /* The R2 sequence: the fractional parts of x / p + y / p^2, for the plastic number p. */
    return ((x * 0xc13fa9a9U + y * 0x91e10da5U) >> 16) * 255 >> 16;
}

#endif
