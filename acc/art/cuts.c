/* Cuts pictures from sheets. A sheet is decoded only when one of its pictures is asked for. */
#include "acc/art/catalog.h"
#include "runtime/io/parallel.h"

#include <stdlib.h>
#include <string.h>

int color_keys_compare(ColorKeys a, ColorKeys b) {
    if (a.count != b.count)
        return a.count < b.count ? -1 : 1;
    return a.count ? memcmp(a.pixels, b.pixels, a.count * sizeof *a.pixels) : 0;
}

static void clear_keyed_pixels(uint8_t *pixels, size_t count, ColorKeys keys) {
    for (size_t i = 0; keys.count && i < count; i++)
        if (is_keyed(keys, pixels + 4 * i))
            memset(pixels + 4 * i, 0, 4);
}

/* For a picture that has not been cut yet. */
static uint64_t version_of(const Cut *cut, const Sheet *sheet, const PackImage *picture) {
    const int64_t shape[] = {cut->area.x,      cut->area.y,    cut->area.width,
                             cut->area.height, cut->left,      cut->top,
                             cut->rotated,     picture->width, picture->height};
    uint64_t version = key_with(sheet->version, shape, sizeof shape);
    version = key_with(version, cut->keys.pixels, cut->keys.count * sizeof *cut->keys.pixels);
    return key_with(version, cut->runs, cut->run_count * sizeof *cut->runs);
}

void cuts_plan(Catalog *catalog) {
    if (catalog->cut_of)
        return;
    catalog->cut_of = memory_zeroed(catalog->pictures.count + 1, sizeof *catalog->cut_of);
    for (size_t i = 0; i < catalog->cuts.count; i++) {
        const Cut *cut = &catalog->cuts.items[i];
        Sheet *sheet = &catalog->sheets.items[cut->sheet];
        PackImage *picture = &catalog->pictures.items[cut->picture];
        catalog->cut_of[cut->picture] = i + 1;
        picture->version = version_of(cut, sheet, picture);
        sheet->keys = sheet->user_count++ ? sheet->keys : cut->keys;
        sheet->keys_differ |= color_keys_compare(sheet->keys, cut->keys) != 0;
    }
}

/* What one call of cuts_make has to do. */
typedef struct Cutting {
    Catalog *catalog;
    ARRAY(Cut *) cuts;
    ARRAY(size_t) sheets; /* those that no earlier call has made ready */
} Cutting;

static void clear_keys_of_sheet(void *context, size_t index, uint32_t worker) {
    (void)worker;
    const Cutting *cutting = context;
    const Sheet *sheet = &cutting->catalog->sheets.items[cutting->sheets.items[index]];
    if (!sheet->keys_differ)
        clear_keyed_pixels(sheet->image.pixels, (size_t)sheet->image.width * sheet->image.height,
                           sheet->keys);
}

/* Copies a part of a rotated area and turns it back. `part` is measured in the upright picture. */
static uint8_t *upright_copy(const acc_image *sheet, Area area, Area part) {
    uint8_t *pixels = memory_resize(NULL, (size_t)part.width * part.height, 4);
    for (size_t y = 0; y < (size_t)part.height; y++) {
        size_t column = area.x + area.height - 1 - (part.y + y);
        for (size_t x = 0; x < (size_t)part.width; x++)
            memcpy(pixels + 4 * (y * part.width + x),
                   sheet->pixels + 4 * ((area.y + part.x + x) * sheet->width + column), 4);
    }
    return pixels;
}

static uint8_t *copy_of_runs(const acc_image *sheet, const Cut *cut) {
    Area area = cut->area;
    uint8_t *pixels = memory_zeroed((size_t)area.width * area.height, 4);
    for (const PixelRun *run = cut->runs; run < cut->runs + cut->run_count; run++)
        memcpy(pixels + 4 * ((size_t)(run->y - area.y) * area.width + run->left - area.x),
               sheet->pixels + 4 * ((size_t)run->y * sheet->width + run->left),
               4 * (size_t)(run->right - run->left));
    return pixels;
}

static uint8_t *copy_of_view(const PackImage *picture) {
    size_t row_size = 4 * (size_t)picture->width;
    uint8_t *pixels = memory_resize(NULL, picture->height, row_size);
    for (size_t y = 0; y < picture->height; y++)
        memcpy(pixels + y * row_size, picture->pixels + y * picture->stride, row_size);
    return pixels;
}

