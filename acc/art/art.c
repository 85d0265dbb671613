/* Takes a catalog through the packer and into the built files. */
#include "acc/art/art.h"

#include "acc/art/catalog_table.h"
#include "acc/art/lists.h"
#include "acc/art/maps.h"
#include "acc/art/rectangles.h"

#include <stdlib.h>
#include <string.h>

static Catalog catalog_for(const Art *art) {
    return (Catalog){.inputs = art->inputs,
                     .diagnostics = art->diagnostics,
                     .memo = art->memo,
                     .threads = pack_setting(&art->options, PACK_JOBS),
                     .overrides = art->options};
}

static bool describe_listed(void *catalog, const acc_sprite *pictures, SpriteTable *table) {
    return catalog_describe(catalog, pictures, table);
}

static bool describe_loose(void *catalog, const acc_sprite *pictures, SpriteTable *table) {
    table->is_loose = true;
    return catalog_describe(catalog, pictures, table);
}

/* Other engines slice the rectangle on the page, and BMFont has no turned glyphs. */
static void shape_pictures_for_engines(Catalog *catalog) {
    for (size_t i = 0; i < catalog->sprites.count; i++) {
        const Sprite *sprite = &catalog->sprites.items[i];
        if (sprite->picture != NO_PICTURE && has_borders(sprite->borders))
            catalog->pictures.items[sprite->picture].keeps_margins = true;
    }
    for (size_t i = 0; i < catalog->fonts.count; i++) {
        const Sequence *glyphs = &catalog->fonts.items[i].sprites;
        for (uint32_t sprite = glyphs->first; sprite < glyphs->first + glyphs->count; sprite++)
            if (catalog->sprites.items[sprite].picture != NO_PICTURE)
                catalog->pictures.items[catalog->sprites.items[sprite].picture].stays_upright =
                    true;
    }
}

static bool prepare_pictures(void *catalog, const uint32_t *pictures, size_t count) {
    return cuts_make(catalog, pictures, count);
}

static void release_picture(void *catalog, uint32_t picture) {
    cuts_release(catalog, picture);
}

static bool make_atlas(const Art *art, Catalog *catalog, bool is_loose, Output *output,
                       Summary *summary) {
    PackOptions options = catalog_options(catalog);
    if (atlas_format_of(&options) != native_format)
        shape_pictures_for_engines(catalog);
    int32_t *picture_of = catalog_picture_numbers(catalog);
    AtlasJob job = {
        .pack = {.images = catalog->pictures.items,
                 .image_count = catalog->pictures.count,
                 .options = options,
                 .load = image_load,
                 .prepare = prepare_pictures,
                 .release = release_picture,
                 .owner = catalog,
                 .memo = art->memo,
                 .is_draft = art->is_draft,
                 .size_advice = is_loose ? NULL : ", or list a ready-made sheet in textures.txt",
                 .progress = art->progress ? progress_update : NULL,
                 .context = art->progress},
        .describe = is_loose ? describe_loose : describe_listed,
        .context = catalog,
        .picture_of = picture_of,
        .source = art->sprites_path,
        .also_native = art->has_script};
    bool fine = atlas_make(&job, output, summary, art->diagnostics);
    free(picture_of);
    return fine;
}

/* Moves the bytes of the listed textures to the output. */
static void add_copies(Catalog *catalog, Output *output) {
    for (size_t i = 0; i < catalog->textures.count; i++) {
        Sheet *texture = &catalog->textures.items[i];
        if (texture->bytes)
            output_add(output, texture->copy_name, texture->bytes, texture->size);
        texture->bytes = NULL;
    }
}

static bool pack_catalog(const Art *art, Catalog *catalog, Output *output, Summary *summary) {
    if (!maps_cut_pictures(catalog) || !texture_list_check_copies(catalog, NULL, 0))
        return false;
    add_copies(catalog, output);
    size_t first = output->files.count;
    return make_atlas(art, catalog, false, output, summary) &&
           texture_list_check_copies(catalog, output->files.items + first,
                                     output->files.count - first);
}

bool art_read_lists(const Art *art, Catalog *catalog) {
    *catalog = catalog_for(art);
    /* A `pack` line may come last, but folders must know of --maps when they are searched. */
    if (!art->has_listed_options) {
        PackOptions listed =
            art_listed_options(art->sprites_path, art->diagnostics->overlay, &catalog->arena);
        catalog->overrides = pack_options_merge(&art->options, &listed);
    }
    if (!lists_read(catalog, art->textures_path, art->sprites_path))
        return false;
    PackOptions options = catalog_options(catalog);
    return !pack_has_variants(&options) || rectangles_to_pictures(catalog);
}

bool art_build(const Art *art, Output *output, Summary *summary) {
    Catalog catalog;
    bool is_whole = art_read_lists(art, &catalog);
    bool fine = is_whole && pack_catalog(art, &catalog, output, summary);
    acc_sprite *sizes = NULL;
    if (!is_whole) /* so that one run reports the bad images as well */
        catalog_measure(&catalog, &sizes);
    free(sizes);
    catalog_free(&catalog);
    return fine;
}

bool art_pack(const Art *art, const LooseFiles *files, Output *output, Summary *summary) {
    Catalog catalog = catalog_for(art);
    size_t errors = art->diagnostics->error_count;
    loose_files_read(&catalog, files);
    /* It packs after an error too, so that one run names every bad image. */
    bool fine = catalog.sprites.count > 0 && !catalog.full && maps_cut_pictures(&catalog) &&
                make_atlas(art, &catalog, true, output, summary) &&
                art->diagnostics->error_count == errors;
    catalog_free(&catalog);
    return fine;
}

Place name_places_find(void *context, const char *name) {
    NamePlaces *places = context;
    const Art *art = places->art;
    if (!places->catalog) {
        places->catalog = memory_zeroed(1, sizeof(Catalog));
        *places->catalog = catalog_for(art);
        places->catalog->inputs = &places->inputs;
        lists_read(places->catalog, art->textures_path, art->sprites_path);
    }
    for (size_t i = 0; i < places->catalog->sequences.count; i++)
        if (strcmp(places->catalog->sequences.items[i].name, name) == 0)
            return places->catalog->sequences.items[i].place;
    return NO_PLACE;
}

void name_places_free(NamePlaces *places) {
    if (places->catalog)
        catalog_free(places->catalog);
    free(places->catalog);
    inputs_free(&places->inputs);
}
