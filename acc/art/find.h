/* Finding images: in a folder, or by a pattern. */
#ifndef ACC_ART_FIND_H
#define ACC_ART_FIND_H

#include "acc/art/import/kinds.h"
#include "base/find_path.h"

typedef struct FoundImage {
    const char *path; /* lives as long as the inputs */
    const char *name; /* the end of `path`: what lies below the folder, with / between the parts */
    uint64_t version; /* as inputs_version gives it */
} FoundImage;

typedef ARRAY(FoundImage) FoundImages;

/* A pattern for the end of a path, in any case: a name, or a name with folders before it. */
typedef struct Exclusion {
    char *folded;
    bool is_used; /* it has left something out */
} Exclusion;

/* Which files a search takes. Zeroed, it takes the PNG files, or the kind that a pattern ends in.
 */
typedef struct FileFilter {
    bool takes_all_images;
    ARRAY(const FileKind *) kinds;
    ARRAY(Exclusion) exclusions;
    ARRAY(char *) passed_over; /* the pictures that searches left out only for their kind */
} FileFilter;

/* Leaves out the files and folders that match. A pattern that ends in / matches only folders. */
void file_filter_exclude(FileFilter *filter, const char *pattern);
void file_filter_free(FileFilter *filter);

/* Appends the images in and below a folder, in natural order. It passes over hidden entries and
 * whatever acc wrote itself, and refuses a loop of links or a link that leads nowhere. To find
 * nothing is no error. */
bool find_in_folder(const Search *search, const char *folder, FileFilter *filter,
                    FoundImages *found);

/* The same for a path under `base` in which * stands for any characters but / and ? for one. If no
 * file matches in the same case, case is ignored. */
bool find_by_pattern(const Search *search, const char *base, const char *pattern,
                     FileFilter *filter, FoundImages *found);

#endif
