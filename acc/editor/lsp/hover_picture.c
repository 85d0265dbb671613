/* The picture in a hover: the first sprites of a sequence, side by side on a checkerboard. */
#include "acc/editor/lsp/request.h"
#include "acc/pack/resample.h"
#include "base/base64.h"
#include "base/png_encode.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_SPRITES = 8,
    SMALLEST_SIDE = 48, /* smaller art is magnified by a whole number, to about this */
    LONGEST_SIDE = 128,
    STRIP_WIDTH = 400,
    /* VS Code shows 100,000 characters of a hover, which hold this many pixels even of noise. */
    MOST_PIXELS = LONGEST_SIDE * LONGEST_SIDE,
    GAP = 4,
    SQUARE = 8,
};

/* Gives the image at that scale, and frees its old pixels. */
static acc_image scaled(acc_image image, double scale) {
    PackImage picture = {.in_memory = true,
                         .nearest = scale > 1,
                         .pixels = image.pixels,
                         .stride = 4 * (size_t)image.width,
                         .width = image.width,
                         .height = image.height};
    uint8_t *pixels = resample(&picture, scale);
    free(image.pixels);
    return (acc_image){picture.width, picture.height, pixels};
}

/* The greys are between the light and the dark themes, so white art and black art both show. */
static void lay_over_checkerboard(const acc_image *strip, uint32_t left, const acc_image *image) {
    for (size_t y = 0; y < image->height; y++) {
        for (size_t x = 0; x < image->width; x++) {
            const uint8_t *from = image->pixels + 4 * (y * image->width + x);
            uint8_t *to = strip->pixels + 4 * (y * strip->width + left + x);
            int grey = (x / SQUARE + y / SQUARE) % 2 ? 0x70 : 0x88;
            for (int channel = 0; channel < 3; channel++)
                to[channel] = (uint8_t)((from[channel] * from[3] + grey * (255 - from[3])) / 255);
            to[3] = 255;
        }
    }
}

static double scale_for(uint32_t side) {
    return side > LONGEST_SIDE ? (double)LONGEST_SIDE / side
                               : MAX(1, floor((double)SMALLEST_SIDE / side));
}

void append_picture(Buffer *text, Survey *survey, const Sequence *sequence) {
    acc_image images[MOST_SPRITES], strip = {0};
    size_t count = 0;
    double scale = INFINITY;
    for (uint32_t i = 0; i < MIN(sequence->count, MOST_SPRITES); i++) {
        if (!survey_paint(survey, sequence->first + i, &images[count]))
            continue;
        if (images[count].width == 0 || images[count].height == 0) {
            free(images[count].pixels);
            continue;
        }
        scale = fmin(scale, scale_for(MAX(images[count].width, images[count].height)));
        count++;
    }
    size_t shown = 0;
    for (size_t i = 0; i < count; i++) {
        images[i] = scaled(images[i], scale);
        uint32_t width = strip.width + (i ? GAP : 0) + images[i].width;
        uint32_t height = MAX(strip.height, images[i].height);
        if (i == 0 || (shown == i && width <= STRIP_WIDTH && width * height <= MOST_PIXELS)) {
            strip = (acc_image){width, height, NULL};
            shown++;
        }
    }
    strip.pixels = memory_zeroed((size_t)strip.width * strip.height + 1, 4);
    for (uint32_t i = 0, left = 0; i < count; left += images[i++].width + GAP) {
        if (i < shown)
            lay_over_checkerboard(&strip, left, &images[i]);
        free(images[i].pixels);
    }
    if (shown > 0) {
        Buffer png = {0};
        png_encode(&png, &strip, 1);
        buffer_format(text, "![](data:image/png;base64,");
        buffer_append_base64(text, png.items, png.count);
        buffer_format(text, ")\n\n");
        free(png.items);
    }
    free(strip.pixels);
}
