/* Fills a catalog from the paths of files and folders, as `acc pack` takes them. */
#include "acc/art/loose_files.h"

#include "acc/art/animation_files.h"
#include "acc/art/maps.h"
#include "acc/art/passed_over.h"
#include "base/folder_listing.h"
#include "base/names.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { MOST_NAMED = 5 }; /* of the files that are passed over for one reason */

typedef ARRAY(const char *) Paths;

typedef struct Gathering {
    Catalog *catalog;
    const LooseFiles *files;
    FileFilter filter;
    FoundImages found;
    Paths animated; /* passed over for having several frames */
} Gathering;

static bool is_png(const char *path) {
    return path_ends_in(path, ".png");
}

static int stem_length(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return (int)(dot && dot > name ? (size_t)(dot - path) : strlen(path));
}

static void find_in(Gathering *gathering, const Search *search, const char *typed,
                    const char *folder) {
    FoundImages *found = &gathering->found;
    size_t kept = found->count, before = found->count;
    if (find_in_folder(search, folder, &gathering->filter, found) && found->count == before)
        report_file(search->diagnostics, typed,
                    "there is no PNG file or other image in or below this folder%s",
                    gathering->files->exclusion_count ? ", but for what --exclude leaves out" : "");
    for (size_t i = before; i < found->count; i++)
        if (is_png(found->items[i].path) || !has_export(found->items[i].path))
            found->items[kept++] = found->items[i];
    found->count = kept;
}

/* The name of a file that was given directly points into the typed path, and not into its own. */
static bool is_from_folder(const FoundImage *image) {
    return strchr(image->name, 0) == strchr(image->path, 0);
}

static void find_images(Gathering *gathering, const char *path) {
    Search search = catalog_search(gathering->catalog, NO_PLACE);
    Input input = find_path(&search, ".", path);
    if (input.stamp.kind == ACC_FOLDER)
        find_in(gathering, &search, path, input.path);
    else if (input.stamp.kind == ACC_SPECIAL)
        report_file(search.diagnostics, path, "this is not a regular file");
    else if (input.stamp.kind == ACC_REGULAR)
        ARRAY_PUSH(&gathering->found, (FoundImage){.path = input.path, .name = path_name(path)});
}

/* So the PNG files have the same numbers whatever other images lie among them. */
static void put_png_files_first(FoundImages *found) {
    FoundImages ordered = {0};
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < found->count; i++)
            if ((is_png(found->items[i].path) || !is_from_folder(&found->items[i])) == (pass == 0))
                ARRAY_PUSH(&ordered, found->items[i]);
    free(found->items);
    *found = ordered;
}

static char *name_of(Catalog *catalog, const FoundImage *image, bool strips_extension) {
    if (utf8proc_decompose((const uint8_t *)image->name, 0, NULL, 0, UTF8PROC_NULLTERM) < 0)
        report_file(catalog->diagnostics, image->path, "the name is not UTF-8; rename the file");
    size_t length = strips_extension ? (size_t)stem_length(image->name) : strlen(image->name);
    return catalog_keep(catalog, text_composed(image->name, length));
}

/* ---- Still images ---- */

typedef struct Still {
    const char *name;
    PackImage picture;
    size_t sprite;
} Still;

typedef ARRAY(Still) Stills;

static void add_still(Gathering *gathering, const FoundImage *image, Stills *stills) {
    Catalog *catalog = gathering->catalog;
    Still still = {name_of(catalog, image, gathering->files->strips_extension),
                   {.path = image->path, .may_be_apng = is_png(image->path)},
                   catalog->sprites.count};
    ARRAY_PUSH(stills, still);
    ARRAY_PUSH(&catalog->sequences,
               (Sequence){.name = still.name, .first = (uint32_t)still.sprite, .count = 1});
    ARRAY_PUSH(&catalog->sprites, (Sprite){.ticks = 1, .file_name = image->name});
}

static int compare_stills(const void *left, const void *right) {
    const Still *a = left, *b = right;
    int order = compare_paths_naturally(a->name, b->name);
    return order ? order : (a->sprite > b->sprite) - (a->sprite < b->sprite);
}

static void report_equal_names(Diagnostics *diagnostics, const char *name, const char *path,
                               const char *earlier) {
    if (strcmp(earlier, path) == 0)
        report_file(diagnostics, path, "this image is given twice");
    else if (strcmp(path + stem_length(path), earlier + stem_length(earlier)) != 0)
        report_file(diagnostics, path,
                    "without its extension, the name '%s' is already that of '%s'", name, earlier);
    else
        report_file(diagnostics, path,
                    "the name '%s' is already that of '%s'; pack the folder that holds both", name,
                    earlier);
}

/* The layout follows the order of the pictures. So they go by name, and the pages come out the same
 * in whatever order the paths were given. */
static void add_pictures(Catalog *catalog, Stills *stills) {
    if (stills->count)
        qsort(stills->items, stills->count, sizeof(Still), compare_stills);
    for (size_t i = 0; i < stills->count; i++) {
        const Still *still = &stills->items[i];
        if (i > 0 && strcmp(still[-1].name, still->name) == 0)
            report_equal_names(catalog->diagnostics, still->name, still->picture.path,
                               still[-1].picture.path);
        catalog->sprites.items[still->sprite].picture = (int32_t)catalog->pictures.count;
        ARRAY_PUSH(&catalog->pictures, still->picture);
    }
}

