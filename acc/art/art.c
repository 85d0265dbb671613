/* Takes a catalog through the packer and into the built files. */
#include "acc/art/art.h"

#include "acc/art/catalog_table.h"
#include "acc/art/lists.h"
#include "acc/art/maps.h"
#include "acc/art/rectangles.h"
#include "acc/pack/table_scale.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static Catalog catalog_for(const Art *art) {
    return (Catalog){.inputs = art->inputs,
                     .diagnostics = art->diagnostics,
                     .threads = pack_setting(&art->options, PACK_JOBS),
                     .overrides = art->options};
}

/* Stands in for the packer: gives each picture its size, but no place on a page. */
static bool measure_pictures(const Catalog *catalog, Atlas *atlas) {
    atlas->sprites = memory_zeroed(catalog->pictures.count + 1, sizeof(acc_sprite));
    bool fine = true;
    for (size_t i = 0; i < catalog->pictures.count; i++) {
        const PackImage *picture = &catalog->pictures.items[i];
        Sheet sheet = {.path = picture->path,
                       .place = picture->place,
                       .image = {picture->width, picture->height, NULL}};
        fine &= picture->in_memory || (!diagnostics_flooded(catalog->diagnostics) &&
                                       sheet_read(&sheet, image_measure, catalog->diagnostics));
        atlas->sprites[i] = (acc_sprite){.width = sheet.image.width, .height = sheet.image.height};
        sheet_free(&sheet);
    }
    return fine;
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

/* The number of each sprite's picture, from malloc. */
static int32_t *picture_numbers(const Catalog *catalog) {
    int32_t *picture_of = memory_zeroed(catalog->sprites.count + 1, sizeof *picture_of);
    for (size_t i = 0; i < catalog->sprites.count; i++)
        picture_of[i] = catalog->sprites.items[i].picture;
    return picture_of;
}

static bool make_atlas(const Art *art, Catalog *catalog, bool is_loose, Output *output,
                       Summary *summary) {
    PackOptions options = catalog_options(catalog);
    if (atlas_format_of(&options) != native_format)
        shape_pictures_for_engines(catalog);
    int32_t *picture_of = picture_numbers(catalog);
    AtlasJob job = {
        .pack = {.images = catalog->pictures.items,
                 .image_count = catalog->pictures.count,
                 .options = options,
                 .load = image_load,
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

/* A built set is at the first of its scales. */
static void scale_table(const Catalog *catalog, SpriteTable *table) {
    PackOptions options = catalog_options(catalog);
    double scale = pack_scales(&options).items[0];
    if (scale == 1)
        return;
    int32_t *picture_of = picture_numbers(catalog);
    table_align_sprites(table, picture_of, scale, catalog->pictures.items, catalog->pictures.count);
    table_scale(table, picture_of, scale, catalog->pictures.items);
    free(picture_of);
}

/* Gives the sprites.dat of a catalog that is not packed. */
static bool measure_catalog(const Catalog *catalog, bool is_whole, Buffer *sprites) {
    Atlas atlas = {0};
    SpriteTable table = {0};
    bool fine = !catalog->full && measure_pictures(catalog, &atlas) && is_whole &&
                catalog_describe(catalog, atlas.sprites, &table);
    AtlasFiles files = {0};
    if (fine) {
        scale_table(catalog, &table);
        write_native(&table, &files);
    }
    for (size_t i = 0; i < files.count; i++) {
        if (strcmp(files.items[i].name, SPRITES_NAME) == 0)
            *sprites = files.items[i].bytes;
        else
            free(files.items[i].bytes.items);
        free(files.items[i].name);
    }
    free(files.items);
    table_free(&table);
    atlas_free(&atlas);
    return fine;
}

static PackOptions listed_options(const char *sprites_path, const Overlay *overlay, Arena *arena);

static bool read_lists(const Art *art, Catalog *catalog) {
    /* A `pack` line may come last, but folders must know of --maps when they are searched. */
    PackOptions listed =
        listed_options(art->sprites_path, art->diagnostics->overlay, &catalog->arena);
    catalog->overrides = pack_options_merge(&art->options, &listed);
    if (!lists_read(catalog, art->textures_path, art->sprites_path))
        return false;
    PackOptions options = catalog_options(catalog);
    return !pack_has_variants(&options) || rectangles_to_pictures(catalog);
}

static bool read_pack_line(void *catalog, const ListLine *line) {
    if (line->kind == LINE_SETTINGS)
        pack_line_read(catalog, line);
    return true;
}

/* Much quicker than parsing a long list, which a build with nothing to do would have to wait for.
 */
static bool mentions_pack(const char *text) {
    while ((text = strpbrk(text, "pP")) && strncasecmp(text, "pack", 4) != 0)
        text++;
    return text;
}

static PackOptions listed_options(const char *sprites_path, const Overlay *overlay, Arena *arena) {
    Diagnostics ignored = {.overlay = overlay};
    Catalog catalog = {.diagnostics = &ignored};
    const Source *source = sprites_path ? diagnostics_read(&ignored, sprites_path, NO_PLACE) : NULL;
    if (source && mentions_pack(source->text))
        list_read_sprites(source, &ignored, read_pack_line, &catalog);
    PackOptions options = catalog.options;
    for (PackSetting setting = 0; setting < PACK_SETTING_COUNT; setting++)
        if (options.texts[setting])
            options.texts[setting] =
                arena_text(arena, options.texts[setting], strlen(options.texts[setting]));
    catalog_free(&catalog);
    diagnostics_free(&ignored);
    return options;
}

PackOptions art_listed_options(const char *sprites_path, Arena *arena) {
    return listed_options(sprites_path, NULL, arena);
}

/* It measures the images of lists with errors, so that one run reports the bad images as well. */
bool art_build(const Art *art, Output *output, Summary *summary) {
    Catalog catalog = catalog_for(art);
    bool fine = read_lists(art, &catalog) ? pack_catalog(art, &catalog, output, summary)
                                          : measure_catalog(&catalog, false, NULL);
    catalog_free(&catalog);
    return fine;
}

bool art_survey(const Art *art, Catalog *catalog, Buffer *sprites) {
    *catalog = catalog_for(art);
    bool is_whole = read_lists(art, catalog);
    return measure_catalog(catalog, is_whole, sprites);
}

bool art_measure(const Art *art, Buffer *sprites) {
    Catalog catalog;
    bool fine = art_survey(art, &catalog, sprites);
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
