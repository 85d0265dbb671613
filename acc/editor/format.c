/* Chooses a file's formatter, and gives the result the file's own BOM and line ends. */
#include "acc/editor/format.h"

#include "acc/editor/draft.h"
#include "base/path.h"

#include <string.h>
#include <strings.h>

SourceName language_of(const char *path) {
    for (SourceName name = 0; name < SOURCE_NAME_COUNT; name++)
        if (strcasecmp(path_name(path), source_names[name]) == 0)
            return name;
    return OBJ_TXT;
}

bool is_source_name(const char *path) {
    return strcasecmp(path_name(path), source_names[language_of(path)]) == 0;
}

/* A file that mixes them gets the kind that it has most of. */
static const char *line_end_of(const Buffer *bytes) {
    size_t lf = 0, crlf = 0, cr = 0;
    for (size_t i = 0; i < bytes->count; i++) {
        if (bytes->items[i] == '\n')
            lf++;
        else if (bytes->items[i] == '\r' && i + 1 < bytes->count && bytes->items[i + 1] == '\n')
            crlf++, i++;
        else if (bytes->items[i] == '\r')
            cr++;
    }
    return lf >= crlf && lf >= cr ? "\n" : crlf >= cr ? "\r\n" : "\r";
}

bool format_file(const char *path, const Buffer *bytes, const HiddenStatements *hidden,
                 Diagnostics *diagnostics, Buffer *formatted) {
    static LayOut *const formatters[SOURCE_NAME_COUNT] = {[OBJ_TXT] = lay_out_script,
                                                          [SPRITES_TXT] = lay_out_sprites,
                                                          [TEXTURES_TXT] = lay_out_textures};
    Buffer copy = {0};
    buffer_append(&copy, bytes->items, bytes->count);
    size_t bom = byte_order_mark_size(copy.items, copy.count), errors = diagnostics->error_count;
    const char *problem = NULL;
    Draft draft = {0};
    draft.source = sources_add(&diagnostics->sources, path, copy.items, copy.count, &problem);
    if (hidden)
        draft.hidden = *hidden;
    if (!draft.source)
        return report_file(diagnostics, path, "%s", problem);

    formatters[language_of(path)](&draft, diagnostics);
    bool fine = diagnostics->error_count == errors && !diagnostics_flooded(diagnostics);
    if (fine) {
        buffer_append(formatted, bytes->items, bom);
        draft_write(&draft, line_end_of(bytes), formatted);
    }
    draft_free(&draft);
    return fine;
}
