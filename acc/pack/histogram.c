/* Counts colours in a hash table, and drops a low bit of each channel whenever that fills up. */
#include "acc/pack/histogram.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The table has twice as many slots as bins. */
enum { QUICK_SLOT_BITS = 16, THOROUGH_SLOT_BITS = 19 };

uint32_t color_of_point(ColorPoint point) {
    uint32_t alpha = (uint32_t)MIN(point.levels[ALPHA_CHANNEL], 255), color = alpha << 24;
    for (int i = 0; alpha && i < ALPHA_CHANNEL; i++)
        color |= MIN(((uint32_t)point.levels[i] * 255 + alpha / 2) / alpha, 255) << 8 * i;
    return color;
}

ColorPoint point_sum_mean(const PointSum *sum) {
    ColorPoint mean = {0};
    for (int i = 0; sum->count && i < CHANNELS; i++)
        mean.levels[i] = (int16_t)((sum->levels[i] + sum->count / 2) / sum->count);
    return mean;
}

/* A wrong colour shows far more in a smooth area than in a busy one, so there a pixel counts for
 * more. The pixel must have a row above it. */
static uint32_t importance(const uint32_t *pixel, uint32_t width) {
    enum { MOST = 12 };
    ColorPoint here = point_of_color(*pixel), left = point_of_color(pixel[-1]),
               above = point_of_color(*(pixel - width));
    int32_t change = 0;
    for (int i = 0; i < CHANNELS; i++)
        change = MAX(change,
                     abs(here.levels[i] - left.levels[i]) + abs(here.levels[i] - above.levels[i]));
    return (uint32_t)MAX(MOST - change, 1);
}

/* False if the bins run out. */
static bool count_colors(Histogram *histogram, PointSum *sums, const PaletteJob *job,
                         const uint32_t *skipped) {
    histogram->count = 0;
    memset(histogram->slots, 0, sizeof *histogram->slots << histogram->slot_bits);
    const uint32_t *end = job->pixels + (size_t)job->width * job->height;
    for (const uint32_t *pixel = job->pixels; pixel < end; pixel++) {
        if (skipped && (*pixel == skipped[0] || *pixel == skipped[1]))
            continue;
        uint32_t *slot = histogram_slot(histogram, *pixel);
        if (!*slot) {
            if (histogram->count == 1U << (histogram->slot_bits - 1))
                return false;
            histogram->bins[histogram->count] = (Bin){.key = histogram_key(histogram, *pixel)};
            sums[histogram->count] = (PointSum){0};
            *slot = ++histogram->count;
        }
        point_sum_add(
            &sums[*slot - 1], point_of_color(*pixel),
            job->thorough && pixel >= job->pixels + job->width ? importance(pixel, job->width) : 1);
    }
    return true;
}

Histogram histogram_of(const PaletteJob *job, const uint32_t *skipped) {
    uint32_t slot_bits = job->thorough ? THOROUGH_SLOT_BITS : QUICK_SLOT_BITS;
    size_t most_bins = (size_t)1 << (slot_bits - 1);
    Histogram histogram = {.kept_bits = UINT32_MAX,
                           .slot_bits = slot_bits,
                           .slots = memory_resize(NULL, 2 * most_bins, sizeof(uint32_t)),
                           .bins = memory_resize(NULL, most_bins, sizeof(Bin))};
    PointSum *sums = memory_resize(NULL, most_bins, sizeof *sums);
    while (!count_colors(&histogram, sums, job, skipped))
        histogram.kept_bits &= histogram.kept_bits << 1 & 0xfefefefe;
    for (uint32_t i = 0; i < histogram.count; i++) {
        histogram.bins[i].count = (uint32_t)sums[i].count;
        histogram.bins[i].mean = point_sum_mean(&sums[i]);
    }
    free(sums);
    return histogram;
}

void histogram_free(Histogram *histogram) {
    free(histogram->slots);
    free(histogram->bins);
}
