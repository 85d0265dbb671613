/* From art to an atlas: the pages, and the files that describe them. */
#ifndef ACC_ART_ART_H
#define ACC_ART_ART_H

#include "acc/art/loose_files.h"
#include "acc/pack/formats/formats.h"
#include "acc/pack/options.h"
#include "base/memo.h"
#include "base/output.h"
#include "base/progress.h"

typedef struct Art {
    const char *textures_path, *sprites_path; /* either may be NULL */
    PackOptions options;                      /* these override the list's */
    bool has_listed_options;                  /* they hold those of art_listed_options already */
    bool has_script;    /* then acc's own files are written in any format, for it to run with */
    Progress *progress; /* or NULL */
    Memo *memo;         /* or NULL */
    bool is_draft;      /* see PackJob */
    Inputs *inputs;
    Diagnostics *diagnostics;
} Art;

/* The settings of a list's `pack` lines. Their texts are in the arena. Mistakes are passed over,
 * for the reading of the whole list to report. `overlay` may be NULL. */
PackOptions art_listed_options(const char *sprites_path, const Overlay *overlay, Arena *arena);

/* Packs what the lists ask for, and adds all files to the output. With acc's own format or a
 * script, the last of them is sprites.dat. */
bool art_build(const Art *art, Output *output, Summary *summary);

/* The first step of a build or a survey. False after an error; free the catalog either way. */
bool art_read_lists(const Art *art, struct Catalog *catalog);

/* Packs image files and folders in place of the lists, and adds all files to the output. */
bool art_pack(const Art *art, const LooseFiles *files, Output *output, Summary *summary);

/* Finds where each of the lists' sprite names is given, for messages. Set `art` alone. */
typedef struct NamePlaces {
    const Art *art;
    struct Catalog *catalog;
    Inputs inputs;
} NamePlaces;

/* `context` is a NamePlaces. The first call reads the lists, which a build may have skipped. */
Place name_places_find(void *context, const char *name);
void name_places_free(NamePlaces *places);

#endif
