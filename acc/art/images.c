/* Finds the image files that a line's paths lead to: files, folders and patterns. */
#include "acc/art/images.h"

#include "acc/art/image_files.h"
#include "acc/art/list_values.h"
#include "acc/art/maps.h"
#include "acc/art/passed_over.h"
#include "acc/art/sheet_sprites.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

/* In `art/#2` a folder is followed at once by what reads as a comment, but may well be the rest of
 * the path. To take the folder would quietly pack the wrong images. */
static bool check_folder_ends(const Entry *entry, size_t index, Diagnostics *diagnostics) {
    const ListValue *path = entry_path_value(entry, index);
    if (!entry->line->comment_touches_path || index + 1 < entry_path_count(entry))
        return true;
    return report(diagnostics, path->place + (Place)path->length,
                  "this could be a comment or a part of the path; put the path in quotes, or a "
                  "space before the comment");
}

/* One path with spaces in it reads as several, of which all but the last have no extension. */
static void note_spaces(const Entry *entry, size_t index, const char *path,
                        Diagnostics *diagnostics) {
    if (index + 1 < entry_path_count(entry) &&
        entry_path_value(entry, index)->kind != LIST_STRING && !file_kind_by_name(path))
        report_note(diagnostics, NO_PLACE, "a path with spaces or commas needs quotes");
}

bool find_line_path(Catalog *catalog, const Entry *entry, size_t index, SourceKind *source,
                    Input *file) {
    char *path = value_path(entry_path_value(entry, index));
    Search search = catalog_search(catalog, entry_path_value(entry, index)->place);
    bool is_pattern = strpbrk(path, "*?");
    *file = is_pattern ? (Input){0} : find_path(&search, catalog->folder, path);
    bool fine = is_pattern || file->stamp.kind != ACC_MISSING;
    if (!fine)
        note_spaces(entry, index, path, catalog->diagnostics);
    free(path);
    *source = is_pattern                       ? SOURCE_PATTERN
              : file->stamp.kind == ACC_FOLDER ? SOURCE_FOLDER
                                               : SOURCE_IMAGE;
    return fine &&
           (*source != SOURCE_FOLDER || check_folder_ends(entry, index, catalog->diagnostics));
}

/* The images of one line, as they are found. */
typedef struct Gathering {
    Catalog *catalog;
    const Entry *entry;
    FileFilter filter;
    FoundImages found;
} Gathering;

static FileFilter filter_of(const Entry *entry) {
    FileFilter filter = {0};
    for (size_t i = 0; i < entry->options[OPTION_TYPES].texts.count; i++)
        ARRAY_PUSH(&filter.kinds, file_kind_by_name(entry->options[OPTION_TYPES].texts.items[i]));
    for (size_t i = 0; i < entry->options[OPTION_EXCEPT].texts.count; i++)
        file_filter_exclude(&filter, entry->options[OPTION_EXCEPT].texts.items[i]);
    return filter;
}

static bool report_no_image(const Gathering *gathering, Place place, const char *path,
                            bool is_pattern) {
    Diagnostics *diagnostics = gathering->catalog->diagnostics;
    const FileFilter *filter = &gathering->filter;
    const FileKind *named = is_pattern ? file_kind_by_name(path) : NULL;
    const char *wanted = filter->kinds.count           ? "file of those types"
                         : named && !named->in_folders ? "image"
                                                       : "PNG file";
    bool has_exclusions = false;
    for (size_t i = 0; i < filter->exclusions.count; i++)
        has_exclusions |= filter->exclusions.items[i].is_used;
    const char *but = has_exclusions ? ", but for what 'except' leaves out" : "";
    if (is_pattern)
        report(diagnostics, place, "no %s matches '%s'%s", wanted, path, but);
    else
        report(diagnostics, place, "the folder '%s' holds no %s%s", path, wanted, but);
    if (named && !is_image_kind(named))
        report_note(diagnostics, NO_PLACE, "a pattern cannot give %s%s%s", named->noun,
                    named->advice ? "; " : "", named->advice ? named->advice : "");
    else
        passed_over_note(filter, diagnostics);
    return false;
}

static bool gather_path(Gathering *gathering, size_t index, const Input *file) {
    Catalog *catalog = gathering->catalog;
    const ListValue *value = entry_path_value(gathering->entry, index);
    Search search = catalog_search(catalog, value->place);
    const char *path = catalog_keep(catalog, value_path(value));
    FoundImages *found = &gathering->found;
    size_t before = found->count;
    if (!file->path)
        return find_by_pattern(&search, catalog->folder, path, &gathering->filter, found) &&
               (found->count > before || report_no_image(gathering, value->place, path, true));
    if (file->stamp.kind == ACC_FOLDER)
        return find_in_folder(&search, file->path, &gathering->filter, found) &&
               (found->count > before ||
                report_no_image(gathering, value->place, file->path, false));
    const FileKind *kind = file_kind_by_name(file->path);
    if (kind && kind->import)
        return report(catalog->diagnostics, value->place,
                      "'%s' is %s, which needs a line of its own", path, kind->noun);
    bool is_alone = entry_path_count(gathering->entry) == 1;
    ARRAY_PUSH(found, (FoundImage){file->path, is_alone ? path : path_name(path),
                                   inputs_version(catalog->inputs, file)});
    return true;
}

static void warn_of_filter(const Gathering *gathering) {
    Diagnostics *diagnostics = gathering->catalog->diagnostics;
    const FileFilter *filter = &gathering->filter;
    const OptionValues *patterns = &gathering->entry->options[OPTION_EXCEPT];
    for (size_t i = 0; i < filter->exclusions.count; i++)
        if (!filter->exclusions.items[i].is_used)
            report_warning(diagnostics, patterns->places.items[i], "'%s' leaves nothing out",
                           patterns->texts.items[i]);
    if (filter->kinds.count == 0)
        passed_over_warn(filter, &gathering->found, gathering->entry->place, diagnostics);
}

bool import_images(Catalog *catalog, const Entry *entry, const Input *file) {
    if (entry_cuts_sheet(entry))
        return import_sheet(catalog, entry, file);
    Gathering gathering = {catalog, entry, .filter = filter_of(entry)};
    bool fine = gather_path(&gathering, 0, file);
    for (size_t i = 1; i < entry_path_count(entry) && !diagnostics_flooded(catalog->diagnostics);
         i++) {
        SourceKind source = SOURCE_IMAGE;
        Input next;
        fine &=
            find_line_path(catalog, entry, i, &source, &next) && gather_path(&gathering, i, &next);
    }
    FileNaming naming = entry_path_count(entry) > 1 || !file->path ? NAME_ANIMATED_FILES
                        : file->stamp.kind == ACC_FOLDER           ? NAME_EACH_FILE
                                                                   : NAME_NO_FILE;
    if (fine) {
        warn_of_filter(&gathering);
        if (naming != NAME_NO_FILE)
            maps_leave_out(catalog, &gathering.found);
        fine =
            image_files_add(catalog, entry, gathering.found.items, gathering.found.count, naming);
    }
    file_filter_free(&gathering.filter);
    free(gathering.found.items);
    return fine;
}
