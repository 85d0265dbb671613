/* Converts a page as it is decoded. The bytes of its sheet are the recipe and then the file. */
#include "acc/art/import/pages.h"

#include <stdlib.h>
#include <string.h>

static bool is_opaque_grey(const uint8_t *pixels, size_t count) {
    for (const uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4)
        if (pixel[3] != 255 || pixel[0] != pixel[1] || pixel[0] != pixel[2])
            return false;
    return true;
}

static void take_coverage(uint8_t *pixels, size_t count, PageRecipe recipe) {
    size_t channel = recipe.coverage == IN_GREY_IF_OPAQUE ? 0 : recipe.coverage - IN_RED;
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        int value = pixel[channel];
        memset(pixel, recipe.has_outline ? MAX(2 * value - 255, 0) : 255, 3);
        pixel[3] = (uint8_t)(recipe.has_outline ? MIN(2 * value, 255) : value);
    }
}

static void unpremultiply(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4)
        for (size_t i = 0; i < 3 && pixel[3] != 0 && pixel[3] != 255; i++)
            pixel[i] = (uint8_t)MIN((pixel[i] * 255 + pixel[3] / 2) / pixel[3], 255);
}

static void turn_half(uint32_t *pixels, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        uint32_t first = pixels[i];
        pixels[i] = pixels[count - 1 - i];
        pixels[count - 1 - i] = first;
    }
}

static bool decode_page(const void *bytes, size_t size, acc_image *image, ImageProblem *problem) {
    PageRecipe recipe = *(const PageRecipe *)bytes;
    if (!image_decode((const char *)bytes + sizeof recipe, size - sizeof recipe, image, problem))
        return false;
    size_t count = (size_t)image->width * image->height;
    if (recipe.coverage != AS_IT_IS &&
        (recipe.coverage != IN_GREY_IF_OPAQUE || is_opaque_grey(image->pixels, count)))
        take_coverage(image->pixels, count, recipe);
    if (recipe.is_premultiplied)
        unpremultiply(image->pixels, count);
    if (recipe.half_turn)
        turn_half((uint32_t *)image->pixels, count);
    return true;
}

static bool same_recipe(const PageRecipe *a, const PageRecipe *b) {
    return a->coverage == b->coverage && a->has_outline == b->has_outline &&
           a->is_premultiplied == b->is_premultiplied && a->half_turn == b->half_turn;
}

bool page_sheet(const Description *description, const Input *file, PageRecipe recipe,
                size_t *sheet) {
    Catalog *catalog = description->catalog;
    if (same_recipe(&recipe, &(PageRecipe){0}))
        return sheets_find_or_read(catalog, file, description->entry->place, sheet);
    for (*sheet = 0; *sheet < catalog->sheets.count; ++*sheet) {
        const Sheet *known = &catalog->sheets.items[*sheet];
        if (known->decode == decode_page && acc_same_file(&known->stamp, &file->stamp) &&
            same_recipe(known->bytes, &recipe))
            return true;
    }
    Sheet page = {.path = file->path, .place = description->entry->place, .stamp = file->stamp};
    if (!sheet_read(&page, image_measure, catalog->diagnostics))
        return false;
    page.bytes = memory_resize(page.bytes, sizeof recipe + page.size, 1);
    memmove((char *)page.bytes + sizeof recipe, page.bytes, page.size);
    memcpy(page.bytes, &recipe, sizeof recipe);
    page.size += sizeof recipe;
    page.decode = decode_page;
    const uint8_t steps[] = {recipe.coverage, recipe.has_outline, recipe.is_premultiplied,
                             recipe.half_turn};
    page.version = key_with(page.version, steps, sizeof steps);
    ARRAY_PUSH(&catalog->sheets, page);
    return catalog_spend_pixels(catalog, description->entry,
                                (uint64_t)page.image.width * page.image.height);
}
