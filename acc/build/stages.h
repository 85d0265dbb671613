/* A build in memory: its two stages, each redone only if what it depends on has changed. */
#ifndef ACC_BUILD_STAGES_H
#define ACC_BUILD_STAGES_H

#include "acc/art/art.h"
#include "acc/build/cache.h"
#include "acc/build/project.h"
#include "acc/build/sources.h"

typedef enum BuildPurpose {
    BUILD_TO_COMMIT,
    BUILD_TO_LOAD, /* nothing is written */
    BUILD_TO_RUN,  /* nor is anything packed: the output need only have obj.oc and sprites.dat */
} BuildPurpose;

typedef struct Build {
    const Project *project;
    BuildPurpose purpose;
    Diagnostics *diagnostics;
    char *out;
    ProjectSources sources;
    PackOptions options; /* those of the project, and then those of its list */
    Arena option_texts;
    Cache cache;    /* as read, and then with the inputs of each stage that was redone */
    bool redone;    /* whether any was */
    bool restarted; /* whether the machine has been off since the cache was written */

    /* The whole set, with no bytes for the files of a stage that was not redone. */
    Output output;
    size_t first_script_file; /* the art stage's files come before this, except the last one */
} Build;

/* Locks OUT, if it exists, until the build is freed. False after an error; free it either way. */
bool build_make(Build *build, const Project *project, BuildPurpose purpose,
                Diagnostics *diagnostics);

/* The part of build_make that fills the output, once the options and the cache are there. */
bool stages_run(Build *build);

/* What tells its cache from those of other builds in OUT, or NULL. */
const char *build_cache_name(const Build *build);

/* Of a build that was made: the file that a game opens first. */
const char *build_last_name(const Build *build);

/* Adds what the script was made from, and then what the art was. */
void build_add_inputs(const Build *build, Inputs *inputs);

/* Commits the output, and records it in the cache. */
bool build_commit(Build *build, const Inputs *inputs);

/* Takes the place of a commit when no stage was redone. It changes only hidden files. */
void build_tidy(const Build *build);

/* The bytes of all the files in OUT. */
uint64_t build_size(const Build *build);
void build_free(Build *build);

#endif
