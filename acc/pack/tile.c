/* Trims an image and puts a border around it, so that a draw samples what it would from the image
 * alone: the edge again where the image ends, and transparency where it was trimmed. */
#include "acc/pack/tile.h"

#include <stdlib.h>
#include <string.h>

/* Read as a little-endian word, a pixel has its alpha on top. */
enum { ALPHA_SHIFT = 24 };
typedef uint32_t Pixels __attribute__((vector_size(16)));
enum { PIXELS_AT_ONCE = sizeof(Pixels) / 4 };

typedef struct Bounds {
    uint32_t left, top, right, bottom;
} Bounds;

static bool any_visible(const uint8_t *pixels) {
    uint64_t pairs[PIXELS_AT_ONCE / 2];
    memcpy(pairs, pixels, sizeof pairs);
    return (pairs[0] | pairs[1]) & 0xff000000ff000000;
}

/* The first visible pixel of a row before `end`, or `end`. */
static uint32_t first_visible(const uint8_t *row, size_t end) {
    size_t x = 0;
    while (x + PIXELS_AT_ONCE <= end && !any_visible(row + 4 * x))
        x += PIXELS_AT_ONCE;
    while (x < end && !row[4 * x + 3])
        x++;
    return x;
}

/* One past the last visible pixel from `start` to `end`, or `start`. */
static uint32_t visible_end(const uint8_t *row, size_t start, size_t end) {
    while (end >= start + PIXELS_AT_ONCE && !any_visible(row + 4 * (end - PIXELS_AT_ONCE)))
        end -= PIXELS_AT_ONCE;
    while (end > start && !row[4 * end - 1])
        end--;
    return end;
}

/* In the whole image, margins included. All zeros if nothing is visible. */
static Bounds visible_bounds(const PackImage *image) {
    uint32_t left = image->width, right = 0, top = 0, bottom = 0;
    for (uint32_t y = 0; image->width && y < image->height; y++) {
        const uint8_t *row = image->pixels + y * image->stride;
        uint32_t first = first_visible(row, image->width);
        if (first == image->width)
            continue;
        left = first < left ? first : left;
        right = visible_end(row, right, image->width);
        top = bottom ? top : y;
        bottom = y + 1;
    }
    if (!bottom)
        return (Bounds){0};
    return (Bounds){image->margin.left + left, image->margin.top + top, image->margin.left + right,
                    image->margin.top + bottom};
}

acc_sprite tile_trim(const PackImage *image, const PackJob *job) {
    acc_sprite sprite = {.flags = image->nearest ? ACC_SPRITE_NEAREST : 0,
                         .width = image->margin.left + image->width + image->margin.right,
                         .height = image->margin.top + image->height + image->margin.bottom};
    Bounds kept = visible_bounds(image);
    if (!kept.bottom && !(job->places_blanks && sprite.width && sprite.height))
        return sprite;
    if (image->keeps_margins || pack_setting(&job->options, PACK_NO_TRIM))
        kept = (Bounds){0, 0, sprite.width, sprite.height};
    else if (!kept.bottom)
        kept = (Bounds){0, 0, 1, 1};
    sprite.left = kept.left;
    sprite.top = kept.top;
    sprite.w = kept.right - kept.left;
    sprite.h = kept.bottom - kept.top;
    sprite.flags |= (kept.left > 0 ? ACC_SPRITE_TRIMMED_LEFT : 0) |
                    (kept.top > 0 ? ACC_SPRITE_TRIMMED_TOP : 0) |
                    (kept.right < sprite.width ? ACC_SPRITE_TRIMMED_RIGHT : 0) |
                    (kept.bottom < sprite.height ? ACC_SPRITE_TRIMMED_BOTTOM : 0);
    return sprite;
}

static void copy_visible(uint8_t *to, const uint8_t *from, size_t count) {
    size_t x = 0;
    for (Pixels pixels; x + PIXELS_AT_ONCE <= count; x += PIXELS_AT_ONCE) {
        memcpy(&pixels, from + 4 * x, sizeof pixels);
        pixels &= (Pixels)(pixels >> ALPHA_SHIFT != 0);
        memcpy(to + 4 * x, &pixels, sizeof pixels);
    }
    for (; x < count; x++)
        if (from[4 * x + 3])
            memcpy(to + 4 * x, from + 4 * x, 4);
}