static void cut_picture(void *context, size_t index, uint32_t worker) {
    (void)worker;
    const Cutting *cutting = context;
    Catalog *catalog = cutting->catalog;
    Cut *cut = cutting->cuts.items[index];
    PackImage *picture = &catalog->pictures.items[cut->picture];
    const acc_image *sheet = &catalog->sheets.items[cut->sheet].image;
    int32_t width = (int32_t)picture->width, height = (int32_t)picture->height;
    int32_t left = CLAMP(cut->left, 0, width), right = CLAMP(cut->left + cut->area.width, 0, width);
    int32_t top = CLAMP(cut->top, 0, height),
            bottom = CLAMP(cut->top + cut->area.height, 0, height);
    picture->margin.left = left;
    picture->margin.top = top;
    picture->margin.right = width - right;
    picture->margin.bottom = height - bottom;
    picture->width = right - left;
    picture->height = bottom - top;
    if (left == right || top == bottom)
        return;

    Area part = {left - cut->left, top - cut->top, right - left, bottom - top};
    if (cut->rotated) {
        cut->copy = upright_copy(sheet, cut->area, part);
    } else if (cut->runs) {
        cut->copy = copy_of_runs(sheet, cut);
    } else {
        picture->stride = 4 * (size_t)sheet->width;
        picture->pixels = sheet->pixels + (cut->area.y + part.y) * picture->stride +
                          4 * (size_t)(cut->area.x + part.x);
    }
    if (cut->keys.count && catalog->sheets.items[cut->sheet].keys_differ) {
        cut->copy = cut->copy ? cut->copy : copy_of_view(picture);
        clear_keyed_pixels(cut->copy, (size_t)part.width * part.height, cut->keys);
    }
    if (cut->copy) {
        picture->stride = 4 * (size_t)picture->width;
        picture->pixels = cut->copy;
    }
}

/* Frees the pixels of a sheet once no picture needs them, before the pages need the room. */
static void leave_sheet(Catalog *catalog, const Cut *cut) {
    Sheet *sheet = &catalog->sheets.items[cut->sheet];
    if (--sheet->user_count == 0) {
        free(sheet->image.pixels);
        sheet->image.pixels = NULL;
    }
}

static void finish_cut(Catalog *catalog, Cut *cut) {
    cut->is_made = true;
    if (cut->copy)
        leave_sheet(catalog, cut);
}

void cuts_release(Catalog *catalog, uint32_t picture) {
    if (!catalog->cut_of[picture])
        return;
    Cut *cut = &catalog->cuts.items[catalog->cut_of[picture] - 1];
    if (!cut->copy)
        leave_sheet(catalog, cut);
    free(cut->copy);
    cut->copy = NULL;
    catalog->pictures.items[picture].pixels = NULL;
}

bool cuts_make(Catalog *catalog, const uint32_t *pictures, size_t count) {
    cuts_plan(catalog);
    Cutting cutting = {.catalog = catalog};
    for (size_t i = 0; i < count; i++) {
        size_t number = catalog->cut_of[pictures ? pictures[i] : i];
        Cut *cut = number ? &catalog->cuts.items[number - 1] : NULL;
        if (!cut || cut->is_made)
            continue;
        ARRAY_PUSH(&cutting.cuts, cut);
        if (!catalog->sheets.items[cut->sheet].is_ready)
            ARRAY_PUSH(&cutting.sheets, cut->sheet);
        catalog->sheets.items[cut->sheet].is_ready = true;
    }
    bool fine = sheets_decode(catalog, cutting.sheets.items, cutting.sheets.count);
    for (size_t i = 0; !fine && i < cutting.sheets.count; i++)
        catalog->sheets.items[cutting.sheets.items[i]].is_ready = false;
    if (fine) {
        acc_parallel(catalog->threads, cutting.sheets.count, clear_keys_of_sheet, &cutting);
        acc_parallel(catalog->threads, cutting.cuts.count, cut_picture, &cutting);
    }
    for (size_t i = 0; fine && i < cutting.cuts.count; i++)
        finish_cut(catalog, cutting.cuts.items[i]);
    free(cutting.cuts.items);
    free(cutting.sheets.items);
    return fine;
}
