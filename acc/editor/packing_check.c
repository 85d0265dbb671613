/* The thread that packs art for its errors. */
#include "acc/editor/packing_check.h"

#include "acc/art/art.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct PackingCheck {
    ProjectSources sources;
    Buffer texts[SOURCE_NAME_COUNT]; /* with no items for a file that is read from the disk */
    Overlay overlay;
    Diagnostics diagnostics;
    atomic_int owners; /* the thread and its starter, until each lets go */
};

static const Buffer *find_list(const Overlay *overlay, const char *path) {
    const PackingCheck *check = overlay->context;
    for (size_t i = 0; i < SOURCE_NAME_COUNT; i++)
        if (check->texts[i].items && strcmp(check->sources.paths[i], path) == 0)
            return &check->texts[i];
    return NULL;
}

void packing_check_free(PackingCheck *check) {
    if (!check || atomic_fetch_sub(&check->owners, 1) > 1)
        return;
    for (size_t i = 0; i < SOURCE_NAME_COUNT; i++)
        free(check->texts[i].items);
    project_sources_free(&check->sources);
    diagnostics_free(&check->diagnostics);
    free(check);
}

/* It takes one core, and leaves the others to the editor and the player. */
static void pack_art(PackingCheck *check) {
    Inputs inputs = {.stamps_only = true};
    Output output = {0};
    Art art = {.textures_path = check->sources.paths[TEXTURES_TXT],
               .sprites_path = check->sources.paths[SPRITES_TXT],
               .options.values[PACK_JOBS] = 1,
               .has_script = check->sources.paths[OBJ_TXT],
               .inputs = &inputs,
               .diagnostics = &check->diagnostics};
    art_build(&art, &output, &(Summary){0});
    output_free(&output);
    inputs_free(&inputs);
}

static void *run_thread(void *check) {
    pack_art(check);
    packing_check_free(check);
    return NULL;
}

PackingCheck *packing_check_start(const ProjectSources *sources, const Overlay *overlay) {
    PackingCheck *check = memory_zeroed(1, sizeof *check);
    for (SourceName i = 0; i < SOURCE_NAME_COUNT; i++) {
        const char *path = sources->paths[i];
        const Buffer *text = path && i != OBJ_TXT ? overlay->find(overlay, path) : NULL;
        check->sources.paths[i] = path ? text_format("%s", path) : NULL;
        if (text)
            buffer_append(&check->texts[i], text->items, text->count);
    }
    check->overlay = (Overlay){find_list, check};
    check->diagnostics.overlay = &check->overlay;
    atomic_init(&check->owners, 2);
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_thread, check) == 0) {
        pthread_detach(thread);
    } else {
        pack_art(check);
        atomic_store(&check->owners, 1);
    }
    return check;
}

const Diagnostics *packing_check_result(PackingCheck *check) {
    return atomic_load(&check->owners) == 1 ? &check->diagnostics : NULL;
}
