/* A project: a folder with obj.txt, sprites.txt or textures.txt, and what it is built into. */
#ifndef ACC_BUILD_PROJECT_H
#define ACC_BUILD_PROJECT_H

#include "acc/build/watch.h"
#include "acc/pack/options.h"
#include "base/diagnostics.h"
#include "base/progress.h"

#include <acc.h>

/* Loads a built folder, or builds a project in memory with what is up to date in its build folder.
 * It writes nothing, and adds what it read to `inputs` unless that is NULL. NULL after an error. */
acc_assets *project_open(const char *source, Inputs *inputs, Diagnostics *diagnostics);

/* The same for a set that is only run, and has no textures. It packs nothing and decodes no image,
 * but for a sheet whose islands must be found. */
acc_assets *project_open_tables(const char *source, Diagnostics *diagnostics);

/* Fills an empty buffer with the sprites.dat of a list, but packs nothing: names, sizes, durations
 * and key are the built ones, and places on pages are not. */
bool project_read_sprites(const char *list_path, Inputs *inputs, Diagnostics *diagnostics,
                          Buffer *bytes);

/* Set the first group and leave the rest zero. One of these serves any number of builds. */
typedef struct Project {
    const char *folder;
    const char *out;     /* NULL for the build folder within `folder` */
    const char *depfile; /* or NULL */
    PackOptions options; /* these override the list's */
    Progress *progress;  /* or NULL; a good build ends it with its summary */
    bool is_preview;     /* it is built in acc's own format, whatever the list says */
    /* For a draft, the folder of the project's real build; otherwise NULL. A draft draws the same
     * and is quicker to make and to load again, as it keeps its pages and adds small ones for
     * changed pictures. It starts from what the real build has made. */
    const char *draft_of;

    /* Of the last build. */
    Watch watch;
    uint64_t page_texels;
} Project;

/* Brings OUT up to date, redoing only the stages whose inputs changed. If any was redone, the file
 * that a game opens first, such as sprites.dat, is replaced after the other files. */
bool project_build(Project *project, Diagnostics *diagnostics);

/* Whether a project's list asks for another engine's format, or its last build into `out` did. */
bool project_is_for_other_engine(const char *folder, const char *out);

void project_free(Project *project);

#endif
