/* Reads sprites.txt: turns each line into sprites, by what its path leads to. */
#include "acc/art/font.h"
#include "acc/art/images.h"
#include "acc/art/line_options.h"
#include "acc/art/list_values.h"
#include "acc/art/lists.h"
#include "acc/art/mark_lines.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

static bool import_rectangle(Catalog *catalog, const Entry *entry, const Input *file) {
    (void)file;
    static const char *const parts[] = {"the texture", "left", "top", "right", "bottom"};
    Diagnostics *diagnostics = catalog->diagnostics;
    int32_t numbers[COUNT_OF(parts)];
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (!value_integer(&entry->line->rectangle[i], parts[i], 0,
                           i ? ACC_MAX_IMAGE_SIDE : ACC_MAX_TEXTURES - 1, &numbers[i], diagnostics))
            return false;
    uint16_t number = numbers[0], left = numbers[1], top = numbers[2], right = numbers[3],
             bottom = numbers[4];
    Place corner = entry->line->rectangle[3].place;
    if (right < left || bottom < top)
        return report_corner_order(diagnostics, corner);
    if (catalog->textures.count == 0)
        return !catalog->textures_unknown &&
               report(diagnostics, entry->place,
                      "there is no texture %u; list its sheet in textures.txt", number);
    if (number >= catalog->textures.count)
        return !catalog->textures_unknown &&
               report(diagnostics, entry->place,
                      "there is no texture %u; textures.txt lists %zu, numbered from 0", number,
                      catalog->textures.count);
    const Sheet *texture = &catalog->textures.items[number];
    if (texture->bytes && (right > texture->image.width || bottom > texture->image.height))
        return report(diagnostics, corner, "this rectangle reaches outside '%s', which is %ux%u",
                      texture->path, texture->image.width, texture->image.height);
    if (!catalog_has_room(catalog, entry, 1))
        return false;

    bool blank = right == left || bottom == top;
    catalog_add_sprite(catalog, entry, NO_PICTURE)->rectangle =
        (acc_sprite){.texture = number,
                     .flags = ACC_SPRITE_BORDERLESS |
                              (entry_has(entry, OPTION_NEAREST) ? ACC_SPRITE_NEAREST : 0),
                     .x = left,
                     .y = top,
                     .w = blank ? 0 : right - left,
                     .h = blank ? 0 : bottom - top,
                     .width = right - left,
                     .height = bottom - top};
    catalog_name(catalog, entry, catalog->sprites.count - 1);
    return true;
}

/* What a line's path leads to. */
typedef struct LineSource {
    SourceKind kind;
    Importer *import;
    Input file; /* not for a pattern */
} LineSource;

static bool find_source(Catalog *catalog, const Entry *entry, LineSource *source) {
    *source = (LineSource){.kind = SOURCE_RECTANGLE, .import = import_rectangle};
    if (entry->line->kind == LINE_RECTANGLE)
        return true;
    source->import = import_images;
    if (!find_line_path(catalog, entry, 0, &source->kind, &source->file))
        return false;
    const FileKind *kind =
        source->kind == SOURCE_IMAGE ? file_kind_by_name(source->file.path) : NULL;
    if (entry_path_count(entry) > 1)
        source->kind = SOURCE_SEVERAL;
    else if (kind && kind->import)
        *source = (LineSource){kind->source, kind->import, source->file};
    return true;
}

/* An importer of fonts adds the font itself. From any other, the sprites become the glyphs. */
static bool read_entry(Catalog *catalog, Entry *entry) {
    bool is_font = entry->line->kind == LINE_FONT;
    size_t fonts = catalog->fonts.count;
    LineStart start = line_start(catalog);
    LineSource source;
    if (!find_source(catalog, entry, &source) ||
        !entry_check_options(entry, source.kind, catalog->diagnostics) ||
        (is_font && !font_read_characters(catalog, entry)) ||
        !source.import(catalog, entry, &source.file))
        return false;
    if (catalog->fonts.count > fonts && entry_has(entry, OPTION_FRAMES))
        return report(catalog->diagnostics, entry->options[OPTION_FRAMES].place,
                      "'frames' is not for '%s', whose glyphs have their characters already",
                      entry->path);
    return line_finish(catalog, entry, start) && (!is_font || catalog->fonts.count > fonts ||
                                                  font_from_sprites(catalog, entry, start.sprites));
}

typedef struct SpriteList {
    Catalog *catalog;
    MarkLines marks;
} SpriteList;

static bool visit_line(void *context, const ListLine *line) {
    SpriteList *list = context;
    Catalog *catalog = list->catalog;
    if (line->kind == LINE_SETTINGS) {
        pack_line_read(catalog, line);
    } else if (line->kind == LINE_BROKEN) {
        pack_line_suggest(line, catalog->diagnostics);
    } else if (line->kind == LINE_MARK) {
        mark_lines_add(&list->marks, line, catalog->diagnostics);
    } else {
        Entry entry;
        if (entry_read(&entry, line, catalog->diagnostics))
            read_entry(catalog, &entry);
        entry_free(&entry);
    }
    return !catalog->full;
}

static void read_sprite_list(SpriteList *list, const char *path) {
    Catalog *catalog = list->catalog;
    catalog->folder = catalog_keep(catalog, path_folder(path));
    inputs_note(catalog->inputs, path);
    const Source *source = diagnostics_read(catalog->diagnostics, path, NO_PLACE);
    if (source)
        list_read_sprites(source, catalog->diagnostics, visit_line, list);
}

bool lists_read(Catalog *catalog, const char *textures_path, const char *sprites_path) {
    size_t errors = catalog->diagnostics->error_count;
    SpriteList list = {.catalog = catalog};
    if (textures_path)
        texture_list_read(catalog, textures_path);
    if (sprites_path)
        read_sprite_list(&list, sprites_path);
    catalog_settle_names(catalog);
    mark_lines_apply(&list.marks, catalog, catalog->diagnostics->error_count > errors);
    if (catalog->diagnostics->error_count > errors)
        return false;
    catalog_number_extras(catalog);
    return true;
}
