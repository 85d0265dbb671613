/* Finds the file that a typed path means, so that a project made on Windows or macOS builds
 * anywhere. */
#ifndef ACC_BASE_FIND_PATH_H
#define ACC_BASE_FIND_PATH_H

#include "base/diagnostics.h"
#include "base/folder_listing.h"
#include "base/inputs.h"

/* The folders that searches have listed, so that many paths into one folder list it once. Empty
 * when zeroed. Use it with one set of inputs, and for no longer than one build. */
typedef struct FolderCache {
    void *by_path; /* a tsearch tree */
} FolderCache;

void folder_cache_free(FolderCache *cache);

/* All that a search looks at or finds is noted in `inputs`, and errors are reported at `place`. */
typedef struct Search {
    Inputs *inputs;
    Diagnostics *diagnostics;
    Place place;
    FolderCache *folders; /* or NULL */
} Search;

/* Notes a folder and lists it, unless the search's cache, which it must have, has done so. Gives
 * its input either way, and its entries or else NULL with errno. */
const Listing *search_folder(const Search *search, const char *path, Input *input);

/* The input for a path under `base`, with / between its parts. If no file is spelt exactly so, it
 * is the one file whose path differs only in case or in how accents are composed. Where there is
 * none, or more than one, that is reported and the input has the kind ACC_MISSING.
 *
 * The input's path is spelt as the disk needs it, which depends on the system. Names that go into
 * built files must therefore come from the typed path. */
Input find_path(const Search *search, const char *base, const char *path);

#endif