/* ---- Files with frames ---- */

static bool is_one_picture(const char *path) {
    size_t size = 0;
    void *bytes = acc_file_read(path, ACC_PNG_MAX_FILE, &size);
    bool is_one = bytes && image_measure(bytes, size, &(acc_image){0}, &(ImageProblem){0});
    free(bytes);
    return is_one;
}

/* It is named as a list would name it: hero.aseprite gives hero, hero_Walk and so on. A file of one
 * frame has the name of a still image. */
static void add_animation(Gathering *gathering, const FoundImage *image, AnimationFile *file) {
    Catalog *catalog = gathering->catalog;
    bool has_several = !is_one_picture(image->path);
    if (has_several && is_from_folder(image)) {
        ARRAY_PUSH(&gathering->animated, image->path);
        return;
    }
    Entry entry = {.line = &(ListLine){.kind = LINE_IMAGES},
                   .name =
                       name_of(catalog, image, has_several || gathering->files->strips_extension),
                   .path = (char *)image->path};
    size_t first = catalog->sprites.count;
    if (!animation_file_add_frames(catalog, &entry, file))
        return;
    catalog_name(catalog, &entry, first);
    entry.name = name_of(catalog, image, true);
    animation_file_add_parts(catalog, &entry, file, NULL);
}

/* A .png is always one frame, so it is not opened until the packer decodes it. */
static void add_images(Gathering *gathering) {
    Catalog *catalog = gathering->catalog;
    const FoundImages *found = &gathering->found;
    size_t errors = catalog->diagnostics->error_count;
    FoundImages others = {0};
    for (size_t i = 0; i < found->count; i++)
        if (!is_png(found->items[i].path))
            ARRAY_PUSH(&others, found->items[i]);
    AnimationFile **opened = memory_zeroed(others.count + 1, sizeof(AnimationFile *));
    animation_files_open(catalog, &(Entry){0}, others.items, others.count, opened);
    Stills stills = {0};
    for (size_t i = 0, other = 0; i < found->count; i++)
        if (is_png(found->items[i].path) || !opened[other++])
            add_still(gathering, &found->items[i], &stills);
    add_pictures(catalog, &stills);
    for (size_t i = 0; i < others.count && !catalog->full; i++)
        if (opened[i])
            add_animation(gathering, &others.items[i], opened[i]);
    if (catalog->sprites.count > stills.count && catalog->diagnostics->error_count == errors)
        catalog_settle_names(catalog);
    free(stills.items);
    free(others.items);
    free(opened);
}

/* ---- What was passed over ---- */

static void warn_of_rest(Diagnostics *diagnostics, const Paths *paths) {
    if (paths->count > MOST_NAMED)
        report_note(diagnostics, NO_PLACE,
                    "so are %zu more; --exclude leaves files out unmentioned",
                    paths->count - MOST_NAMED);
}

static void warn_of_leftovers(const Gathering *gathering) {
    Diagnostics *diagnostics = gathering->catalog->diagnostics;
    const FileFilter *filter = &gathering->filter;
    for (size_t i = 0; i < filter->exclusions.count; i++)
        if (!filter->exclusions.items[i].is_used)
            report_warning(diagnostics, NO_PLACE, "--exclude '%s' leaves nothing out",
                           gathering->files->exclusions[i]);

    for (size_t i = 0; i < MIN(gathering->animated.count, MOST_NAMED); i++)
        report_file_warning(diagnostics, gathering->animated.items[i],
                            "this animation is passed over; name it on the command line to pack "
                            "its frames");
    warn_of_rest(diagnostics, &gathering->animated);

    Paths unread = {0};
    for (size_t i = 0; i < filter->passed_over.count; i++)
        if (!has_export(filter->passed_over.items[i]))
            ARRAY_PUSH(&unread, filter->passed_over.items[i]);
    for (size_t i = 0; i < MIN(unread.count, MOST_NAMED); i++) {
        const FileKind *kind = file_kind_by_name(unread.items[i]);
        report_file_warning(diagnostics, unread.items[i], "this is %s, and is passed over; %s",
                            kind->noun, kind->advice);
    }
    warn_of_rest(diagnostics, &unread);
    free(unread.items);
}

void loose_files_read(Catalog *catalog, const LooseFiles *files) {
    Gathering gathering = {catalog, files, .filter.takes_all_images = true};
    for (size_t i = 0; i < files->exclusion_count; i++)
        file_filter_exclude(&gathering.filter, files->exclusions[i]);
    size_t errors = catalog->diagnostics->error_count;
    for (size_t i = 0; i < files->path_count; i++)
        find_images(&gathering, files->paths[i]);
    maps_leave_out(catalog, &gathering.found);
    put_png_files_first(&gathering.found);
    if (gathering.found.count > ACC_MAX_SPRITES)
        report(catalog->diagnostics, NO_PLACE, "there are %zu images; the limit is 65,535 sprites",
               gathering.found.count);
    else
        add_images(&gathering);
    warn_of_leftovers(&gathering);
    if (catalog->sprites.count == 0 && catalog->diagnostics->error_count == errors)
        report(catalog->diagnostics, NO_PLACE, "there is no still image to pack");
    file_filter_free(&gathering.filter);
    free(gathering.found.items);
    free(gathering.animated.items);
}
