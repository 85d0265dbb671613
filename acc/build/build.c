/* A build around its stages: it settles the options, reads the cache, and commits the result. */
#include "acc/build/stages.h"
#include "acc/pack/page_file.h"
#include "base/clock.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

/* A power cut can zero a file and leave its stamp as it was. Flushing every output to disk would
 * slow each build, so instead the outputs are read whole by the first build after the machine has
 * started. Other builds look only at their ends, which shows a drive that was pulled out. */
static void distrust_stamps(Build *build) {
    int64_t boot_time = file_clock() - clock_now();
    build->restarted = build->cache.boot_time < boot_time - CLOCK_SECOND ||
                       build->cache.boot_time > boot_time + CLOCK_SECOND;
    build->cache.boot_time = boot_time;
    for (size_t stage = 0; stage < STAGE_COUNT; stage++) {
        const Inputs *outputs = &build->cache.stages[stage].outputs;
        for (size_t i = 0; i < outputs->all.count; i++) {
            Input *output = &outputs->all.items[i];
            output->recent = build->restarted || file_seems_zeroed(output->path);
        }
    }
}

/* The options that go before the list's. A preview of another engine's atlas has acc's own format,
 * and the pages that acc's own loader reads. Options that a build would refuse are left as they
 * are, so that the preview fails in the same way. */
static PackOptions overrides_for(const Build *build, const PackOptions *listed) {
    const Project *project = build->project;
    Diagnostics ignored = {0};
    bool can_be_built = atlas_format_check(listed, build->sources.paths[OBJ_TXT], &ignored);
    diagnostics_free(&ignored);
    PackOptions overrides = project->options;
    if (project->is_preview && can_be_built && atlas_format_of(listed) != native_format) {
        pack_options_set(&overrides, PACK_FORMAT, native_format->name, NULL);
        if (!page_file_kind(listed)->is_png)
            pack_options_set(&overrides, PACK_TEXTURE, page_file_kinds[0].name, NULL);
    }
    return overrides;
}

/* Whether OUT is the build folder within the project's, however it is spelt. */
static bool builds_in_own_folder(const Build *build) {
    char *own = path_join(build->project->folder, "build");
    acc_stamp own_stamp, stamp;
    bool is_own = strcmp(own, build->out) == 0 ||
                  (acc_file_stamp(own, &own_stamp) && acc_file_stamp(build->out, &stamp) &&
                   acc_same_file(&own_stamp, &stamp));
    free(own);
    return is_own;
}

const char *build_cache_name(const Build *build) {
    return build->output.is_only_build ? NULL : build->options.texts[PACK_NAME];
}

bool build_make(Build *build, const Project *project, BuildPurpose purpose,
                Diagnostics *diagnostics) {
    char *out =
        project->out ? text_format("%s", project->out) : path_join(project->folder, "build");
    *build =
        (Build){.project = project,
                .purpose = purpose,
                .diagnostics = diagnostics,
                .out = out,
                .output = {OUTPUT_BUILD, .folder = out, .may_spill = purpose == BUILD_TO_COMMIT}};
    output_lock(&build->output);
    if (!project_sources_find(&build->sources, project->folder, diagnostics))
        return false;
    PackOptions listed =
        art_listed_options(build->sources.paths[SPRITES_TXT], NULL, &build->option_texts);
    PackOptions overrides = overrides_for(build, &listed);
    build->options = pack_options_merge(&overrides, &listed);
    build->output.name = pack_atlas_name(&build->options);
    build->output.is_only_build = project->is_preview || builds_in_own_folder(build);
    if (build->output.lock)
        build->cache = cache_read(project->folder, out, build_cache_name(build));
    build->cache.is_for_other_engine = atlas_format_of(&build->options) != native_format;
    distrust_stamps(build);

    bool fine = stages_run(build);
    project_sources_warn(&build->sources, &build->cache.stages[STAGE_SCRIPT].inputs,
                         &build->cache.stages[STAGE_ART].inputs, diagnostics);
    return fine;
}

const char *build_last_name(const Build *build) {
    return build->output.files.items[build->output.files.count - 1].name;
}

void build_add_inputs(const Build *build, Inputs *inputs) {
    inputs_add_all(inputs, &build->cache.stages[STAGE_SCRIPT].inputs);
    inputs_add_all(inputs, &build->cache.stages[STAGE_ART].inputs);
}

bool build_commit(Build *build, const Inputs *inputs) {
    if (!output_commit(&build->output, inputs, build->diagnostics))
        return false;
    Stage *stages = build->cache.stages;
    for (size_t i = 0; i < STAGE_COUNT; i++)
        inputs_free(&stages[i].outputs);
    for (size_t i = 0, count = build->output.files.count; i < count; i++) {
        bool is_script = i >= build->first_script_file && i + 1 < count;
        char *path = path_join(build->out, build->output.files.items[i].name);
        Input written = {.path = path, .digest = build->output.files.items[i].digest};
        acc_file_stamp(path, &written.stamp);
        inputs_add(&stages[is_script ? STAGE_SCRIPT : STAGE_ART].outputs, written);
        free(path);
    }
    cache_write(&build->cache, build->project->folder, build->out, build_cache_name(build));
    return true;
}

void build_tidy(const Build *build) {
    journal_sweep(build->out);
    if (build->restarted)
        cache_write(&build->cache, build->project->folder, build->out, build_cache_name(build));
}

uint64_t build_size(const Build *build) {
    uint64_t size = 0;
    for (const Stage *stage = build->cache.stages; stage < build->cache.stages + STAGE_COUNT;
         stage++)
        for (size_t i = 0; i < stage->outputs.all.count; i++)
            size += stage->outputs.all.items[i].stamp.size;
    return size;
}

void build_free(Build *build) {
    output_free(&build->output);
    cache_free(&build->cache);
    project_sources_free(&build->sources);
    arena_free(&build->option_texts);
    free(build->out);
}
