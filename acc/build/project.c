/* Builds a project into a folder. */
#include "acc/build/project.h"

#include "acc/art/survey.h"
#include "acc/build/depfile.h"
#include "acc/build/stages.h"
#include "base/files.h"
#include "base/path.h"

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
    bool made = build_make(&build, project, BUILD_TO_COMMIT, diagnostics);
    inputs_free(&project->watch.inputs);
    build_add_inputs(&build, &project->watch.inputs);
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
    project->page_texels = build.cache.summary.page_texels;
    build_free(&build);
    return fine;
}

bool project_is_for_other_engine(const char *folder, const char *out) {
    ProjectSources sources = sources_in(folder);
    Arena arena = {0};
    PackOptions listed = art_listed_options(sources.paths[SPRITES_TXT], NULL, &arena);
    Cache cache = cache_read(folder, out, NULL);
    bool is_foreign = atlas_format_of(&listed) != native_format || cache.is_for_other_engine;
    cache_free(&cache);
    arena_free(&arena);
    project_sources_free(&sources);
    return is_foreign;
}

void project_free(Project *project) {
    watch_free(&project->watch);
}
