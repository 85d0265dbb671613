/* Adds pictures and sprites to a catalog, within its limits. */
#include "acc/art/catalog.h"

#include "acc/art/animation_files.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

void *catalog_keep(Catalog *catalog, void *block) {
    ARRAY_PUSH(&catalog->blocks, block);
    return block;
}

void *catalog_intern(Catalog *catalog, void **tree, const void *item, size_t size,
                     int (*compare)(const void *, const void *)) {
    void **node = tfind(item, tree, compare);
    if (!node)
        node = memory_checked(
            tsearch(memcpy(arena_take(&catalog->arena, size), item, size), tree, compare));
    return *node;
}

static int compare_as_equal(const void *left, const void *right) {
    (void)left, (void)right;
    return 0;
}

static void empty_tree(void **tree) {
    while (*tree)
        tdelete(*tree, tree, compare_as_equal);
}

Search catalog_search(Catalog *catalog, Place place) {
    return (Search){catalog->inputs, catalog->diagnostics, place, &catalog->folders};
}

bool catalog_has_room(Catalog *catalog, const Entry *entry, uint64_t count) {
    if (count <= ACC_MAX_SPRITES - catalog->sprites.count)
        return true;
    catalog->full = true;
    return report(catalog->diagnostics, entry->place,
                  "this makes %" PRIu64 " sprites; the limit is 65,535",
                  catalog->sprites.count + count);
}

bool catalog_spend_pixels(Catalog *catalog, const Entry *entry, uint64_t count) {
    catalog->made_pixels += count;
    if (catalog->made_pixels <= MAX_MADE_PIXELS)
        return true;
    catalog->full = true;
    return report(
        catalog->diagnostics, entry->place,
        "'%s' is too large; a list's animation frames, TTF glyphs, islands and keyed images may have "
        "1,073,741,824 pixels in all",
        entry->path);
}

int32_t catalog_add_picture(Catalog *catalog, const Entry *entry, PackImage image) {
    image.place = entry->place;
    image.nearest = entry_has(entry, OPTION_NEAREST);
    ARRAY_PUSH(&catalog->pictures, image);
    return (int32_t)catalog->pictures.count - 1;
}

int32_t catalog_add_cut(Catalog *catalog, const Entry *entry, Cut cut, int32_t width,
                        int32_t height) {
    cut.picture = catalog->pictures.count;
    ARRAY_PUSH(&catalog->cuts, cut);
    return catalog_add_picture(catalog, entry,
                               (PackImage){.path = catalog->sheets.items[cut.sheet].path,
                                           .in_memory = true,
                                           .width = (uint32_t)width,
                                           .height = (uint32_t)height});
}

Sprite *catalog_add_sprite(Catalog *catalog, const Entry *entry, int32_t picture) {
    uint32_t ticks = (uint32_t)MAX(entry_integer(entry, OPTION_TICKS, 0), 1);
    ARRAY_PUSH(&catalog->sprites, (Sprite){.picture = picture,
                                           .pivot = entry_pivot(entry),
                                           .ticks = ticks,
                                           .place = entry->place,
                                           .whole_picture = picture});
    return &catalog->sprites.items[catalog->sprites.count - 1];
}

bool catalog_link_mark(Catalog *catalog, Sprite *sprite, Mark mark) {
    if (catalog->mark_count++ >= ACC_MAX_MARKS) {
        catalog->full = true;
        return catalog_report_marks(catalog, mark.place);
    }
    mark.previous = sprite->last_mark;
    mark.count = mark.previous ? mark.previous->count + 1 : 1;
    sprite->last_mark = memcpy(arena_take(&catalog->arena, sizeof mark), &mark, sizeof mark);
    return true;
}

bool catalog_report_marks(const Catalog *catalog, Place place) {
    return report(catalog->diagnostics, place, "this makes too many marks; the limit is 1,048,576");
}

void catalog_set_borders(Sprite *sprite, acc_borders borders) {
    if (!has_borders(sprite->borders))
        sprite->borders = borders;
}

int32_t *catalog_picture_numbers(const Catalog *catalog) {
    int32_t *picture_of = memory_zeroed(catalog->sprites.count + 1, sizeof *picture_of);
    for (size_t i = 0; i < catalog->sprites.count; i++)
        picture_of[i] = catalog->sprites.items[i].picture;
    return picture_of;
}

void catalog_free(Catalog *catalog) {
    for (size_t i = 0; i < catalog->textures.count; i++)
        sheet_free(&catalog->textures.items[i]);
    for (size_t i = 0; i < catalog->sheets.count; i++)
        sheet_free(&catalog->sheets.items[i]);
    for (size_t i = 0; i < catalog->fonts.count; i++) {
        free(catalog->fonts.items[i].glyphs.items);
        free(catalog->fonts.items[i].pairs.items);
    }
    for (size_t i = 0; i < catalog->blocks.count; i++)
        free(catalog->blocks.items[i]);
    for (size_t i = 0; i < catalog->cuts.count; i++)
        free(catalog->cuts.items[i].copy);
    empty_tree(&catalog->sheets_by_file);
    empty_tree(&catalog->animations_by_key);
    empty_tree(&catalog->island_searches);
    arena_free(&catalog->arena);
    animation_files_free(catalog);
    folder_cache_free(&catalog->folders);
    free(catalog->textures.items);
    free(catalog->sheets.items);
    free(catalog->pictures.items);
    free(catalog->cuts.items);
    free(catalog->cut_of);
    free(catalog->sprites.items);
    free(catalog->sequences.items);
    free(catalog->fonts.items);
    free(catalog->blocks.items);
}