static void extrude_untrimmed_sides(Tile *tile, uint32_t flags) {
    size_t row_size = (size_t)tile->width * 4;
    uint8_t *last_row = tile->pixels + (tile->height - 1) * row_size;
    for (uint8_t *row = tile->pixels + row_size; row < last_row; row += row_size) {
        if (!(flags & ACC_SPRITE_TRIMMED_LEFT))
            memcpy(row, row + 4, 4);
        if (!(flags & ACC_SPRITE_TRIMMED_RIGHT))
            memcpy(row + row_size - 4, row + row_size - 8, 4);
    }
    if (!(flags & ACC_SPRITE_TRIMMED_TOP))
        memcpy(tile->pixels, tile->pixels + row_size, row_size);
    if (!(flags & ACC_SPRITE_TRIMMED_BOTTOM))
        memcpy(last_row, last_row - row_size, row_size);
}

Tile tile_cut(const PackImage *image, const acc_sprite *sprite) {
    Tile tile = {sprite->w + TILE_BORDERS, sprite->h + TILE_BORDERS, NULL, 0};
    tile.pixels = memory_zeroed((size_t)tile.width * tile.height, 4);

    /* Where the given pixels begin, seen from the kept part, and how much of it they cover. */
    int32_t x = image->margin.left - sprite->left, y = image->margin.top - sprite->top;
    int32_t left = x > 0 ? x : 0, right = x + (int32_t)image->width;
    int32_t top = y > 0 ? y : 0, bottom = y + (int32_t)image->height;
    right = right < sprite->w ? right : sprite->w;
    bottom = bottom < sprite->h ? bottom : sprite->h;
    for (int32_t row = top; left < right && row < bottom; row++)
        copy_visible(tile.pixels + ((size_t)(row + 1) * tile.width + left + 1) * 4,
                     image->pixels + (row - y) * image->stride + (size_t)(left - x) * 4,
                     right - left);
    extrude_untrimmed_sides(&tile, sprite->flags);
    return tile;
}

void tile_add_map(Tile *tile, const acc_sprite *sprite, const PackImage *map,
                  uint32_t absent_pixel) {
    tile->map_count++;
    tile->pixels = memory_resize(tile->pixels, tile_size(tile), 1);
    uint32_t *texel = (uint32_t *)tile_layer(tile, tile->map_count).pixels;
    for (int32_t row = -1; row <= sprite->h; row++)
        for (int32_t column = -1; column <= sprite->w; column++, texel++) {
            *texel = absent_pixel;
            if (!map)
                continue;
            uint32_t x = CLAMP(sprite->left + column, 0, sprite->width - 1) - map->margin.left;
            uint32_t y = CLAMP(sprite->top + row, 0, sprite->height - 1) - map->margin.top;
            if (x < map->width && y < map->height)
                memcpy(texel, map->pixels + y * map->stride + (size_t)x * 4, sizeof *texel);
        }
}

bool pixels_are_opaque(const uint8_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (pixels[4 * i + 3] != 0xff)
            return false;
    return true;
}

/* Two sweeps carry the nearest visible texel to every other, by city-block distance: one from the
 * left and above, and one from the right and below. */
void tile_bleed(Tile *tile) {
    enum { FAR = UINT16_MAX - 1 };
    ptrdiff_t width = tile->width, height = tile->height, count = width * height;
    uint16_t *distances = memory_resize(NULL, count, sizeof *distances);
    uint32_t *pixels = (uint32_t *)tile->pixels;
    for (ptrdiff_t i = 0; i < count; i++)
        distances[i] = pixels[i] >> ALPHA_SHIFT ? 0 : FAR;
    for (ptrdiff_t step = 1; step >= -1; step -= 2) {
        ptrdiff_t i = step > 0 ? 0 : count - 1;
        for (ptrdiff_t y = 0; y < height; y++)
            for (ptrdiff_t x = 0; x < width; x++, i += step) {
                if (distances[i] <= 1)
                    continue;
                ptrdiff_t beside = x ? i - step : i, across = y ? i - step * width : i;
                ptrdiff_t nearer = distances[beside] <= distances[across] ? beside : across;
                if (distances[nearer] + 1 < distances[i]) {
                    distances[i] = distances[nearer] + 1;
                    pixels[i] = pixels[nearer] & ((1u << ALPHA_SHIFT) - 1);
                }
            }
    }
    free(distances);
}

void tile_turn(Tile *tile) {
    size_t width = tile->height, height = tile->width;
    Tile turned = {width, height, memory_resize(NULL, tile_size(tile), 1), tile->map_count};
    for (uint32_t layer = 0; layer <= tile->map_count; layer++) {
        const uint32_t *from = (const uint32_t *)tile_layer(tile, layer).pixels;
        uint32_t *to = (uint32_t *)tile_layer(&turned, layer).pixels;
        for (size_t y = 0; y < height; y++)
            for (size_t x = 0; x < width; x++)
                to[y * width + x] = from[(width - 1 - x) * height + y];
    }
    free(tile->pixels);
    *tile = turned;
}
