/* What a build would say of one project, kept up to date as it is edited. It runs the build's own
 * readers and compiler on the editor's text, and writes nothing. */
#ifndef ACC_EDITOR_ANALYSIS_H
#define ACC_EDITOR_ANALYSIS_H

#include "acc/art/survey.h"
#include "acc/build/watch.h"
#include "acc/editor/index.h"
#include "acc/editor/packing_check.h"

/* Like a build, it has two stages. Set `is_stale` to have one done again. */
typedef struct AnalysisStage {
    bool is_stale;
    Diagnostics diagnostics;
    Watch watch;
} AnalysisStage;

typedef struct Analysis {
    char *folder;      /* the project's; NULL for a script that lies in none */
    char *lone_script; /* one that stands in for obj.txt; or NULL */
    const Overlay *overlay;
    ProjectSources sources;
    AnalysisStage art, script;

    bool has_sources; /* a build would get past finding them */
    Memo *memo;
    Survey *survey; /* NULL if there is no folder, or its sources were not found */
    Buffer table;   /* sprites.dat; empty if the lists have errors */
    acc_sprites sprites;
    PackingCheck *packing; /* the latest; or NULL */
    bool is_packing_current, is_packing_known;

    Buffer program; /* obj.oc, not optimised; empty after an error */
    bool is_header_known;
    ARRAY(char *) script_files; /* the identities of those that the compiler read */
    Index *index;               /* NULL until it is asked for */
} Analysis;

/* It copies the paths. The overlay must outlast it. */
Analysis *analysis_new(const char *folder, const char *lone_script, const Overlay *overlay);
void analysis_free(Analysis *analysis);

/* Does the stale stages again. True if the script now has other files than it had. */
bool analysis_update(Analysis *analysis);

/* Marks the stages whose files have changed on the disk as stale. True if there are any. */
bool analysis_look_at_disk(Analysis *analysis);

/* The checks that are too slow for each keystroke. Of assets.h, and of the packing, which it starts
 * or collects. Each is true if there may be new diagnostics. */
bool analysis_check_header(Analysis *analysis);
bool analysis_check_packing(Analysis *analysis);

/* The rest are for an analysis that is up to date. */

bool analysis_reads_script(const Analysis *analysis, const char *identity);
const Diagnostics *analysis_art_diagnostics(Analysis *analysis);
const Index *analysis_index(Analysis *analysis);

#endif
