/* Runs the stages of a build, or takes their results from the last one. */
#include "acc/build/stages.h"

#include "acc/art/survey.h"
#include "acc/build/header.h"
#include "acc/build/revision.h"
#include "acc/build/script_files.h"
#include "acc/build/warnings.h"
#include "base/path.h"
#include "runtime/format/sprites.h"

#include <stdlib.h>
#include <string.h>

static uint64_t with_source(uint64_t recipe, const char *path) {
    return key_with_text(recipe, path ? path_name(path) : "");
}

/* Another acc may make other bytes of the same sources, whatever its version number. */
static uint64_t first_recipe(void) {
    return key_with_text(EMPTY_KEY, ACC_REVISION);
}

static bool has_outputs(Stage *stage, uint64_t recipe) {
    return stage->recipe == recipe && !inputs_changed(&stage->outputs);
}

/* Takes the place of running a stage: its first `count` files stay, and so do its warnings. */
static void keep_results(Build *build, const Stage *stage, size_t count) {
    warnings_repeat(&stage->warnings, build->project->folder, build->diagnostics);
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
    stage->inputs.root = build->project->folder;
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

/* Takes the notes and the art's files out of the cache. A first draft uses the real build's. */
static Memo *open_memo(Build *build) {
    const Project *project = build->project;
    bool borrows = project->draft_of && build->cache.revision != first_recipe();
    Cache other = borrows ? cache_read(project->folder, project->draft_of, NULL) : (Cache){0};
    Cache *cache = borrows ? &other : &build->cache;
    if (cache->revision != first_recipe())
        cache->notes.count = 0;
    Memo *memo = memo_new(&cache->notes, &cache->stages[STAGE_ART].outputs);
    cache_free(&other);
    return memo;
}

/* Gives the art's sprites.dat alone, without the pixels. */
static bool survey_art(Build *build, const Art *art) {
    Survey *survey = survey_open(art);
    PackOptions options = catalog_options(survey_catalog(survey));
    Buffer bytes = {0};
    bool fine = survey_sprites(survey, &bytes) &&
                atlas_format_check(&options, art->has_script, build->diagnostics);
    output_add(&build->output, SPRITES_NAME, bytes.items, bytes.count);
    survey_free(survey);
    return fine;
}

/* Takes over `rechecked`, which may be NULL. */
static bool redo_art(Build *build, Art art, uint64_t recipe, Rechecked *rechecked) {
    Stage *stage = &build->cache.stages[STAGE_ART];
    art.memo = open_memo(build);
    start_over(build, stage, recipe);
    stage->inputs.rechecked = rechecked;
    ReportMark mark = report_mark(build->diagnostics);
    bool fine = build->purpose == BUILD_TO_RUN
                    ? survey_art(build, &art)
                    : art_build(&art, &build->output, &build->cache.summary);
    stage->warnings = warnings_record(build->diagnostics, mark, build->project->folder);
    stage->inputs.rechecked = NULL;
    rechecked_free(rechecked);
    free(build->cache.notes.items);
    build->cache.notes = memo_take_notes(art.memo);
    build->cache.revision = first_recipe();
    /* A file that was saved during the build explains a wrong note. Otherwise the next build would
     * meet it again. */
    if (memo_is_refuted(art.memo) && build->purpose == BUILD_TO_COMMIT &&
        !inputs_changed(&stage->inputs))
        cache_remove(build->out, build_cache_name(build));
    memo_free(art.memo);
    return fine;
}

/* Adds the art's files to the output, but for the last one. */
static bool run_art(Build *build, const Art *art, OutputFile *last, acc_sprites *sprites) {
    uint64_t options = pack_options_digest(&build->options) + is_for_runtime(build);
    uint64_t recipe = key_with_number(first_recipe(), options);
    recipe = key_with_number(recipe, art->is_draft);
    recipe = with_source(with_source(recipe, art->textures_path), art->sprites_path);

    Stage *stage = &build->cache.stages[STAGE_ART];
    Rechecked *changed = inputs_recheck(&stage->inputs, pack_setting(&art->options, PACK_JOBS));
    if (!changed && has_outputs(stage, recipe) && read_last_file(build, stage, last)) {
        if (!is_for_runtime(build) ||
            acc_sprites_open(sprites, last->bytes, last->size) == ACC_OK) {
            keep_results(build, stage, stage->outputs.all.count - 1);
            return true;
        }
        free(last->name);
        free(last->bytes);
        *last = (OutputFile){0};
    }
    if (!redo_art(build, *art, recipe, changed))
        return false;
    *last = build->output.files.items[--build->output.files.count];
    return !is_for_runtime(build) ||
           check_made(build, SPRITES_NAME, acc_sprites_open(sprites, last->bytes, last->size));
}

/* `sprites` is NULL if the lists had errors; the script's own are then still reported. */
static bool compile(Build *build, const Art *art, const acc_sprites *sprites, acc_program *program,
                    ScriptConstants *constants) {
    NamePlaces places = {.art = art};
    ScriptRequest request = {.sprites = sprites,
                             .sprites_broken = !sprites,
                             .constants = constants,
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
    uint64_t recipe = with_source(key_with_number(first_recipe(), key), path);
    recipe = key_with_text(recipe, prefix);
    Stage *stage = &build->cache.stages[STAGE_SCRIPT];
    if (sprites && has_outputs(stage, recipe) && !inputs_changed(&stage->inputs)) {
        keep_results(build, stage, stage->outputs.all.count);
        return true;
    }
    start_over(build, stage, recipe);
    ReportMark mark = report_mark(build->diagnostics);
    acc_program program;
    ScriptConstants constants = {0};
    bool fine = (!path || compile(build, art, sprites, &program, &constants)) && sprites;
    if (fine) {
        Buffer text = {0};
        fine = header_write(sprites, path ? &program : NULL, &constants, prefix, build->diagnostics,
                            &text);
        output_add(&build->output, HEADER_NAME, text.items, text.count);
    }
    stage->warnings = warnings_record(build->diagnostics, mark, build->project->folder);
    script_constants_free(&constants);
    return fine;
}

bool stages_run(Build *build) {
    const Project *project = build->project;
    Art art = {.textures_path = build->sources.paths[TEXTURES_TXT],
               .sprites_path = build->sources.paths[SPRITES_TXT],
               .options = build->options,
               .has_listed_options = true,
               .has_script = build->sources.paths[OBJ_TXT],
               .progress = project->progress,
               .is_draft = project->draft_of,
               .inputs = &build->cache.stages[STAGE_ART].inputs,
               .diagnostics = build->diagnostics};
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
    return fine;
}
