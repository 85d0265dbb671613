/* Finds and checks the pages of a description, and words the messages about it. */
#include "acc/art/import/description.h"

#include "acc/art/list_values.h"
#include "acc/pack/layout.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

bool description_check_size(const Description *description, const Input *file) {
    return file->stamp.size <= MAX_DESCRIPTION_SIZE ||
           report(description->catalog->diagnostics, description->entry->place,
                  "'%s' is over the limit of 32 MiB", file->path);
}

const Source *description_read(const Description *description, const Input *file) {
    if (!description_check_size(description, file))
        return NULL;
    return diagnostics_read(description->catalog->diagnostics, file->path,
                            description->entry->place);
}

void description_set_subject(Description *description, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(description->subject, sizeof description->subject, format, arguments);
    va_end(arguments);
}

PRINTF_LIKE(2, 0)
static char *sentence(const Description *description, const char *format, va_list arguments) {
    Buffer text = {0};
    buffer_format(&text, "%s", description->path);
    if (description->line)
        buffer_format(&text, ":%u", description->line);
    buffer_format(&text, ": %s ", *description->subject ? description->subject : "the file");
    buffer_format_list(&text, format, arguments);
    return text.items;
}

bool description_refuse(const Description *description, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = sentence(description, format, arguments);
    va_end(arguments);
    report(description->catalog->diagnostics, description->entry->place, "%s", message);
    free(message);
    return false;
}

void description_warn(const Description *description, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = sentence(description, format, arguments);
    va_end(arguments);
    report_warning(description->catalog->diagnostics, description->entry->place, "%s", message);
    free(message);
}

/* The path that a lookup tries, which is to be freed. It is empty if there is none. */
static char *candidate(const Description *description, const char *written, Lookup lookup) {
    if (lookup == BY_OWN_NAME) {
        const char *name = path_name(description->path);
        return text_format("%.*s.png", (int)(strrchr(name, '.') - name), name);
    }
    char *path = value_path(&(ListValue){.text = written, .length = (int)strlen(written)});
    bool is_absolute = *path == '/' || strchr(path, ':'); /* on any system */
    char *tried = text_format("%s", lookup == BESIDE || is_absolute ? path_name(path) : path);
    free(path);
    return tried;
}

static Input find_candidate(const Description *description, const char *written, Lookup lookup,
                            const Search *search) {
    char *folder = path_folder(description->path), *path = candidate(description, written, lookup);
    Input file = *path ? find_path(search, folder, path) : (Input){0};
    free(path);
    free(folder);
    return file;
}

Input description_look_up(const Description *description, const char *written,
                          const Lookup *lookups) {
    Diagnostics ignored = {0};
    Search search = catalog_search(description->catalog, NO_PLACE);
    search.diagnostics = &ignored;
    Input file = {0};
    for (; *lookups != LOOKUP_END && file.stamp.kind == ACC_MISSING; lookups++)
        file = find_candidate(description, written, *lookups, &search);
    diagnostics_free(&ignored);
    return file;
}

bool description_find_page(const Description *description, const char *written,
                           const Lookup *lookups, Input *file) {
    *file = description_look_up(description, written, lookups);
    if (file->stamp.kind != ACC_MISSING)
        return true;
    char *name = candidate(description, written, BESIDE);
    char *own_name = candidate(description, written, BY_OWN_NAME);
    if (*name) { /* Looking again gives the message, with the names that are near. */
        Search search = catalog_search(description->catalog, description->entry->place);
        find_candidate(description, written, *lookups, &search);
        report_note(description->catalog->diagnostics, NO_PLACE, "'%s' names it as a page",
                    description->path);
    } else {
        description_refuse(description, "names no \"image\", and no '%s' lies beside it%s",
                           own_name,
                           description->is_export ? "; export it with \"Output File\" ticked" : "");
    }
    free(own_name);
    free(name);
    return false;
}

/* People pad the page of an atlas to powers of two after it is packed. */
static bool is_side(const Description *description, uint32_t actual, uint32_t stated) {
    return actual == stated || (!description->is_export && actual == layout_power_of_two(stated));
}

bool description_check_page(const Description *description, size_t sheet, int32_t width,
                            int32_t height) {
    const Sheet *page = &description->catalog->sheets.items[sheet];
    return (is_side(description, page->image.width, (uint32_t)width) &&
            is_side(description, page->image.height, (uint32_t)height)) ||
           description_refuse(description,
                              "is for a sheet of %dx%d, but '%s' is %ux%u; export both again",
                              width, height, page->path, page->image.width, page->image.height);
}

bool description_check_cut(const Description *description, const Cut *cut) {
    const Sheet *page = &description->catalog->sheets.items[cut->sheet];
    Area area = cut->area;
    int32_t right = area.x + (cut->rotated ? area.height : area.width);
    int32_t bottom = area.y + (cut->rotated ? area.width : area.height);
    return (area.x >= 0 && area.y >= 0 && right <= (int32_t)page->image.width &&
            bottom <= (int32_t)page->image.height) ||
           description_refuse(description, "reaches outside '%s', which is %ux%u", page->path,
                              page->image.width, page->image.height);
}
