/* Paints the rows of a page: the tiles, and with --bleed the colour of the room between them. */
#include "acc/pack/page.h"

#include <stdlib.h>
#include <string.h>

/* Some consecutive rows of a page. */
typedef struct Band {
    int32_t top, bottom, width;
    uint8_t *pixels;
    bool *painted; /* for each texel; kept only while bleeding */
} Band;

static size_t index_in(const Band *band, int32_t x, int32_t y) {
    return (size_t)(y - band->top) * (size_t)band->width + (size_t)x;
}

static const uint8_t *tile_texel(const Tile *tile, int32_t x, int32_t y) {
    size_t column = (size_t)CLAMP(x, 0, (int32_t)tile->width - 1);
    size_t row = (size_t)CLAMP(y, 0, (int32_t)tile->height - 1);
    return tile->pixels + 4 * (row * tile->width + column);
}

static void copy_tile(const Band *band, const Box *box, const Tile *tile) {
    int32_t x = (int32_t)box->x, top = (int32_t)box->y, bottom = top + (int32_t)tile->height;
    for (int32_t y = MAX(top, band->top); y < MIN(bottom, band->bottom); y++)
        memcpy(band->pixels + 4 * index_in(band, x, y),
               tile->pixels + 4 * (size_t)(y - top) * tile->width, 4 * (size_t)tile->width);
}

static void copy_color(uint8_t *to, const uint8_t *from) {
    memcpy(to, (uint8_t[]){from[0], from[1], from[2], 0}, 4);
}

/* Tiles lie `gap` apart, and each gives the colour of its edge to its half of that. The tile's own
 * texels count as painted, but are left to copy_tile. */
static void bleed_around_tile(const Band *band, const Box *box, const Tile *tile, int32_t gap) {
    int32_t tile_x = (int32_t)box->x, tile_y = (int32_t)box->y;
    int32_t width = (int32_t)tile->width, height = (int32_t)tile->height;
    int32_t before = gap / 2, after = gap - before;
    int32_t left = MAX(tile_x - before, 0), right = MIN(tile_x + width + after, band->width);
    int32_t bottom = MIN(tile_y + height + after, band->bottom);
    for (int32_t y = MAX(tile_y - before, band->top); y < bottom; y++) {
        memset(band->painted + index_in(band, left, y), true, (size_t)(right - left));
        bool beside_tile = y >= tile_y && y < tile_y + height;
        for (int32_t x = left; x < right; x++)
            if (beside_tile && x == tile_x)
                x += width - 1;
            else
                copy_color(band->pixels + 4 * index_in(band, x, y),
                           tile_texel(tile, x - tile_x, y - tile_y));
    }
}

/* Gives each texel that no tile has reached the colour of the nearest in its row that one has. */
static void bleed_along_row(const Band *band, int32_t y) {
    uint8_t *row = band->pixels + 4 * index_in(band, 0, y);
    const bool *painted = band->painted + index_in(band, 0, y);
    size_t width = (size_t)band->width;
    for (size_t start = 0, end = 0; start < width; start = end + 1) {
        for (end = start; end < width && !painted[end];)
            end++;
        if (start == 0 && end == width)
            return;
        size_t middle = start == 0 ? 0 : end == width ? width : (start + end) / 2;
        for (size_t x = start; x < end; x++)
            copy_color(row + 4 * x, row + 4 * (x < middle ? start - 1 : end));
    }
}

Page page_of(const LayoutPage *layout, const Box *boxes, const Tile *tiles,
             const PackOptions *options) {
    Page page = {layout, boxes, tiles, .options = options};
    for (size_t i = 0; i < layout->box_count; i++) {
        const Box *box = &boxes[layout->boxes[i]];
        page.used_height = MAX(page.used_height, box->y + box_height_on_page(box));
    }
    return page;
}

static uint32_t gap_of(const Page *page) {
    return pack_setting(page->options, PACK_PADDING) - TILE_BORDERS;
}

/* The rows that a tile is copied to or bleeds into, if it bleeds as far as `gap`. */
static Range rows_around(const Box *box, uint32_t gap) {
    return (Range){box->y - MIN(box->y, gap), box->y + box_height_on_page(box) + gap};
}

Range page_reach(const Page *page, uint32_t tile) {
    bool bleeds = pack_setting(page->options, PACK_BLEED);
    Range rows = rows_around(&page->boxes[tile], bleeds ? gap_of(page) : 0);
    if (bleeds && rows.end >= page->used_height) /* the last used row is repeated below */
        rows.end = page->layout->height;
    return rows;
}

static void paint_band(const Page *page, Band band) {
    size_t count = index_in(&band, 0, band.bottom);
    uint32_t gap = pack_setting(page->options, PACK_BLEED) ? gap_of(page) : 0;
    memset(band.pixels, 0, 4 * count);
    if (pack_setting(page->options, PACK_BLEED))
        band.painted = memory_zeroed(count, sizeof *band.painted);
    for (size_t i = 0; i < page->layout->box_count; i++) {
        uint32_t number = page->layout->boxes[i];
        Range rows = rows_around(&page->boxes[number], gap);
        if ((int32_t)rows.end <= band.top || (int32_t)rows.start >= band.bottom)
            continue;
        Tile tile = tile_layer(&page->tiles[number], page->layer);
        copy_tile(&band, &page->boxes[number], &tile);
        if (band.painted)
            bleed_around_tile(&band, &page->boxes[number], &tile, (int32_t)gap);
    }
    for (int32_t y = band.top; band.painted && y < band.bottom; y++)
        bleed_along_row(&band, y);
    free(band.painted);
}

/* Gives the rows of the band from `used` on the colours of the row above that. */
static void bleed_downwards(const Page *page, const Band *band, int32_t used) {
    Band last = {used - 1, used, band->width, memory_resize(NULL, (size_t)band->width, 4), NULL};
    paint_band(page, last);
    for (int32_t y = MAX(used, band->top); y < band->bottom; y++)
        for (int32_t x = 0; x < band->width; x++)
            copy_color(band->pixels + 4 * index_in(band, x, y), last.pixels + 4 * (size_t)x);
    free(last.pixels);
}

void page_paint(const Page *page, uint32_t first_row, uint32_t count, uint8_t *pixels) {
    Band band = {.top = (int32_t)first_row,
                 .bottom = (int32_t)(first_row + count),
                 .width = (int32_t)page->layout->width};
    band.pixels = pixels;
    paint_band(page, band);
    int32_t used =
        pack_setting(page->options, PACK_BLEED) ? (int32_t)page->used_height : band.bottom;
    if (used < band.bottom)
        bleed_downwards(page, &band, used);
}

bool page_is_opaque(const Page *page) {
    for (size_t i = 0; i < page->layout->box_count; i++) {
        Tile tile = tile_layer(&page->tiles[page->layout->boxes[i]], page->layer);
        if (!pixels_are_opaque(tile.pixels, (size_t)tile.width * tile.height))
            return false;
    }
    return true;
}
