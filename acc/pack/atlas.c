/* Packs pictures, places a table's sprites on the pages, and has the format describe them. */
#include "acc/pack/atlas.h"

#include "acc/pack/page_file.h"
#include "acc/pack/table_scale.h"

#include <stdlib.h>

/* The atlas at one scale. */
typedef struct ScaledSet {
    const AtlasJob *job;
    Output *output;
    const char *folder; /* within the output, with its slash; or "" */
    SpriteTable table;
    Atlas atlas;
    Packer *packer;
    PackImage *phased_images; /* a copy of the job's, if they are scaled */
    Diagnostics *diagnostics;
} ScaledSet;

/* Takes over the name and the bytes. */
static void add_file(const ScaledSet *set, char *name, Buffer *bytes) {
    char *path = text_format("%s%s", set->folder, name);
    output_add(set->output, path, bytes->items, bytes->count);
    *bytes = (Buffer){0};
    free(path);
    free(name);
}

static bool check_texture_count(const AtlasJob *job, size_t count, Diagnostics *diagnostics) {
    return count <= ACC_MAX_TEXTURES ||
           report_file(diagnostics, job->source,
                       "this makes %zu textures and pages; the limit is 65,535", count);
}

static bool add_page(void *context, PackPage *page) {
    ScaledSet *set = context;
    SpriteTable *table = &set->table;
    if (!check_texture_count(set->job, table->first_page + set->atlas.page_count, set->diagnostics))
        return false;
    char *name = text_format("%s-%zu.%s", table->stem, table->textures.count - table->first_page,
                             page_file_kind(&set->job->pack.options)->extension);
    table_add_texture(table, name, page->width, page->height);
    for (size_t map = 0; map < table->map_count; map++)
        add_file(set, map_path(name, table->maps[map]), &page->files[1 + map]);
    add_file(set, name, &page->files[0]);
    return output_spill(set->output, set->diagnostics);
}

static void place_sprites(SpriteTable *table, const int32_t *picture_of, const Atlas *atlas) {
    for (size_t i = 0; i < table->sprites.count; i++) {
        if (picture_of[i] == NO_PICTURE)
            continue;
        acc_sprite *sprite = &table->sprites.items[i], placed = atlas->sprites[picture_of[i]];
        placed.texture += placed.w ? table->first_page : 0;
        placed.pivot_x = sprite->pivot_x;
        placed.pivot_y = sprite->pivot_y;
        placed.end_tick = sprite->end_tick;
        *sprite = placed;
    }
}

static bool add_descriptions(const ScaledSet *set, const AtlasFormat *format, bool warns,
                             Diagnostics *diagnostics) {
    AtlasFiles files = {0};
    bool written = atlas_format_write(format, &set->table, warns, &files, diagnostics);
    for (size_t i = 0; i < files.count; i++)
        add_file(set, files.items[i].name, &files.items[i].bytes);
    free(files.items);
    return written;
}

/* Only the table tells which images need a phase, and only the packer learns their sizes, on which
 * the table depends. So where some do need one, the images are read a second time. */
static bool scale_set(ScaledSet *set, PackJob pack, Diagnostics *diagnostics) {
    const int32_t *picture_of = set->job->picture_of;
    PackImage *images = set->phased_images =
        memory_resize(NULL, pack.image_count + 1, sizeof *images);
    for (size_t i = 0; i < pack.image_count; i++)
        images[i] = pack.images[i];
    pack.images = images;
    pack.warns = false;
    if (table_align_sprites(&set->table, picture_of, pack.scale, images, pack.image_count)) {
        packer_free(set->packer);
        atlas_free(&set->atlas);
        set->packer = packer_read(&pack, &set->atlas, diagnostics);
    }
    table_scale(&set->table, picture_of, pack.scale, images);
    return set->packer;
}

static bool make_set(ScaledSet *set, bool is_first, Summary *summary, Diagnostics *diagnostics) {
    const AtlasJob *job = set->job;
    const AtlasFormat *format = atlas_format_of(&job->pack.options);
    PackJob pack = job->pack;
    pack.scale = set->table.scale / (job->source_scale > 0 ? job->source_scale : 1);
    pack.warns = is_first;
    pack.places_blanks = format->needs_texels;
    pack.parts_filters = format->filters_by_page;
    set->packer = packer_read(&pack, &set->atlas, diagnostics);
    if (!set->packer || !job->describe(job->context, set->atlas.sources, &set->table) ||
        (pack.scale != 1 && !scale_set(set, pack, diagnostics)))
        return false;
    set->table.first_page = (uint32_t)set->table.textures.count;
    if (!packer_make_pages(set->packer, (PageTaker){add_page, set}))
        return false;
    place_sprites(&set->table, job->picture_of, &set->atlas);
    if (!add_descriptions(set, format, is_first, diagnostics))
        return false;
    if (is_first && job->also_native && format != native_format)
        add_descriptions(set, native_format, false, diagnostics);
    summary->sprites = (uint32_t)set->table.sprites.count;
    summary->pages += (uint32_t)set->atlas.page_count;
    summary->used_texels += set->atlas.used_area;
    summary->page_texels += set->atlas.page_area;
    return true;
}

/* A scale other than 1 shows in the names of the files, as in atlas@0.5x-0.png. The files of acc's
 * own format have fixed names, so there each scale but the first gets a folder, as in @0.5x/. */
static bool make_scale(const AtlasJob *job, double scale, bool is_first, Output *output,
                       Summary *summary, Diagnostics *diagnostics) {
    const PackOptions *options = &job->pack.options;
    bool is_native = atlas_format_of(options) == native_format;
    char *folder = text_format("@%gx/", scale);
    char *stem = is_native || scale == 1 ? text_format("%s", pack_atlas_name(options))
                                         : text_format("%s@%gx", pack_atlas_name(options), scale);
    MapSuffixes suffixes = pack_map_suffixes(options);
    const char *maps[MAX_MAPS];
    for (size_t i = 0; i < MAX_MAPS; i++)
        maps[i] = suffixes.items[i];
    char *owner = output_owner(output);
    ScaledSet set = {job, output, is_native && !is_first ? folder : "",
                     .table = {.name = pack_atlas_name(options),
                               .owner = owner,
                               .stem = stem,
                               .scale = scale,
                               .maps = maps,
                               .map_count = suffixes.count},
                     .diagnostics = diagnostics};
    bool made = make_set(&set, is_first, summary, diagnostics);
    packer_free(set.packer);
    free(set.phased_images);
    table_free(&set.table);
    atlas_free(&set.atlas);
    free(owner);
    free(stem);
    free(folder);
    return made;
}

bool atlas_make(const AtlasJob *job, Output *output, Summary *summary, Diagnostics *diagnostics) {
    const PackOptions *options = &job->pack.options;
    if (!atlas_format_check(options, job->also_native, diagnostics))
        return false;
    atlas_format_warn(options, diagnostics);
    *summary = (Summary){0};
    Scales scales = pack_scales(options);
    /* The first scale is made last, because the output must end with the file that is opened first.
     */
    for (uint32_t i = scales.count; i-- > 0;)
        if (!make_scale(job, scales.items[i], i == 0, output, summary, diagnostics))
            return false;
    return true;
}
