/* The hidden file in an output folder that says which of the files there acc wrote, and for what.
 */
#ifndef ACC_BASE_MANIFEST_H
#define ACC_BASE_MANIFEST_H

#include "base/memory.h"

#include <stdbool.h>

/* Rendered frames have a manifest of their own, because they may well be packed as art, whereas
 * the files of a build or an atlas are never read back. */
#define MANIFEST_NAME ".acc-outputs"
#define FRAMES_MANIFEST_NAME ".acc-frames"

/* The player's screenshots and exports, which no folder or pattern takes as art. */
#define EXPORTS_MANIFEST_NAME ".acc-exports"

/* An owner is "build", "build NAME", "atlas NAME", "frames PATTERN" or "player". */
#define BUILD_OWNER "build"
#define ATLAS_OWNER "atlas "
#define FRAMES_OWNER "frames "
#define PLAYER_OWNER "player"
#define DEFAULT_ATLAS_NAME "atlas"

typedef struct ManifestEntry {
    const char *name; /* within the folder */
    const char *owner;
    /* Of the bytes that were written. It is 0 for a file that may be replaced but is never removed,
     * because nothing shows whether acc or the user put it there. */
    uint64_t digest;
} ManifestEntry;

/* Empty when zeroed. */
typedef struct Manifest {
    ARRAY(ManifestEntry) entries;
    Buffer text;  /* as it was read; `items` is NULL if there was no file */
    bool damaged; /* the file is there but has lost its data, as after a power cut */
    Arena names;
} Manifest;

/* A missing file gives an empty manifest. Both set errno on failure. Free it either way. */
bool manifest_read_file(Manifest *manifest, const char *path);
bool manifest_read(Manifest *manifest, const char *folder); /* its MANIFEST_NAME */

/* Copies the entry's text. */
void manifest_add(Manifest *manifest, ManifestEntry entry);

/* Comes between adding and finding. Of several entries with one name, the first added is kept. */
void manifest_sort(Manifest *manifest);
const ManifestEntry *manifest_find(const Manifest *manifest, const char *name);

/* Sorts the manifest, and gives the text of its file. */
Buffer manifest_format(Manifest *manifest);

void manifest_free(Manifest *manifest);

#endif
