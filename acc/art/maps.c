/* A picture that is a whole file has a whole file as its map. One that is cut from a sheet has the
 * same cut of that sheet's map. */
#include "acc/art/maps.h"

#include "base/path.h"

#include <stdlib.h>
#include <string.h>

/* An image's map has the same extension, or else is a PNG. */
enum { MAP_CANDIDATES = 2 };

static char *map_candidate(const char *path, const char *suffix, int which) {
    char *same = map_path(path, suffix), *extension = strrchr(path_name(path), '.');
    if (which == 0 || !extension)
        return same;
    char *png = text_format("%.*s.png", (int)(strlen(same) - strlen(extension)), same);
    free(same);
    return png;
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void maps_leave_out(const Catalog *catalog, FoundImages *found) {
    PackOptions options = catalog_options(catalog);
    MapSuffixes suffixes = pack_map_suffixes(&options);
    ARRAY(char *) maps = {0};
    for (size_t i = 0; i < found->count; i++)
        for (uint32_t map = 0; map < suffixes.count; map++)
            for (int which = 0; which < MAP_CANDIDATES; which++)
                ARRAY_PUSH(&maps, map_candidate(found->items[i].path, suffixes.items[map], which));
    if (maps.count == 0)
        return;
    qsort(maps.items, maps.count, sizeof *maps.items, compare_texts);
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++)
        if (!bsearch(&found->items[i].path, maps.items, maps.count, sizeof *maps.items,
                     compare_texts))
            found->items[kept++] = found->items[i];
    found->count = kept;
    for (size_t i = 0; i < maps.count; i++)
        free(maps.items[i]);
    free(maps.items);
}

/* The search for the maps of one suffix. */
typedef struct MapSearch {
    Catalog *catalog;
    const char *suffix;
    size_t picture_count, cut_count, sheet_count; /* before any map was added */
    PackImage *maps;                              /* this suffix's, for the first picture */
    size_t stride;                                /* from there to that of the next picture */
    const char *noted_folder;
    bool found_any;
} MapSearch;

/* The map of a file, or an input of the kind ACC_MISSING. Then the build depends on the folder, so
 * that it notices a map that is added later. */
static Input find_map(MapSearch *search, const char *path) {
    Inputs *inputs = search->catalog->inputs;
    for (int which = 0; which < MAP_CANDIDATES; which++) {
        char *candidate = map_candidate(path, search->suffix, which);
        Input map = inputs_look(inputs, candidate);
        if (map.stamp.kind != ACC_MISSING)
            map = *inputs_add(inputs, map);
        free(candidate);
        if (map.stamp.kind != ACC_MISSING) {
            search->found_any = true;
            return map;
        }
    }
    char *folder = path_folder(path);
    if (!search->noted_folder || strcmp(folder, search->noted_folder) != 0)
        search->noted_folder = inputs_note(inputs, folder)->path;
    free(folder);
    return (Input){0};
}

static void find_whole_maps(MapSearch *search) {
    for (size_t i = 0; i < search->picture_count; i++) {
        const PackImage *picture = &search->catalog->pictures.items[i];
        if (picture->in_memory)
            continue;
        Input map = find_map(search, picture->path);
        search->maps[i * search->stride] =
            (PackImage){map.path, .version = inputs_version(search->catalog->inputs, &map),
                        .nearest = picture->nearest};
    }
}

/* Gives the number of a sheet's map among the sheets, or SIZE_MAX. False after an error. */
static bool find_sheet_map(MapSearch *search, size_t number, size_t *map_number) {
    Catalog *catalog = search->catalog;
    Sheet sheet = catalog->sheets.items[number];
    Input file = find_map(search, sheet.path);
    *map_number = SIZE_MAX;
    if (!file.path)
        return true;
    if (sheet.decode != image_decode)
        return report(catalog->diagnostics, sheet.place,
                      "'%s' cannot have the map '%s', as only still images can; export both as "
                      "sheets",
                      sheet.path, file.path);
    if (!sheets_find_or_read(catalog, &file, sheet.place, map_number))
        return false;
    acc_image map = catalog->sheets.items[*map_number].image;
    return (map.width == sheet.image.width && map.height == sheet.image.height) ||
           report(catalog->diagnostics, sheet.place,
                  "'%s' is %ux%u pixels, but its map '%s' is %ux%u", sheet.path, sheet.image.width,
                  sheet.image.height, file.path, map.width, map.height);
}

/* For each cut from a sheet with a map, adds one from the map, with a picture of its own. `owners`
 * gets the place among the maps where that picture belongs. */
typedef ARRAY(PackImage *) Owners;

static bool add_map_cuts(MapSearch *search, Owners *owners) {
    Catalog *catalog = search->catalog;
    size_t *map_of = memory_zeroed(search->sheet_count + 1, sizeof *map_of);
    bool fine = true;
    for (size_t i = 0; i < search->sheet_count; i++)
        fine &= find_sheet_map(search, i, &map_of[i]);
    for (size_t i = 0; fine && i < search->cut_count; i++) {
        Cut cut = catalog->cuts.items[i];
        if (map_of[cut.sheet] == SIZE_MAX)
            continue;
        PackImage picture = catalog->pictures.items[cut.picture];
        ARRAY_PUSH(owners, &search->maps[cut.picture * search->stride]);
        cut.sheet = map_of[cut.sheet];
        cut.keys.count = 0;
        cut.picture = catalog->pictures.count;
        picture.path = catalog->sheets.items[cut.sheet].path;
        ARRAY_PUSH(&catalog->pictures, picture);
        ARRAY_PUSH(&catalog->cuts, cut);
    }
    free(map_of);
    return fine;
}

bool maps_cut_pictures(Catalog *catalog) {
    PackOptions options = catalog_options(catalog);
    MapSuffixes suffixes = pack_map_suffixes(&options);
    size_t count = catalog->pictures.count;
    MapSearch blank = {
        catalog,
        NULL,
        count,
        catalog->cuts.count,
        catalog->sheets.count,
        .maps = catalog_keep(catalog, memory_zeroed(count * suffixes.count + 1, sizeof(PackImage))),
        .stride = suffixes.count};
    Owners owners = {0};
    bool fine = true;
    for (uint32_t i = 0; i < suffixes.count; i++) {
        MapSearch search = blank;
        search.suffix = suffixes.items[i];
        search.maps += i;
        find_whole_maps(&search);
        fine &= add_map_cuts(&search, &owners);
        if (count && !search.found_any)
            report_warning(catalog->diagnostics, options.places[PACK_MAPS],
                           "no image has a map that ends in '%s'", search.suffix);
    }
    if (fine) {
        cuts_plan(catalog);
        fine = sheets_check_textures(catalog);
        /* The packer asks for the cuts that it needs, unless it works on copies of the pictures. */
        if (!fine || pack_has_variants(&options))
            fine &= cuts_make(catalog, NULL, catalog->pictures.count);
    }
    for (size_t i = 0; i < owners.count; i++)
        *owners.items[i] = catalog->pictures.items[count + i];
    catalog->pictures.count = count;
    for (size_t i = 0; suffixes.count && i < count; i++)
        catalog->pictures.items[i].maps = blank.maps + i * suffixes.count;
    free(owners.items);
    return fine;
}
