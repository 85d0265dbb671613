/* Finds the file that a typed path means, or the one that was probably meant. */
#include "base/find_path.h"

#include "base/manifest.h"
#include "base/names.h"
#include "base/path.h"

#include <errno.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

/* Links that lead back to their own folder could double the candidates with each part. */
enum { MAX_CANDIDATES = 16 };

/* How many folders are read for the sake of a suggestion. */
enum { MAX_SEARCHED = 64 };

typedef struct FoldedEntry {
    char *folded;
    const ListingEntry *entry;
} FoldedEntry;

typedef struct Folder {
    char *path;
    Input input;
    int error; /* the errno with which it could not be read, or 0 */
    Listing listing;
    FoldedEntry *by_folded_name; /* NULL until a path is looked up in it */
} Folder;

/* A spelling of the start of the typed path that exists on the disk. */
typedef struct Candidate {
    char *path;
    bool same_case;
    bool is_dangling_link;
} Candidate;

typedef ARRAY(Candidate) Candidates;

static int compare_folders(const void *left, const void *right) {
    return strcmp(((const Folder *)left)->path, ((const Folder *)right)->path);
}

static Folder *known_folder(const FolderCache *cache, const char *path) {
    Folder **known =
        cache ? tfind(&(Folder){.path = (char *)path}, &cache->by_path, compare_folders) : NULL;
    return known ? *known : NULL;
}

/* With no slash at its end, and never empty. Free it. */
static char *plain_path(const char *base, const char *path) {
    char *joined = path_join(base, path);
    size_t length = strlen(joined);
    if (length > 1 && joined[length - 1] == '/')
        joined[length - 1] = '\0';
    if (length > 0)
        return joined;
    free(joined);
    return text_format(".");
}

/* A path that is missing is noted too, because it matters if it appears later. To note a folder
 * reads all its entries, so one that is cached is not noted again. */
static Input note_under(const Search *search, const char *base, const char *path) {
    char *joined = plain_path(base, path);
    const Folder *known = known_folder(search->folders, joined);
    Input input = known && !known->error ? known->input : *inputs_note(search->inputs, joined);
    free(joined);
    return input;
}

static int compare_folded(const void *left, const void *right) {
    const FoldedEntry *a = left, *b = right;
    int order = strcmp(a->folded, b->folded);
    return order ? order : (a->entry > b->entry) - (a->entry < b->entry);
}

static Folder *cached_folder(const Search *search, const char *path) {
    Folder *folder = known_folder(search->folders, path);
    if (folder)
        return folder;
    folder = memory_zeroed(1, sizeof *folder);
    folder->path = text_format("%s", path);
    folder->input = *inputs_note(search->inputs, path);
    folder->error = listing_read(&folder->listing, path) ? 0 : errno;
    memory_checked(tsearch(folder, &search->folders->by_path, compare_folders));
    return folder;
}

const Listing *search_folder(const Search *search, const char *path, Input *input) {
    const Folder *folder = cached_folder(search, path);
    *input = folder->input;
    errno = folder->error;
    return folder->error ? NULL : &folder->listing;
}

static const Folder *list_folder(const Search *search, const char *base, const char *path) {
    char *joined = plain_path(base, path);
    Folder *folder = cached_folder(search, joined);
    free(joined);
    if (folder->by_folded_name)
        return folder;
    size_t count = folder->listing.entries.count;
    folder->by_folded_name = memory_zeroed(count + 1, sizeof(FoldedEntry));
    for (size_t i = 0; i < count; i++) {
        const ListingEntry *entry = &folder->listing.entries.items[i];
        folder->by_folded_name[i] = (FoldedEntry){file_name_folded(entry->composed), entry};
    }
    qsort(folder->by_folded_name, count, sizeof(FoldedEntry), compare_folded);
    return folder;
}

void folder_cache_free(FolderCache *cache) {
    while (cache->by_path) {
        Folder *folder = *(Folder **)cache->by_path;
        tdelete(folder, &cache->by_path, compare_folders);
        for (size_t i = 0; folder->by_folded_name && i < folder->listing.entries.count; i++)
            free(folder->by_folded_name[i].folded);
        free(folder->by_folded_name);
        listing_free(&folder->listing);
        free(folder->path);
        free(folder);
    }
}

