/* What the last build read and wrote, kept in a hidden file in its output folder. */
#ifndef ACC_BUILD_CACHE_H
#define ACC_BUILD_CACHE_H

#include "base/inputs.h"
#include "base/progress.h"

typedef enum StageName { STAGE_ART, STAGE_SCRIPT, STAGE_COUNT } StageName;

typedef struct Stage {
    uint64_t recipe; /* a digest of what shaped the result, other than files; 0 if there is none */
    Inputs inputs, outputs;
    Buffer warnings; /* see warnings.h */
} Stage;

typedef struct Cache {
    Stage stages[STAGE_COUNT];
    Buffer notes;      /* of the art stage's memo */
    uint64_t revision; /* of the acc that noted them */
    Summary summary;
    int64_t boot_time; /* when the machine that wrote it had started, on the clock of the stamps */
    bool is_for_other_engine;
} Cache;

/* A cache that is missing or damaged reads as empty, and one that cannot be written is skipped:
 * either only costs time. It holds paths relative to the two folders, however they are named.
 * Builds that share a folder tell their caches apart by `name`, which may be NULL. */
Cache cache_read(const char *folder, const char *out, const char *name);
void cache_write(const Cache *cache, const char *folder, const char *out, const char *name);

void cache_remove(const char *out, const char *name);
void cache_free(Cache *cache);

void stage_free(Stage *stage);

#endif
