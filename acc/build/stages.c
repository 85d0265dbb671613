/* Runs the stages of a build, or takes their results from the last one. */
#include "acc/build/stages.h"

#include "acc/build/header.h"
#include "acc/build/revision.h"
#include "acc/build/script_files.h"
#include "acc/pack/page_file.h"
#include "base/clock.h"
#include "base/path.h"
#include "runtime/format/sprites.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static uint64_t mix(uint64_t recipe, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, recipe) | 1;
}

static uint64_t mix_source(uint64_t recipe, const char *path) {
    const char *name = path ? path_name(path) : "";
    return mix(recipe, name, strlen(name));
}

/* Another acc may make other bytes of the same sources, whatever its version number. */
static uint64_t first_recipe(void) {
    return mix(0, ACC_REVISION, sizeof ACC_REVISION);
}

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

static bool is_fresh(Stage *stage, uint64_t recipe) {
    return stage->recipe == recipe && !inputs_changed(&stage->outputs) &&
           !inputs_changed(&stage->inputs);
}

static void keep_outputs(Build *build, const Stage *stage, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *name = path_under(build->out, stage->outputs.all.items[i].path);
        output_add(&build->output, name, NULL, 0);
        build->output.files.items[build->output.files.count - 1].digest =
            stage->outputs.all.items[i].digest;
    }
}

static void start_over(Build *build, Stage *stage, uint64_t recipe) {
    stage_free(stage);
    stage->recipe = recipe;
    build->redone = true;
}

/* The last file is written by every commit, so its bytes are needed even if the art is fresh. */
static bool read_last_file(const Build *build, const Stage *stage, OutputFile *last) {
    if (stage->outputs.all.count == 0)
        return false;
    const char *path = stage->outputs.all.items[stage->outputs.all.count - 1].path;
    last->bytes = acc_file_read(path, INT32_MAX, &last->size);
    if (last->bytes)
        last->name = text_format("%s", path_under(build->out, path));
    return last->bytes;
}

/* What acc has just made always opens, unless acc itself is at fault. */
static bool check_made(const Build *build, const char *name, acc_status status) {
    return status == ACC_OK ||
           report_file(build->diagnostics, name, "internal error: %s", acc_status_text(status));
}

/* Whether the build has acc's own files. A script needs them in any format. */
static bool is_for_runtime(const Build *build) {
    return atlas_format_of(&build->options) == native_format || build->sources.paths[OBJ_TXT];
}

/* Adds the art's files to the output, but for the last one. */
static bool run_art(Build *build, const Art *art, OutputFile *last, acc_sprites *sprites) {
    uint64_t options = pack_options_digest(&build->options) + is_for_runtime(build);
    uint64_t recipe = mix(first_recipe(), &options, sizeof options);
    recipe = mix_source(mix_source(recipe, art->textures_path), art->sprites_path);

    Stage *stage = &build->cache.stages[STAGE_ART];
    if (is_fresh(stage, recipe) && read_last_file(build, stage, last)) {
        if (!is_for_runtime(build) ||
            acc_sprites_open(sprites, last->bytes, last->size) == ACC_OK) {
            keep_outputs(build, stage, stage->outputs.all.count - 1);
            return true;
        }
        free(last->name);
        free(last->bytes);
        *last = (OutputFile){0};
    }
    start_over(build, stage, recipe);
    if (!art_build(art, &build->output, &build->cache.summary))
        return false;
    *last = build->output.files.items[--build->output.files.count];
    return !is_for_runtime(build) ||
           check_made(build, SPRITES_NAME, acc_sprites_open(sprites, last->bytes, last->size));
}

/* `sprites` is NULL if the lists had errors; the script's own are then still reported. */
static bool compile(Build *build, const Art *art, const acc_sprites *sprites,
                    acc_program *program) {
    NamePlaces places = {.art = art};
    ScriptRequest request = {.sprites = sprites,
                             .sprites_broken = !sprites,
                             .find_sprite = name_places_find,
                             .context = &places};
    Buffer bytes = {0};
    bool compiled = script_compile_file(build->sources.paths[OBJ_TXT],
                                        &build->cache.stages[STAGE_SCRIPT].inputs, &request,
                                        build->diagnostics, &bytes) &&
                    sprites;
    name_places_free(&places);
    output_add(&build->output, PROGRAM_NAME, bytes.items, bytes.count);
    return compiled && check_made(build, PROGRAM_NAME,
                                  acc_program_open(program, bytes.items, bytes.count, sprites));
}

