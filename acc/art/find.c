/* Finds the images in a folder or those that match a pattern. */
#include "acc/art/find.h"

#include "acc/art/patterns.h"
#include "base/folder_listing.h"
#include "base/manifest.h"
#include "base/names.h"
#include "base/path.h"
#include "runtime/format/sprites.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A few links can make a tree that is as good as endless, with no loop in it. */
enum { MAX_FOLDERS = 65535 };

typedef struct Walk {
    const Search *search;
    FileFilter *filter;
    FoundImages *found;
    const char *root; /* the first folder */
    size_t folder_count;
    Inputs own; /* files that acc wrote */
    bool ignores_case;
    char *other_case; /* the first entry that was passed over only for its case */
} Walk;

typedef struct Ancestor {
    const struct Ancestor *parent;
    Input folder;
    Manifest exports;
} Ancestor;

static char *folded_path(const char *path) {
    char *composed = text_composed(path, strlen(path)), *folded = file_name_folded(composed);
    free(composed);
    return folded;
}

void file_filter_exclude(FileFilter *filter, const char *pattern) {
    pattern += strncmp(pattern, "./", 2) == 0 ? 2 : 0;
    ARRAY_PUSH(&filter->exclusions, (Exclusion){.folded = folded_path(pattern)});
}

void file_filter_free(FileFilter *filter) {
    for (size_t i = 0; i < filter->exclusions.count; i++)
        free(filter->exclusions.items[i].folded);
    for (size_t i = 0; i < filter->passed_over.count; i++)
        free(filter->passed_over.items[i]);
    free(filter->kinds.items);
    free(filter->exclusions.items);
    free(filter->passed_over.items);
}

static bool is_excluded(FileFilter *filter, const char *path, bool is_folder) {
    if (filter->exclusions.count == 0)
        return false;
    char *folded = folded_path(path), *as_folder = text_format("%s/", folded);
    bool excluded = false;
    for (size_t i = 0; i < filter->exclusions.count; i++) {
        Exclusion *exclusion = &filter->exclusions.items[i];
        bool for_folders = path_ends_in(exclusion->folded, "/");
        if ((is_folder || !for_folders) &&
            pattern_matches_end(exclusion->folded, for_folders ? as_folder : folded))
            excluded = exclusion->is_used = true;
    }
    free(folded);
    free(as_folder);
    return excluded;
}

/* A search also notes the pictures of kinds that acc cannot read. */
static bool is_picture(const FileKind *kind) {
    return is_image_kind(kind) || (kind && kind->advice);
}

static bool takes_kind(const FileFilter *filter, const char *pattern, const FileKind *kind) {
    if (!is_image_kind(kind))
        return false;
    for (size_t i = 0; i < filter->kinds.count; i++)
        if (filter->kinds.items[i] == kind)
            return true;
    return filter->kinds.count == 0 && (filter->takes_all_images || kind->in_folders ||
                                        (pattern && file_kind_by_name(pattern) == kind));
}

static bool note_own_files(Walk *walk, const char *folder) {
    Manifest manifest;
    bool read = manifest_read(&manifest, folder);
    for (size_t i = 0; i < manifest.entries.count; i++) {
        char *path = path_join(folder, manifest.entries.items[i].name);
        inputs_note(&walk->own, path);
        free(path);
    }
    inputs_sort(&walk->own);
    manifest_free(&manifest);
    return read;
}

static bool read_exports(Ancestor *here) {
    char *path = path_join(here->folder.path, EXPORTS_MANIFEST_NAME);
    bool read = manifest_read_file(&here->exports, path);
    free(path);
    return read;
}

/* A file that has been changed since the player saved it is the user's. */
static bool is_export(const Walk *walk, const Ancestor *here, const char *name, const char *path) {
    const ManifestEntry *entry = manifest_find(&here->exports, name);
    if (!entry)
        return false;
    inputs_note(walk->search->inputs, path); /* so that such a change is seen */
    return entry->digest == file_digest(path);
}

static bool add_image(Walk *walk, const char *path) {
    Input image = inputs_look(walk->search->inputs, path);
    if (inputs_find(&walk->own, &image.stamp))
        return true;
    if (walk->found->count >= ACC_MAX_SPRITES)
        return report(walk->search->diagnostics, walk->search->place,
                      "'%s' is one image too many; the limit is 65,535 sprites", path);
    uint64_t version = inputs_version(walk->search->inputs, &image);
    path = inputs_add(walk->search->inputs, image)->path;
    ARRAY_PUSH(walk->found, (FoundImage){path, path_under(walk->root, path), version});
    return true;
}

static bool walk_folder(Walk *walk, const char *path, const Ancestor *parent, const char *pattern);

/* A link that is named like an image must be one. A link with no extension may have been meant for
 * a folder of images, or for anything else. */
static bool report_dangling_link(const Walk *walk, const char *path, bool is_image) {
    const Search *search = walk->search;
    inputs_note(search->inputs, path); /* so that its target is seen when it appears */
    if (is_image)
        return report(search->diagnostics, search->place, "'%s' is a link that leads nowhere",
                      path);
    report_warning(search->diagnostics, search->place,
                   "'%s' is a link that leads nowhere, and is passed over", path);
    return true;
}

