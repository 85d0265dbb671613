/* Quantises by variance: splits the picture's colours, again and again, where they vary most. Each
 * pixel then takes one of the two entries that best mix to its colour. That smooths gradients
 * without the noise that error diffusion spreads over flat areas. */
#include "acc/pack/palette.h"

#include "acc/pack/histogram.h"
#include "acc/pack/nearest_entry.h"
#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

/* ---- Splitting ---- */

typedef struct Swatch {
    ColorPoint point;
    uint32_t count;
} Swatch;

typedef struct Cluster {
    Swatch *first, *end;
    ColorPoint entry; /* the colour that stands for it */
    double spread;    /* the squared error in the channel that varies most */
    int channel;
    int32_t cut; /* a split puts the swatches up to this level of that channel on one side */
} Cluster;

/* A colour that makes up half of a cluster is kept exactly, so that a flat area is not dithered. */
static ColorPoint entry_for(const PointSum *sum, Swatch commonest) {
    return (uint64_t)commonest.count * 2 >= sum->count ? commonest.point : point_sum_mean(sum);
}

static Cluster cluster_of(Swatch *first, Swatch *end) {
    PointSum sum = {0};
    uint64_t squares[CHANNELS] = {0};
    const Swatch *commonest = first;
    for (const Swatch *swatch = first; swatch < end; swatch++) {
        point_sum_add(&sum, swatch->point, swatch->count);
        commonest = swatch->count > commonest->count ? swatch : commonest;
        for (int i = 0; i < CHANNELS; i++)
            squares[i] +=
                (uint64_t)(swatch->point.levels[i] * swatch->point.levels[i]) * swatch->count;
    }
    assert(sum.count > 0);
    Cluster cluster = {first, end, .entry = entry_for(&sum, *commonest)};
    for (int i = 0; i < CHANNELS; i++) {
        /* The variance is taken about a whole level, so that equal levels give exactly 0. */
        uint64_t cut = sum.levels[i] / sum.count, rest = sum.levels[i] % sum.count;
        double spread = (double)(squares[i] - cut * cut * sum.count - 2 * cut * rest) -
                        (double)rest * (double)rest / (double)sum.count;
        if (spread > cluster.spread)
            cluster = (Cluster){first, end, cluster.entry, spread, i, (int32_t)cut};
    }
    return cluster;
}

/* Moves the swatches up to a level of a channel to the front, and gives the first of the others. */
static Swatch *partition(Swatch *first, const Swatch *end, int channel, int32_t cut) {
    Swatch *middle = first;
    for (Swatch *swatch = first; swatch < end; swatch++) {
        Swatch moved = *swatch;
        *swatch = *middle;
        *middle = moved;
        middle += moved.point.levels[channel] <= cut;
    }
    return middle;
}

static void split(Cluster *cluster, Swatch *middle, Cluster *added) {
    *added = cluster_of(middle, cluster->end);
    *cluster = cluster_of(cluster->first, middle);
}

static void choose_colors(const Histogram *histogram, uint32_t max_size, Palette *palette) {
    Swatch *swatches = memory_resize(NULL, histogram->count, sizeof *swatches);
    for (uint32_t i = 0; i < histogram->count; i++)
        swatches[i] = (Swatch){histogram->bins[i].mean, histogram->bins[i].count};
    Cluster clusters[PALETTE_MAX_SIZE];
    Cluster *end = clusters, *limit = clusters + (max_size - palette->size);
    *end++ = cluster_of(swatches, swatches + histogram->count);

    /* Opaque colours get entries of their own, however few they are. */
    Swatch *opaque = partition(swatches, clusters->end, ALPHA_CHANNEL, OPAQUE_LEVEL - 1);
    if (end < limit && opaque > swatches && opaque < clusters->end)
        split(clusters, opaque, end++);

    while (end < limit) {
        Cluster *widest = clusters;
        for (Cluster *cluster = clusters; cluster < end; cluster++)
            widest = cluster->spread > widest->spread ? cluster : widest;
        if (widest->spread == 0)
            break;
        split(widest, partition(widest->first, widest->end, widest->channel, widest->cut), end++);
    }
    for (const Cluster *cluster = clusters; cluster < end; cluster++)
        palette->colors[palette->size++] = color_of_point(cluster->entry);
    free(swatches);
}

/* ---- Matching ---- */

enum { REFINEMENTS = 4 };

/* One round of k-means: moves each entry from `first` on to the middle of the colours nearest it.
 */