/* assets.h belongs to this stage, as the sprites' key covers all that it takes from them. */
static bool run_script(Build *build, const Art *art, const acc_sprites *sprites) {
    const char *path = build->sources.paths[OBJ_TXT];
    uint32_t key = sprites ? acc_sprites_key(sprites) : 0;
    const char *prefix = build->options.texts[PACK_PREFIX] ? build->options.texts[PACK_PREFIX] : "";
    uint64_t recipe = mix_source(mix(first_recipe(), &key, sizeof key), path);
    recipe = mix(recipe, prefix, strlen(prefix));
    Stage *stage = &build->cache.stages[STAGE_SCRIPT];
    if (sprites && is_fresh(stage, recipe)) {
        keep_outputs(build, stage, stage->outputs.all.count);
        return true;
    }
    start_over(build, stage, recipe);
    acc_program program;
    if ((path && !compile(build, art, sprites, &program)) || !sprites)
        return false;
    Buffer text = {0};
    bool written = header_write(sprites, path ? &program : NULL, prefix, build->diagnostics, &text);
    output_add(&build->output, HEADER_NAME, text.items, text.count);
    return written;
}

/* The options that go before the list's. A preview of another engine's atlas has acc's own format,
 * and the pages that acc's own loader reads. Options that a build would refuse are left as they
 * are, so that the preview fails in the same way. */
static PackOptions overrides_for(const Build *build, const PackOptions *listed) {
    const Project *project = build->project;
    Diagnostics ignored = {0};
    bool can_be_built = atlas_format_check(listed, build->sources.paths[OBJ_TXT], NULL, &ignored);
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

static const char *cache_name(const Build *build) {
    return build->output.is_only_build ? NULL : build->options.texts[PACK_NAME];
}

bool build_make(Build *build, const Project *project, Diagnostics *diagnostics) {
    char *out =
        project->out ? text_format("%s", project->out) : path_join(project->folder, "build");
    *build = (Build){.project = project,
                     .diagnostics = diagnostics,
                     .out = out,
                     .output = {OUTPUT_BUILD, .folder = out}};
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
        build->cache = cache_read(project->folder, out, cache_name(build));
    build->cache.is_for_other_engine = atlas_format_of(&build->options) != native_format;
    distrust_stamps(build);

    Art art = {.textures_path = build->sources.paths[TEXTURES_TXT],
               .sprites_path = build->sources.paths[SPRITES_TXT],
               .options = build->options,
               .has_listed_options = true,
               .has_script = build->sources.paths[OBJ_TXT],
               .progress = project->progress,
               .inputs = &build->cache.stages[STAGE_ART].inputs,
               .diagnostics = diagnostics};
    /* The list is read again, and may have been saved since. What was settled above must hold. */
    art.options.values[PACK_FORMAT] = pack_setting(&build->options, PACK_FORMAT);
    OutputFile last = {0};
    acc_sprites sprites;
    bool fine = run_art(build, &art, &last, &sprites);
    build->first_script_file = build->output.files.count;
    if (is_for_runtime(build))
        fine = run_script(build, &art, fine ? &sprites : NULL);
    else
        stage_free(&build->cache.stages[STAGE_SCRIPT]);
    if (last.name)
        ARRAY_PUSH(&build->output.files, last);
    project_sources_warn(&build->sources, &build->cache.stages[STAGE_SCRIPT].inputs, art.inputs,
                         diagnostics);
    return fine;
}

const char *build_last_name(const Build *build) {
    return build->output.files.items[build->output.files.count - 1].name;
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
    cache_write(&build->cache, build->project->folder, build->out, cache_name(build));
    return true;
}

void build_tidy(const Build *build) {
    journal_sweep(build->out);
    if (build->restarted)
        cache_write(&build->cache, build->project->folder, build->out, cache_name(build));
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
    for (size_t i = 0; i < STAGE_COUNT; i++)
        stage_free(&build->cache.stages[i]);
    project_sources_free(&build->sources);
    arena_free(&build->option_texts);
    free(build->out);
}