/* Without a pattern, every folder is entered and every image taken. */
static bool visit_entry(Walk *walk, const Ancestor *here, const ListingEntry *entry,
                        const char *pattern) {
    const char *name = entry->composed, *rest = pattern ? strchr(pattern, '/') : NULL;
    const char *extension = strrchr(name, '.');
    const FileKind *kind = file_kind_by_name(name);
    bool is_folder = entry->kind == ACC_FOLDER || (entry->kind == ACC_MISSING && !extension);
    bool is_wanted = is_folder ? !pattern || rest : !rest && is_picture(kind);
    if (*name == '.' || !is_wanted)
        return true;
    bool same_case =
        !pattern || pattern_matches(pattern, name, is_folder ? strchr(name, 0) : extension);
    if (!same_case && !pattern_matches_in_any_case(pattern, name))
        return true;

    char *path = path_join(here->folder.path, entry->name);
    if (is_excluded(walk->filter, path, is_folder) || is_export(walk, here, entry->name, path)) {
        free(path);
        return true;
    }
    if (!is_folder && !takes_kind(walk->filter, pattern, kind)) {
        ARRAY_PUSH(&walk->filter->passed_over, path);
        return true;
    }
    bool fine = true;
    if (!same_case && !walk->ignores_case)
        walk->other_case = walk->other_case ? walk->other_case : text_format("%s", path);
    else if (entry->kind == ACC_MISSING)
        fine = report_dangling_link(walk, path, !is_folder);
    else if (is_folder)
        fine = walk_folder(walk, path, here, rest ? rest + 1 : NULL);
    else
        fine = add_image(walk, path);
    free(path);
    return fine;
}

static bool walk_folder(Walk *walk, const char *path, const Ancestor *parent, const char *pattern) {
    const Search *search = walk->search;
    Ancestor here = {.parent = parent};
    const Listing *listing = search_folder(search, path, &here.folder);
    for (const Ancestor *above = parent; above; above = above->parent)
        if (acc_same_file(&above->folder.stamp, &here.folder.stamp))
            return report(search->diagnostics, search->place,
                          "'%s' links back to '%s', which makes a loop", path, above->folder.path);
    if (++walk->folder_count > MAX_FOLDERS)
        return report(search->diagnostics, search->place,
                      "'%s' is one folder too many; the limit is 65,535 in one search", path);

    bool fine = listing && note_own_files(walk, path) && read_exports(&here);
    if (!fine)
        report(search->diagnostics, search->place, "cannot read the folder '%s': %s", path,
               strerror(errno));
    for (size_t i = 0; fine && i < listing->entries.count; i++)
        if (!pattern || pattern_may_match(pattern, listing->entries.items[i].composed))
            fine = visit_entry(walk, &here, &listing->entries.items[i], pattern);
    manifest_free(&here.exports);
    return fine;
}

static bool walk_from(Walk *walk, const char *folder, const char *pattern) {
    walk->root = folder;
    walk->folder_count = 0;
    walk->own = (Inputs){.stamps_only = true};
    bool fine = walk_folder(walk, folder, NULL, pattern);
    inputs_free(&walk->own);
    return fine;
}

bool find_in_folder(const Search *search, const char *folder, FileFilter *filter,
                    FoundImages *found) {
    return walk_from(&(Walk){.search = search, .filter = filter, .found = found}, folder, NULL);
}

typedef struct FoldedPath {
    char *folded;
    const char *path;
} FoldedPath;

static int compare_folded_paths(const void *left, const void *right) {
    const FoldedPath *a = left, *b = right;
    int order = strcmp(a->folded, b->folded);
    return order ? order : strcmp(a->path, b->path);
}

/* Two such files cannot both be on Windows, so it is unknown which of them the pattern means. */
static bool check_case_twins(const Search *search, const FoundImage *images, size_t count) {
    FoldedPath *paths = memory_zeroed(count + 1, sizeof *paths);
    for (size_t i = 0; i < count; i++)
        paths[i] = (FoldedPath){file_name_folded(images[i].name), images[i].path};
    qsort(paths, count, sizeof *paths, compare_folded_paths);
    bool fine = true;
    for (size_t i = 1; fine && i < count; i++)
        if (strcmp(paths[i - 1].folded, paths[i].folded) == 0)
            fine = report(search->diagnostics, search->place,
                          "this could mean '%s' or '%s', which differ only in case; rename one of "
                          "them",
                          paths[i - 1].path, paths[i].path);
    for (size_t i = 0; i < count; i++)
        free(paths[i].folded);
    free(paths);
    return fine;
}

/* `pattern` is composed, and starts with the first part that has a wildcard. */
static bool match_below(const Search *search, const char *folder, const char *pattern,
                        FileFilter *filter, FoundImages *found) {
    Walk walk = {.search = search, .filter = filter, .found = found};
    size_t before = found->count, passed_over = filter->passed_over.count;
    bool fine = walk_from(&walk, folder, pattern);
    if (fine && walk.other_case && found->count > before) {
        report_warning(search->diagnostics, search->place,
                       "'%s' is passed over, because its case differs from that of the pattern",
                       walk.other_case);
    } else if (fine && walk.other_case) {
        walk.ignores_case = true;
        while (filter->passed_over.count > passed_over)
            free(filter->passed_over.items[--filter->passed_over.count]);
        fine = walk_from(&walk, folder, pattern) &&
               (found->count == before ||
                check_case_twins(search, found->items + before, found->count - before));
    }
    free(walk.other_case);
    return fine;
}

bool find_by_pattern(const Search *search, const char *base, const char *pattern,
                     FileFilter *filter, FoundImages *found) {
    if (strstr(pattern, "**"))
        return report(search->diagnostics, search->place,
                      "a pattern has no **; name a folder to take all the images below it");
    const char *wild = pattern + strcspn(pattern, "*?");
    while (wild > pattern && wild[-1] != '/')
        wild--;
    char *fixed = text_format("%.*s", (int)(wild - pattern), pattern);
    Input folder = find_path(search, base, fixed);
    free(fixed);
    if (folder.stamp.kind == ACC_MISSING)
        return false;

    char *composed = text_composed(wild, strlen(wild));
    bool fine = match_below(search, folder.path, composed, filter, found);
    free(composed);
    return fine;
}
