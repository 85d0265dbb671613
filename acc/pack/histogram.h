/* Counts a picture's colours. Where there are too many, near ones share a bin. */
#ifndef ACC_PACK_HISTOGRAM_H
#define ACC_PACK_HISTOGRAM_H

#include "acc/pack/palette.h"

/* A colour as a point, so that the distance between two says how different they look. Red, green
 * and blue are premultiplied. Opaque lies far beyond every other alpha, which keeps an opaque pixel
 * from being matched with a translucent entry. */
enum { CHANNELS = 4, ALPHA_CHANNEL = 3, OPAQUE_LEVEL = 511 };
typedef struct ColorPoint {
    int16_t levels[CHANNELS];
} ColorPoint;

static inline ColorPoint point_of_color(uint32_t color) {
    uint32_t red = color & 0xff, green = color >> 8 & 0xff, blue = color >> 16 & 0xff;
    uint32_t alpha = color >> 24;
    if (alpha == 255)
        return (ColorPoint){{(int16_t)red, (int16_t)green, (int16_t)blue, OPAQUE_LEVEL}};
    return (ColorPoint){{(int16_t)((red * alpha + 127) / 255),
                         (int16_t)((green * alpha + 127) / 255),
                         (int16_t)((blue * alpha + 127) / 255), (int16_t)alpha}};
}

uint32_t color_of_point(ColorPoint point);

/* The sum of some points, from which their mean is taken. */
typedef struct PointSum {
    uint64_t levels[CHANNELS], count;
} PointSum;

static inline void point_sum_add(PointSum *sum, ColorPoint point, uint64_t times) {
    for (int i = 0; i < CHANNELS; i++)
        sum->levels[i] += (uint64_t)point.levels[i] * times;
    sum->count += times;
}

ColorPoint point_sum_mean(const PointSum *sum);

typedef struct Bin {
    uint32_t key; /* the colour, less the bits that the histogram drops */
    uint32_t count;
    ColorPoint mean;
    uint8_t entries[2], second_share; /* the two entries of the palette that it is dithered from */
} Bin;

typedef struct Histogram {
    uint32_t kept_bits; /* of each colour; all of them if each bin holds one colour */
    uint32_t count, slot_bits;
    uint32_t *slots; /* a hash table: a bin's number plus 1, or 0 */
    Bin *bins;
} Histogram;

/* Counts all but the two colours of `skipped`, unless that is NULL. */
Histogram histogram_of(const PaletteJob *job, const uint32_t *skipped);
void histogram_free(Histogram *histogram);

static inline uint32_t histogram_key(const Histogram *histogram, uint32_t color) {
    /* Opaque colours keep all of their alpha, and so have bins of their own. */
    return color & (histogram->kept_bits | (color >= OPAQUE_ALPHA ? OPAQUE_ALPHA : 0));
}

/* The slot that holds the colour's bin, or else the free slot where it belongs. */
static inline uint32_t *histogram_slot(const Histogram *histogram, uint32_t color) {
    uint32_t key = histogram_key(histogram, color), last = (1U << histogram->slot_bits) - 1;
    uint32_t at = key * 0x9e3779b1U >> (32 - histogram->slot_bits);
    while (histogram->slots[at] && histogram->bins[histogram->slots[at] - 1].key != key)
        at = (at + 1) & last;
    return &histogram->slots[at];
}

#endif
