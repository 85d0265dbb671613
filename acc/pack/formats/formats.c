/* The table of atlas formats. */
#include "acc/pack/formats/formats.h"

#include "acc/pack/page_file.h"
#include "base/recognize.h"

#include <stdlib.h>
#include <strings.h>

static const AtlasFormat formats[] = {
    {"acc", NULL, .rotates = true},
    {"json-hash", write_json_hash, .needs_texels = true, .rotates = true, .filters_by_page = true},
    {"json-array", write_json_array, .needs_texels = true, .rotates = true,
     .filters_by_page = true},
    {"phaser", write_phaser, .needs_texels = true, .has_one_page_fonts = true,
     .filters_by_page = true},
    {"sparrow", write_sparrow, .needs_texels = true, .has_one_page_fonts = true,
     .png_reader = "Starling"},
    {"libgdx", write_libgdx, .needs_texels = true, .filters_by_page = true, .png_reader = "libGDX"},
    {"godot", write_godot, .needs_texels = true, .filters_by_page = true},
    {"lua", write_lua, .needs_texels = true, .png_reader = "LÖVE"},
    {"css", write_css, .needs_texels = true},
};

const AtlasFormat *const native_format = &formats[0];

uint32_t atlas_format_number(const char *name) {
    for (uint32_t i = 0; i < COUNT_OF(formats); i++)
        if (strcasecmp(name, formats[i].name) == 0)
            return i + 1;
    return 0;
}

const AtlasFormat *atlas_format_of(const PackOptions *options) {
    return &formats[pack_setting(options, PACK_FORMAT) - 1];
}

void atlas_format_list(Buffer *text) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *separator = i + 1 < COUNT_OF(formats) ? ", " : " or ";
        buffer_format(text, "%s%s", i ? separator : "", formats[i].name);
    }
}

bool atlas_format_check(const PackOptions *options, bool also_native, Diagnostics *diagnostics) {
    const AtlasFormat *format = atlas_format_of(options);
    if (!format->rotates && pack_setting(options, PACK_ROTATE))
        return report(diagnostics, options->places[PACK_ROTATE],
                      "readers of the %s format cannot turn a frame back; leave out 'rotate'",
                      format->name);
    if (page_file_kind(options)->is_png || (format != native_format && !also_native))
        return true;
    const char *other_way = !also_native ? "another --format"
                            : format != native_format
                                ? "pack the art without obj.txt"
                                : "pack the art in another --format and without obj.txt";
    return report(diagnostics, options->places[PACK_TEXTURE],
                  "acc's own runtime loads only PNG pages, not --texture %s; use png8, or %s",
                  page_file_kind(options)->name, other_way);
}

void atlas_format_warn(const PackOptions *options, Diagnostics *diagnostics) {
    const char *reader = atlas_format_of(options)->png_reader;
    if (reader && !page_file_kind(options)->is_png)
        report_warning(diagnostics, options->places[PACK_TEXTURE],
                       "%s cannot load the pages of --texture %s without a further library; "
                       "png8 also makes small files",
                       reader, page_file_kind(options)->name);
}

/* The packer keeps the two kinds of sprite apart, but it cannot part a ready-made sheet. */
static void warn_of_mixed_sheets(const FrameSet *set, const AtlasFormat *format) {
    bool *is_settled = frame_set_nearest_pages(set);
    for (size_t i = 0; i < set->frames.count; i++) {
        const AtlasFrame *frame = &set->frames.items[i];
        if (!frame_is_nearest(frame) || !frame_has_texels(frame) || is_settled[frame->page])
            continue;
        is_settled[frame->page] = true;
        report_warning(set->warnings, NO_PLACE,
                       "'%s' is 'nearest' and other sprites of '%s' are not, but readers of the %s "
                       "format have one filter for a texture; cut it with 'rect' to have it packed",
                       frame->name, frame_set_page(set, frame->page)->path, format->name);
    }
    free(is_settled);
}

bool atlas_format_write(const AtlasFormat *format, const SpriteTable *table, bool warns,
                        AtlasFiles *files, Diagnostics *diagnostics) {
    if (!format->write) {
        write_native(table, files);
        return true;
    }
    if (table->textures.count == 0)
        return report(diagnostics, NO_PLACE, "there are no sprites to write in the %s format",
                      format->name);
    FrameSet set = frame_set_make(table, warns ? diagnostics : NULL);
    if (warns && format->filters_by_page)
        warn_of_mixed_sheets(&set, format);
    bool written =
        write_bmfont(&set, format, files, diagnostics) && format->write(&set, files, diagnostics);
    frame_set_free(&set);
    return written;
}

void append_signature(Buffer *text, const SpriteTable *table, const char *file_name) {
    buffer_format(text, "%s", signature_of(table->owner, file_name).text);
}