/* The index of the first entry whose folded name is not less than this one. */
static size_t lower_bound(const Folder *folder, const char *folded) {
    size_t low = 0, high = folder->listing.entries.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(folder->by_folded_name[middle].folded, folded) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* One part of the typed path. */
typedef struct Part {
    char *composed, *folded;
    const char *separator; /* what follows it: "/" or "" */
} Part;

static void extend(Candidates *longer, const Candidate *start, const ListingEntry *entry,
                   const Part *part) {
    if (longer->count < MAX_CANDIDATES)
        ARRAY_PUSH(longer, (Candidate){
                               text_format("%s%s%s", start->path, entry->name, part->separator),
                               start->same_case && strcmp(entry->composed, part->composed) == 0,
                               entry->kind == ACC_MISSING,
                           });
}

static void extend_by_matches(const Search *search, const char *base, const Candidate *start,
                              const Part *part, Candidates *longer) {
    const char *name = part->composed;
    if (!*name || strcmp(name, ".") == 0 || strcmp(name, "..") == 0) {
        extend(longer, start, &(ListingEntry){name, name, ACC_FOLDER}, part);
        return;
    }
    const Folder *folder = list_folder(search, base, start->path);
    if (folder->error && *part->separator) /* it may still let a known name through */
        extend(longer, start, &(ListingEntry){name, name, ACC_FOLDER}, part);
    for (const FoldedEntry *next = folder->by_folded_name + lower_bound(folder, part->folded);
         next->folded && strcmp(next->folded, part->folded) == 0; next++)
        if (!*part->separator || next->entry->kind != ACC_REGULAR)
            extend(longer, start, next->entry, part);
}

/* The entry that has this name, or that has it but for an extension; or NULL. A PNG file is the
 * likeliest of several. */
static const ListingEntry *complete_name(const Listing *listing, const char *name) {
    const ListingEntry *best = NULL;
    size_t length = strlen(name);
    for (size_t i = 0; i < listing->entries.count; i++) {
        const ListingEntry *entry = &listing->entries.items[i];
        if (entry->kind == ACC_MISSING) /* a link that leads nowhere */
            continue;
        if (strcmp(entry->composed, name) == 0)
            return entry;
        if (strncmp(entry->composed, name, length) == 0 &&
            strrchr(entry->composed, '.') == entry->composed + length &&
            (!best || path_ends_in(entry->name, ".png")))
            best = entry;
    }
    return best;
}

static bool holds_outputs(const char *base, const char *folder) {
    char *record = text_format("%s" MANIFEST_NAME, folder), *path = path_join(base, record);
    bool holds = acc_file_stamp(path, &(acc_stamp){0});
    free(path);
    free(record);
    return holds;
}

/* Looks for a name in the folders below `base`, the nearest first, but not in those that acc builds
 * into. Gives a path to free, or NULL. */
static char *find_in_subfolders(const Search *search, const char *base, const char *name) {
    ARRAY(char *) folders = {0};
    ARRAY_PUSH(&folders, text_format("%s", ""));
    char *composed = text_composed(name, strlen(name)), *found = NULL;
    for (size_t i = 0; i < folders.count && !found; i++) {
        if (i > 0 && holds_outputs(base, folders.items[i]))
            continue;
        char *path = plain_path(base, folders.items[i]);
        const Listing *listing = &cached_folder(search, path)->listing;
        const ListingEntry *match = complete_name(listing, composed);
        found = match ? text_format("%s%s", folders.items[i], match->name) : NULL;
        for (size_t j = 0; j < listing->entries.count && folders.count < MAX_SEARCHED; j++) {
            const ListingEntry *entry = &listing->entries.items[j];
            if (entry->kind != ACC_FOLDER || *entry->name == '.')
                continue;
            char *below = text_format("%s%s/", folders.items[i], entry->name);
            ARRAY_PUSH(&folders, below);
        }
        free(path);
    }
    for (size_t i = 0; i < folders.count; i++)
        free(folders.items[i]);
    free(folders.items);
    free(composed);
    return found;
}

static void report_with_guess(const Search *search, const char *path, const char *meant) {
    report_mistyped(search->diagnostics, search->place, &(Nearest){.wanted = path, .best = meant},
                    "cannot find '%s'", path);
}

static void report_missing(const Search *search, const char *base, const char *path) {
    const char *name = path_name(path);
    char *meant = *name && !path_is_absolute(path) ? find_in_subfolders(search, base, name) : NULL;
    if (meant)
        report_with_guess(search, path, meant);
    else
        report(search->diagnostics, search->place, "cannot find '%s': %s", path, strerror(ENOENT));
    free(meant);
}

static void extend_by_nearest(const Folder *folder, const Candidate *start, const Part *part,
                              Candidates *longer) {
    Nearest nearest = {.wanted = part->composed};
    const ListingEntry *best = NULL;
    for (size_t i = 0; i < folder->listing.entries.count; i++) {
        const ListingEntry *entry = &folder->listing.entries.items[i];
        const char *earlier = nearest.best;
        if (!*part->separator || entry->kind != ACC_REGULAR)
            nearest_offer(&nearest, entry->composed);
        best = nearest.best != earlier ? entry : best;
    }
    const ListingEntry *completed =
        *part->separator ? NULL : complete_name(&folder->listing, part->composed);
    if (completed || best)
        extend(longer, start, completed ? completed : best, part);
}

static void candidates_free(Candidates *candidates) {
    for (size_t i = 0; i < candidates->count; i++)
        free(candidates->items[i].path);
    free(candidates->items);
}

/* Follows the path one part at a time. Where no name matches a part it goes on with the nearest,
 * and sets `guessed`: the candidates then serve only as a suggestion. */
static Candidates find_candidates(const Search *search, const char *base, const char *path,
                                  bool *guessed) {
    Candidates candidates = {0};
    ARRAY_PUSH(&candidates, (Candidate){.path = text_format("%s", ""), .same_case = true});
    while (*path && candidates.count) {
        size_t length = strcspn(path, "/");
        Part part = {text_composed(path, length), NULL, path[length] ? "/" : ""};
        part.folded = file_name_folded(part.composed);
        Candidates longer = {0};
        for (size_t i = 0; i < candidates.count; i++)
            extend_by_matches(search, base, &candidates.items[i], &part, &longer);
        if (longer.count == 0) {
            *guessed = true;
            extend_by_nearest(list_folder(search, base, candidates.items[0].path),
                              &candidates.items[0], &part, &longer);
        }
        candidates_free(&candidates);
        candidates = longer;
        free(part.composed);
        free(part.folded);
        path += length + strlen(part.separator);
    }
    return candidates;
}

/* The one that differs only in its accents, or else the only one, or NULL. */
static const Candidate *choose(const Candidates *candidates) {
    for (size_t i = 0; i < candidates->count; i++)
        if (candidates->items[i].same_case)
            return &candidates->items[i];
    return candidates->count == 1 ? candidates->items : NULL;
}

/* `missing` is the input for the path as typed. */
static Input find_other_spelling(const Search *search, const char *base, const char *path,
                                 Input missing) {
    bool guessed = false;
    Candidates candidates = find_candidates(search, base, path, &guessed);
    const Candidate *chosen = guessed ? NULL : choose(&candidates);
    Input input = chosen ? note_under(search, base, chosen->path) : missing;
    Diagnostics *diagnostics = search->diagnostics;
    if (guessed && candidates.count)
        report_with_guess(search, path, candidates.items[0].path);
    else if (!chosen && candidates.count > 1)
        report(diagnostics, search->place,
               "'%s' could be '%s' or '%s', which differ only in case; rename one of them", path,
               candidates.items[0].path, candidates.items[1].path);
    else if (chosen && chosen->is_dangling_link)
        report(diagnostics, search->place, "'%s' is a link that leads nowhere", chosen->path);
    else if (input.stamp.kind == ACC_MISSING)
        report_missing(search, base, path);
    candidates_free(&candidates);
    return input;
}

Input find_path(const Search *search, const char *base, const char *path) {
    Input input = note_under(search, base, path);
    if (input.stamp.kind != ACC_MISSING)
        return input;
    if (errno != ENOENT && errno != ENOTDIR) {
        report(search->diagnostics, search->place, "cannot find '%s': %s", path, strerror(errno));
        return input;
    }
    FolderCache own_folders = {0};
    Search cached = *search;
    cached.folders = search->folders ? search->folders : &own_folders;
    input = find_other_spelling(&cached, base, path, input);
    folder_cache_free(&own_folders);
    return input;
}
