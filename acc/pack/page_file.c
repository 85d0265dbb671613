/* Encodes a page as a full PNG, a palette PNG or a lossless WebP. */
#include "acc/pack/page_file.h"

#include "acc/pack/palette.h"
#include "acc/pack/webp_encode.h"
#include "runtime/io/png.h"

#include <stdlib.h>

static void encode_full_png(const PageJob *job, Buffer *file) {
    png_encode_painted(file, &job->painter, job->threads, job->strips);
}

static uint32_t *paint_whole(const PngPainter *painter) {
    uint32_t *pixels = memory_resize(NULL, (size_t)painter->width * painter->height, 4);
    painter->paint(painter->context, 0, painter->height, (uint8_t *)pixels);
    return pixels;
}

/* With --bleed, transparent texels have colours. Those get the entries that the visible colours
 * leave over, or so many if the visible ones do not fit anyway. */
enum { ENTRIES_FOR_HIDDEN_COLORS = 24 };

/* Takes the colours from under the transparent pixels, and gives them as a picture of their own,
 * which is opaque just there. NULL if there are none. */
static uint32_t *take_hidden_colors(uint32_t *pixels, size_t count) {
    uint32_t *hidden = NULL;
    for (size_t i = 0; i < count; i++)
        if (pixels[i] && pixels[i] >> 24 == 0) {
            hidden = hidden ? hidden : memory_zeroed(count, sizeof *hidden);
            hidden[i] = pixels[i] | OPAQUE_ALPHA;
            pixels[i] = 0;
        }
    return hidden;
}

static void add_hidden_colors(PaletteJob job, const uint32_t *hidden, Palette *palette,
                              uint8_t *indexes) {
    uint8_t *hidden_indexes = memory_resize(NULL, job.width, job.height);
    Palette more = {.size = 1};
    job.pixels = hidden;
    job.max_size = PALETTE_MAX_SIZE - palette->size + 1;
    job.thorough = false;
    palette_reduce(&job, &more, hidden_indexes);
    for (size_t i = 0; i < (size_t)job.width * job.height; i++)
        if (hidden_indexes[i])
            indexes[i] = (uint8_t)(palette->size + hidden_indexes[i] - 1);
    for (uint32_t i = 1; i < more.size; i++)
        palette->colors[palette->size++] = more.colors[i] & ~OPAQUE_ALPHA;
    free(hidden_indexes);
}

/* Gives the room between the tiles a colour that the page has anyway, to spare an entry. */
static void fill_room(uint32_t *pixels, size_t count) {
    uint32_t filler = 0;
    for (size_t i = 0; i < count && filler < OPAQUE_ALPHA; i++)
        filler = pixels[i];
    for (size_t i = 0; i < count; i++)
        pixels[i] = pixels[i] < OPAQUE_ALPHA ? filler : pixels[i];
}

static void encode_palette_png(const PageJob *page, Buffer *file) {
    uint32_t width = page->painter.width, height = page->painter.height;
    size_t count = (size_t)width * height;
    uint32_t *pixels = paint_whole(&page->painter);
    uint32_t *hidden = take_hidden_colors(pixels, count);
    PaletteJob job = {pixels, width, height, PALETTE_MAX_SIZE, .thorough = true};
    Palette palette = {.size = 1}; /* transparent */
    uint32_t colors = palette_count_colors(&job);
    /* Nothing shows the room between opaque tiles, whatever its colour. */
    if (colors >= PALETTE_MAX_SIZE && page_is_opaque(page->page)) {
        fill_room(pixels, count);
        palette.size = 0;
        free(hidden);
        hidden = NULL;
    } else if (colors >= PALETTE_MAX_SIZE && hidden) {
        job.max_size -= ENTRIES_FOR_HIDDEN_COLORS;
    }
    uint8_t *indexes = memory_resize(NULL, count, 1);
    palette_reduce(&job, &palette, indexes);
    if (hidden && palette.size < PALETTE_MAX_SIZE)
        add_hidden_colors(job, hidden, &palette, indexes);
    png_encode_indexed(file, &(IndexedImage){width, height, indexes, palette.colors, palette.size},
                       page->threads);
    free(indexes);
    free(hidden);
    free(pixels);
}

static void encode_webp(const PageJob *job, Buffer *file) {
    uint32_t *pixels = paint_whole(&job->painter);
    webp_encode(file, &(acc_image){job->painter.width, job->painter.height, (uint8_t *)pixels});
    free(pixels);
}

const PageFileKind page_file_kinds[] = {
    {"png", "png", ACC_PNG_MAX_SIDE, .is_png = true, .has_strips = true, encode_full_png},
    {"png8", "png", ACC_PNG_MAX_SIDE, .is_png = true, .has_strips = false, encode_palette_png},
    {"webp", "webp", WEBP_MAX_SIDE, .is_png = false, .has_strips = false, encode_webp},
    {0},
};
