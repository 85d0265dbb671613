/* Loads a built folder, or a project that is built in memory. */
#include "acc/build/project.h"
#include "acc/build/stages.h"
#include "acc/pack/table.h"
#include "base/files.h"
#include "base/path.h"
#include "runtime/assets/assets.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static acc_assets *checked(acc_assets *assets, const acc_error *error, Diagnostics *diagnostics) {
    if (!assets)
        report(diagnostics, NO_PLACE, "%s", error->text);
    return assets;
}

static bool is_needed(const Build *build, const char *name) {
    return build->purpose != BUILD_TO_RUN || strcmp(name, PROGRAM_NAME) == 0 ||
           strcmp(name, SPRITES_NAME) == 0;
}

/* The files of a stage that was not redone are in the build folder. */
static bool read_if_kept(const Build *build, OutputFile *file) {
    char *path = path_join(build->out, file->name);
    bool read = file->bytes || (file->bytes = acc_file_read(path, SIZE_MAX, &file->size)) ||
                report_file(build->diagnostics, path, "%s", strerror(errno));
    free(path);
    return read;
}

static acc_assets *load_output(Build *build) {
    ARRAY(acc_file) files = {0};
    bool fine = true;
    for (size_t i = 0; fine && i < build->output.files.count; i++) {
        OutputFile *file = &build->output.files.items[i];
        if (is_needed(build, file->name) && (fine = read_if_kept(build, file)))
            ARRAY_PUSH(&files, (acc_file){file->name, file->bytes, file->size});
    }
    acc_error error;
    acc_assets *assets = NULL;
    if (fine && build->purpose == BUILD_TO_RUN)
        assets = acc_assets_load_tables_from_memory(files.items, files.count, &error);
    else if (fine)
        assets = acc_assets_load_memory(files.items, files.count, &error);
    free(files.items);
    return fine ? checked(assets, &error, build->diagnostics) : NULL;
}

static void note_built(Inputs *inputs, const char *folder, const char *name) {
    char *path = path_join(folder, name);
    inputs_note(inputs, path);
    free(path);
}

static acc_assets *open_built(const char *folder, BuildPurpose purpose, Inputs *inputs,
                              Diagnostics *diagnostics) {
    acc_error error;
    acc_assets *assets = checked(
        (purpose == BUILD_TO_RUN ? acc_assets_load_tables : acc_assets_load)(folder, &error),
        &error, diagnostics);
    static const char *const names[] = {PROGRAM_NAME, SPRITES_NAME, TEXTURES_NAME};
    for (size_t i = 0; assets && inputs && i < COUNT_OF(names); i++)
        note_built(inputs, folder, names[i]);
    for (uint32_t i = 0; assets && inputs && i < acc_texture_count(acc_assets_sprites(assets)); i++)
        note_built(inputs, folder, acc_assets_texture_path(assets, i));
    return assets;
}

static acc_assets *open_for(const char *source, BuildPurpose purpose, Inputs *inputs,
                            Diagnostics *diagnostics) {
    FolderLock *lock = folder_lock(source); /* so that a build that is under way ends first */
    bool is_built = folder_kind(source) == FOLDER_BUILT;
    acc_assets *assets = is_built ? open_built(source, purpose, inputs, diagnostics) : NULL;
    folder_unlock(lock);
    if (is_built)
        return assets;

    Project project = {.folder = source, .is_preview = true};
    Build build;
    if (build_make(&build, &project, purpose, diagnostics))
        assets = load_output(&build);
    if (inputs)
        build_add_inputs(&build, inputs);
    build_free(&build);
    return assets;
}

acc_assets *project_open(const char *source, Inputs *inputs, Diagnostics *diagnostics) {
    return open_for(source, BUILD_TO_LOAD, inputs, diagnostics);
}

acc_assets *project_open_tables(const char *source, Diagnostics *diagnostics) {
    return open_for(source, BUILD_TO_RUN, NULL, diagnostics);
}