static void refine_colors(const Histogram *histogram, uint32_t first, Palette *palette) {
    EntrySearch *search = entry_search_new(palette);
    PointSum sums[PALETTE_MAX_SIZE] = {0};
    Swatch commonest[PALETTE_MAX_SIZE] = {0};
    for (const Bin *bin = histogram->bins; bin < histogram->bins + histogram->count; bin++) {
        uint8_t entry = nearest_entry(search, bin->mean);
        point_sum_add(&sums[entry], bin->mean, bin->count);
        if (bin->count > commonest[entry].count)
            commonest[entry] = (Swatch){bin->mean, bin->count};
    }
    for (uint32_t entry = first; entry < palette->size; entry++)
        if (sums[entry].count)
            palette->colors[entry] = color_of_point(entry_for(&sums[entry], commonest[entry]));
    free(search);
}

enum {
    MAX_REACH = 80,         /* an entry much further off would show as specks */
    LEAST_STILL_SHARE = 40, /* so would a rarer one, of 255, in a picture that stands still */
};

/* Chooses the two entries that a bin is dithered from. The first is the nearest. The second should
 * lie on the opposite side, so we search from points ever further out in that direction. */
static void match_bin(Bin *bin, EntrySearch *search, int32_t least_share) {
    int32_t error[CHANNELS], distance = 0, along = 0, length = 0;
    uint8_t first = nearest_entry(search, bin->mean), second = first;
    ColorPoint from = entry_point(search, first);
    for (int i = 0; i < CHANNELS; i++) {
        error[i] = bin->mean.levels[i] - from.levels[i];
        distance += abs(error[i]);
    }
    for (int32_t reach = 2; distance && second == first && reach * distance < MAX_REACH;
         reach *= 3) {
        ColorPoint beyond;
        for (int i = 0; i < CHANNELS; i++)
            beyond.levels[i] = (int16_t)(bin->mean.levels[i] + reach * error[i]);
        second = nearest_entry(search, beyond);
    }
    ColorPoint to = entry_point(search, second);
    for (int i = 0; i < CHANNELS; i++) {
        int32_t step = to.levels[i] - from.levels[i];
        along += step * error[i];
        length += step * step;
    }
    bin->entries[0] = first;
    bin->entries[1] = second;
    int32_t share = along > 0 ? 255 * along / length : 0;
    bin->second_share = share >= least_share ? (uint8_t)share : 0;
}

/* ---- The whole ---- */

static void take_every_color(Histogram *histogram, Palette *palette) {
    for (uint32_t i = 0; i < histogram->count; i++) {
        histogram->bins[i].entries[0] = (uint8_t)palette->size;
        palette->colors[palette->size++] = histogram->bins[i].key;
    }
}

static void approximate_colors(const PaletteJob *job, Histogram *histogram, Palette *palette) {
    uint32_t given = palette->size;
    choose_colors(histogram, job->max_size, palette);
    for (int round = 0; job->thorough && round < REFINEMENTS; round++)
        refine_colors(histogram, given, palette);
    EntrySearch *search = entry_search_new(palette);
    for (uint32_t i = 0; i < histogram->count; i++)
        match_bin(&histogram->bins[i], search, job->thorough ? LEAST_STILL_SHARE : 0);
    free(search);
}

uint32_t palette_count_colors(const PaletteJob *job) {
    PaletteJob quick = *job;
    quick.thorough = false;
    Histogram histogram = histogram_of(&quick, (uint32_t[2]){0});
    histogram_free(&histogram);
    return histogram.count;
}

void palette_reduce(const PaletteJob *job, Palette *palette, uint8_t *indexes) {
    bool any_given = palette->size > 0;
    uint32_t given[2] = {palette->colors[0], palette->colors[palette->size > 1]};
    Histogram histogram = histogram_of(job, any_given ? given : NULL);
    if (histogram.count <= job->max_size - palette->size)
        take_every_color(&histogram, palette);
    else
        approximate_colors(job, &histogram, palette);

    const uint32_t *pixel = job->pixels;
    for (uint32_t y = 0; y < job->height; y++)
        for (uint32_t x = 0; x < job->width; x++, pixel++, indexes++) {
            if (any_given && (*pixel == given[0] || *pixel == given[1])) {
                *indexes = *pixel != given[0];
                continue;
            }
            const Bin *bin = &histogram.bins[*histogram_slot(&histogram, *pixel) - 1];
            *indexes = bin->entries[dither_threshold(x, y) < bin->second_share];
        }
    histogram_free(&histogram);
}
