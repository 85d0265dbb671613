/* Writes the page's template, and after it each file that the page needs. They are all in base64,
 * the settings too, so no name or text of the project is ever read as markup. */
#include "acc/export/page.h"

#include "acc/pack/table.h"
#include "acc/run/inputs.h"
#include "base/base64.h"
#include "base/folder_kind.h"
#include "base/output.h"
#include "base/path.h"
#include "base/png_encode.h"
#include "base/spelling.h"
#include "runtime/format/program.h"
#include "runtime/format/sprites.h"
#include "runtime/format/textures.h"
#include "runtime/io/file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool is_page_path(const char *path) {
    return path_ends_in(path, ".html") || path_ends_in(path, ".htm");
}

bool can_export_page(const char *path, Diagnostics *diagnostics) {
    return page_template->bytes ||
           report_file(diagnostics, path, "this acc cannot make web pages, because %s",
                       page_missing);
}

/* The name is one of ours. It takes over the bytes. */
static void add_file(Buffer *html, const char *name, Buffer bytes) {
    buffer_format(html, "<script type=\"application/octet-stream\" data-file=\"%s\">", name);
    buffer_append_base64(html, bytes.items, bytes.count);
    spell(html, "</script>\n");
    free(bytes.items);
}

static Buffer buffer_of_size(size_t size) {
    return (Buffer){memory_zeroed(size, 1), size, size};
}

static Buffer container_file(const acc_container *container, const acc_table *tables) {
    Buffer file = buffer_of_size(acc_container_size(container, tables));
    acc_container_write(container, tables, (uint8_t *)file.items);
    return file;
}

/* They are encoded anew under their numbers, so a sheet's own name and metadata stay at home. */
static void add_textures(Buffer *html, const acc_assets *assets) {
    uint32_t count = acc_texture_count(acc_assets_sprites(assets));
    char **names = memory_zeroed(count, sizeof *names);
    for (uint32_t i = 0; i < count; i++) {
        Buffer png = {0};
        png_encode(&png, acc_assets_image(assets, i), 0);
        add_file(html, names[i] = text_format("%u.png", i), png);
    }
    Buffer list = buffer_of_size(acc_textures_write((const char **)names, count, NULL));
    acc_textures_write((const char **)names, count, (uint8_t *)list.items);
    add_file(html, TEXTURES_NAME, list);
    for (uint32_t i = 0; i < count; i++)
        free(names[i]);
    free(names);
}

/* The name of the project's folder, also when the source is the build folder within it. */
static void spell_title(Buffer *json, const char *source) {
    char *folder = acc_path_resolve(source);
    if (folder && strcmp(path_name(folder), "build") == 0) {
        char *parent = path_folder(folder);
        free(folder);
        folder = parent;
    }
    spell_quoted(json, folder && *path_name(folder) ? path_name(folder) : "Preview");
    free(folder);
}

/* As `Settings` in acc/page/playback.ts. */
static Buffer settings_file(const PageExport *page) {
    const RunOptions *options = page->options;
    const Run *run = &options->run;
    const acc_program *program = acc_assets_program(page->assets);
    Buffer json = {0};
    buffer_format(&json,
                  "{\"event\":%u,\"seed\":\"%" PRIu64 "\",\"width\":%u,\"height\":%u,"
                  "\"background\":%u,\"title\":",
                  run->event.number, run->seed, options->width, options->height,
                  options->background);
    spell_title(&json, page->source);
    spell(&json, ",\"fires\":[");
    for (size_t i = 0; i < run->fires.count; i++)
        buffer_format(&json, "%s[%u,%u]", i ? "," : "", run->fires.items[i].frame,
                      run->fires.items[i].event.number);
    spell(&json, "],\"inputs\":[");
    for (uint32_t i = 0, written = 0; i < run_input_count(program); i++) {
        const char *value = run_setting(run, run_input_at(run, program, i).name);
        if (!value)
            continue;
        buffer_format(&json, "%s[%u,", written++ ? "," : "", i);
        spell_quoted(&json, value);
        spell(&json, "]");
    }
    spell(&json, "]}");
    return json;
}

bool export_page(const PageExport *page, const Inputs *inputs, Diagnostics *diagnostics) {
    Buffer html = {0};
    buffer_append(&html, page_template->bytes, page_template->size);
    add_file(&html, SPRITES_NAME,
             container_file(&acc_sprites_container, acc_assets_sprites(page->assets)->tables));
    add_file(&html, PROGRAM_NAME,
             container_file(&acc_program_container, acc_assets_program(page->assets)->tables));
    add_textures(&html, page->assets);
    /* Last, so that a page that was cut short lacks it and can say so. */
    add_file(&html, "settings.json", settings_file(page));
    bool written = output_write(OUTPUT_FILE, page->path, &html, inputs, diagnostics);
    free(html.items);
    return written;
}
