/* Resamples with a Catmull-Rom filter, first down the columns and then along the rows. Colours are
 * weighted by their alpha, so the colour under a transparent pixel never darkens an edge. */
#include "acc/pack/resample.h"

#include "acc/pack/tile.h"

#include <math.h>
#include <stdlib.h>

/* Red, green and blue times alpha, and then alpha. */
typedef float Sample __attribute__((vector_size(4 * sizeof(float))));

/* The given pixels that one scaled pixel is mixed from. */
typedef struct Taps {
    uint32_t first, count;
    const float *weights;
    float coverage; /* how much of the scaled pixel the image covers; less than 1 only at an edge */
} Taps;

/* One direction of an image, scaled. Only pixels that given ones reach have taps; those before and
 * after them are the new margins. */
typedef struct Axis {
    uint32_t before, after;
    ARRAY(Taps) taps;
    float *weights;
} Axis;

uint32_t scaled_length(uint32_t length, double scale, double phase) {
    /* 10 * 0.3 must be 3, although 0.3 is no exact double. */
    return length ? (uint32_t)ceil(length * scale + phase - 1e-9) : 0;
}

static double catmull_rom(double distance) {
    double x = fabs(distance);
    if (x >= 2)
        return 0;
    return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : ((-0.5 * x + 2.5) * x - 4) * x + 2;
}

/* How far the filter reaches on each side, in pixels of the image. */
static double filter_radius(double scale, bool nearest) {
    return nearest ? 0 : 2 / fmin(scale, 1);
}

/* The image is `length` long, and its given pixels run from `start` to just before `end`. Beyond
 * the image its edge repeats, as it does in a draw. */
typedef struct Extent {
    int32_t start, end, length;
} Extent;

static Taps taps_around(double centre, double radius, Extent extent, float *weights) {
    int32_t low = (int32_t)floor(centre - radius), high = (int32_t)floor(centre + radius);
    int32_t first = MAX(CLAMP(low, 0, extent.length - 1), extent.start);
    int32_t last = MIN(CLAMP(high, 0, extent.length - 1), extent.end - 1);
    if (first > last)
        return (Taps){0};
    double total = 0;
    for (int32_t i = low; i <= high; i++) {
        double weight = radius > 0 ? catmull_rom((i + 0.5 - centre) * 2 / radius) : 1;
        int32_t source = CLAMP(i, 0, extent.length - 1);
        total += weight;
        if (source >= first && source <= last)
            weights[source - first] += (float)weight;
    }
    for (int32_t i = 0; i <= last - first; i++)
        weights[i] /= (float)total;
    return (Taps){(uint32_t)(first - extent.start), (uint32_t)(last - first + 1), weights, 1};
}

static Extent extent_of(uint32_t before, uint32_t given, uint32_t after) {
    return (Extent){(int32_t)before, (int32_t)(before + given), (int32_t)(before + given + after)};
}

static Axis scale_axis(Extent extent, double scale, double phase, bool nearest) {
    uint32_t length = scaled_length((uint32_t)extent.length, scale, phase);
    double radius = filter_radius(scale, nearest);
    size_t most_taps = (size_t)(2 * radius) + 2;
    Axis axis = {.weights = memory_zeroed(length + 1, most_taps * sizeof(float))};
    for (uint32_t i = 0; i < length; i++) {
        Taps taps =
            taps_around((i + 0.5 - phase) / scale, radius, extent, axis.weights + i * most_taps);
        taps.coverage = (float)(fmin(i + 1, extent.length * scale + phase) - fmax(i, phase));
        if (taps.count)
            ARRAY_PUSH(&axis.taps, taps);
        else
            ++*(axis.taps.count ? &axis.after : &axis.before);
    }
    return axis;
}

static void mix_rows(const PackImage *image, Taps taps, Sample *row) {
    for (uint32_t x = 0; x < image->width; x++)
        row[x] = (Sample){0};
    for (uint32_t i = 0; i < taps.count; i++) {
        const uint8_t *pixel = image->pixels + (taps.first + i) * image->stride;
        for (uint32_t x = 0; x < image->width; x++, pixel += 4)
            if (pixel[3])
                row[x] += (Sample){pixel[0], pixel[1], pixel[2], 1} * (pixel[3] * taps.weights[i]);
    }
}

/* The filter overshoots a little beside an edge. */
static uint8_t to_byte(float level) {
    return (uint8_t)(CLAMP(level, 0, 255) + 0.5F);
}

static void mix_columns(const Sample *row, Taps taps, float coverage, uint8_t *pixel) {
    Sample sum = {0};
    for (uint32_t i = 0; i < taps.count; i++)
        sum += row[taps.first + i] * taps.weights[i];
    pixel[3] = to_byte(MIN(sum[3], 255) * coverage);
    for (int i = 0; i < 3; i++)
        pixel[i] = pixel[3] ? to_byte(sum[i] / sum[3]) : 0;
}

static bool is_opaque(const PackImage *image) {
    for (uint32_t y = 0; image->width && y < image->height; y++)
        if (!pixels_are_opaque(image->pixels + y * image->stride, image->width))
            return false;
    return !(image->margin.left | image->margin.top | image->margin.right | image->margin.bottom);
}

uint8_t *resample(PackImage *image, double scale) {
    /* A pixel that the image covers only in part fades, so that an outline keeps its place. But a
     * tile or a backdrop stays opaque, or it would show a seam. */
    bool fades = !image->nearest && !is_opaque(image);
    Axis across = scale_axis(extent_of(image->margin.left, image->width, image->margin.right),
                             scale, image->phase.x, image->nearest);
    Axis down = scale_axis(extent_of(image->margin.top, image->height, image->margin.bottom), scale,
                           image->phase.y, image->nearest);
    size_t width = across.taps.count, height = down.taps.count;
    uint8_t *pixels = memory_resize(NULL, width * height + 1, 4);
    Sample *row = memory_resize(NULL, image->width + 1, sizeof *row);
    for (size_t y = 0; width && y < height; y++) {
        mix_rows(image, down.taps.items[y], row);
        for (size_t x = 0; x < width; x++)
            mix_columns(row, across.taps.items[x],
                        fades ? across.taps.items[x].coverage * down.taps.items[y].coverage : 1,
                        pixels + 4 * (y * width + x));
    }
    image->pixels = pixels;
    image->stride = 4 * width;
    image->width = (uint32_t)width;
    image->height = (uint32_t)height;
    image->margin.left = (uint16_t)across.before;
    image->margin.right = (uint16_t)across.after;
    image->margin.top = (uint16_t)down.before;
    image->margin.bottom = (uint16_t)down.after;
    free(row);
    free(across.taps.items);
    free(across.weights);
    free(down.taps.items);
    free(down.weights);
    return pixels;
}
