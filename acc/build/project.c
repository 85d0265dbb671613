/* Builds a project into a folder, or into memory. */
#include "acc/build/project.h"

#include "acc/art/survey.h"
#include "acc/build/depfile.h"
#include "acc/build/stages.h"
#include "acc/pack/table.h"
#include "base/files.h"
#include "base/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Looks for the sources and keeps quiet about any trouble. */
static ProjectSources sources_in(const char *folder) {
    ProjectSources sources;
    Diagnostics ignored = {0};
    project_sources_find(&sources, folder, &ignored);
    diagnostics_free(&ignored);
    return sources;
}

bool project_read_sprites(const char *list_path, Inputs *inputs, Diagnostics *diagnostics,
                          Buffer *bytes) {
    char *folder = path_folder(list_path);
    ProjectSources sources = sources_in(folder);
    Art art = {.textures_path = sources.paths[TEXTURES_TXT],
               .sprites_path = list_path,
               .inputs = inputs,
               .diagnostics = diagnostics};
    Survey *survey = survey_open(&art);
    bool fine = survey_sprites(survey, bytes);
    survey_free(survey);
    project_sources_free(&sources);
    free(folder);
    return fine;
}

static void add_stage_inputs(Inputs *inputs, const Build *build) {
    inputs_add_all(inputs, &build->cache.stages[STAGE_SCRIPT].inputs);
    inputs_add_all(inputs, &build->cache.stages[STAGE_ART].inputs);
}

static bool write_depfile(const Build *build, const Inputs *inputs) {
    char *target = path_join(build->out, build_last_name(build));
    bool written = depfile_write(build->project->depfile, target, inputs, build->diagnostics);
    free(target);
    return written;
}

/* When make runs in the project's folder, all that it makes changes that folder. To answer with a
 * new sprites.dat would have it make those things again, and so on for ever. */
static bool only_working_folder_is_newer(const Build *build, const Input *folder) {
    acc_stamp working, built;
    char *target = path_join(build->out, build_last_name(build));
    bool only = acc_file_stamp(".", &working) && acc_same_file(&working, &folder->stamp) &&
                acc_file_stamp(target, &built) && working.modified > built.modified;
    free(target);
    const Inputs *inputs = &build->project->watch.inputs;
    for (size_t i = 0; only && i < inputs->all.count; i++)
        only = inputs->all.items[i].stamp.modified <= built.modified ||
               acc_same_file(&inputs->all.items[i].stamp, &working);
    return only;
}

bool project_build(Project *project, Diagnostics *diagnostics) {
    Input folder = inputs_look(&project->watch.inputs, project->folder);
    Build build;
    bool made = build_make(&build, project, diagnostics);
    inputs_free(&project->watch.inputs);
    add_stage_inputs(&project->watch.inputs, &build);
    project->watch.script_count = build.cache.stages[STAGE_SCRIPT].inputs.all.count;

    /* Only the folder can show that an absent source has appeared. It also changes with every
     * other file that is made in it, so make does not hear of it once all the sources are there. */
    bool lacks_source = !project_sources_all(&build.sources);
    folder.has_dangling_link &= !made; /* one with a source's name would have been an error */
    if (lacks_source)
        inputs_add(&project->watch.inputs, folder);
    bool fine = made && (!project->depfile || write_depfile(&build, &project->watch.inputs));
    if (!lacks_source)
        inputs_add(&project->watch.inputs, folder);

    /* make and ninja expect their target to end up newer than all else. */
    if (fine &&
        (build.redone || (project->depfile && !only_working_folder_is_newer(&build, &folder))))
        fine = build_commit(&build, &project->watch.inputs);
    else if (fine)
        build_tidy(&build);
    watch_restart(&project->watch, made, build.output.was_busy);
    build.cache.summary.bytes = build_size(&build);
    if (project->progress && fine)
        progress_finish(project->progress, build.out, &build.cache.summary);
    else if (project->progress)
        progress_clear(project->progress);
    build_free(&build);
    return fine;
}

bool project_is_for_other_engine(const char *folder, const char *out) {
    ProjectSources sources = sources_in(folder);
    Arena arena = {0};
    PackOptions listed = art_listed_options(sources.paths[SPRITES_TXT], NULL, &arena);
    Cache cache = cache_read(folder, out, NULL);
    bool is_foreign = atlas_format_of(&listed) != native_format || cache.is_for_other_engine;
    for (size_t i = 0; i < STAGE_COUNT; i++)
        stage_free(&cache.stages[i]);
    arena_free(&arena);
    project_sources_free(&sources);
    return is_foreign;
}

void project_free(Project *project) {
    watch_free(&project->watch);
}

static acc_assets *checked(acc_assets *assets, const acc_error *error, Diagnostics *diagnostics) {
    if (!assets)
        report(diagnostics, NO_PLACE, "%s", error->text);
    return assets;
}

static acc_assets *load_output(Build *build) {
    size_t count = build->output.files.count;
    acc_file *files = memory_zeroed(count, sizeof *files);
    bool fine = true;
    for (size_t i = 0; fine && i < count; i++) {
        OutputFile *file = &build->output.files.items[i];
        char *path = path_join(build->out, file->name);
        if (!file->bytes && !(file->bytes = acc_file_read(path, SIZE_MAX, &file->size)))
            fine = report_file(build->diagnostics, path, "%s", strerror(errno));
        files[i] = (acc_file){file->name, file->bytes, file->size};
        free(path);
    }
    acc_error error;
    acc_assets *assets =
        fine ? checked(acc_assets_load_memory(files, count, &error), &error, build->diagnostics)
             : NULL;
    free(files);
    return assets;
}

static void note_built(Inputs *inputs, const char *folder, const char *name) {
    char *path = path_join(folder, name);
    inputs_note(inputs, path);
    free(path);
}

static acc_assets *open_built(const char *folder, Inputs *inputs, Diagnostics *diagnostics) {
    acc_error error;
    acc_assets *assets = checked(acc_assets_load(folder, &error), &error, diagnostics);
    static const char *const names[] = {PROGRAM_NAME, SPRITES_NAME, TEXTURES_NAME};
    for (size_t i = 0; assets && inputs && i < COUNT_OF(names); i++)
        note_built(inputs, folder, names[i]);
    for (uint32_t i = 0; assets && inputs && i < acc_texture_count(acc_assets_sprites(assets)); i++)
        note_built(inputs, folder, acc_assets_texture_path(assets, i));
    return assets;
}

acc_assets *project_open(const char *source, Inputs *inputs, Diagnostics *diagnostics) {
    FolderLock *lock = folder_lock(source); /* so that a build that is under way ends first */
    bool is_built = folder_kind(source) == FOLDER_BUILT;
    acc_assets *assets = is_built ? open_built(source, inputs, diagnostics) : NULL;
    folder_unlock(lock);
    if (is_built)
        return assets;

    Project project = {.folder = source, .is_preview = true};
    Build build;
    if (build_make(&build, &project, diagnostics))
        assets = load_output(&build);
    if (inputs)
        add_stage_inputs(inputs, &build);
    build_free(&build);
    return assets;
}
