/* Surveys a project's art and compiles its script, in the order and the way that a build does. */
#include "acc/editor/analysis.h"

#include "acc/build/header.h"
#include "acc/build/script_files.h"
#include "base/path.h"

#include <stdlib.h>

static char *copy_text(const char *text) {
    return text ? text_format("%s", text) : NULL;
}

Analysis *analysis_new(const char *folder, const char *lone_script, const Overlay *overlay) {
    Analysis *analysis = memory_zeroed(1, sizeof *analysis);
    analysis->folder = copy_text(folder);
    analysis->lone_script = copy_text(lone_script);
    analysis->overlay = overlay;
    analysis->art.is_stale = true;
    return analysis;
}

static void begin_stage(Analysis *analysis, AnalysisStage *stage) {
    diagnostics_free(&stage->diagnostics);
    inputs_free(&stage->watch.inputs);
    watch_restart(&stage->watch, true, false);
    stage->diagnostics.overlay = analysis->overlay;
    stage->is_stale = false;
}

/* A source that the editor has not saved yet counts as there. */
static bool find_sources(Analysis *analysis) {
    ProjectSources *sources = &analysis->sources;
    Diagnostics *diagnostics = &analysis->art.diagnostics;
    inputs_note(&analysis->art.watch.inputs, analysis->folder);
    bool found = project_sources_find(sources, analysis->folder, diagnostics);
    for (SourceName name = 0; name < SOURCE_NAME_COUNT; name++) {
        char *path = path_join(analysis->folder, source_names[name]);
        if (sources->paths[name] || !analysis->overlay->find(analysis->overlay, path)) {
            free(path);
            continue;
        }
        sources->paths[name] = path;
        diagnostics_free(diagnostics);
        diagnostics->overlay = analysis->overlay;
        found = true;
    }
    return found;
}

/* The memo spares it reading the size of each image again. */
static void survey_art(Analysis *analysis) {
    Buffer notes = analysis->memo ? memo_take_notes(analysis->memo) : (Buffer){0};
    memo_free(analysis->memo);
    analysis->memo = memo_new(&notes, &(Inputs){0});
    Art art = {.textures_path = analysis->sources.paths[TEXTURES_TXT],
               .sprites_path = analysis->sources.paths[SPRITES_TXT],
               .has_script = analysis->sources.paths[OBJ_TXT],
               .memo = analysis->memo,
               .inputs = &analysis->art.watch.inputs,
               .diagnostics = &analysis->art.diagnostics};
    analysis->survey = survey_open(&art);
    Buffer *table = &analysis->table;
    if (!survey_sprites(analysis->survey, table) ||
        acc_sprites_open(&analysis->sprites, table->items, table->count) != ACC_OK)
        table->count = 0;
}

static void forget_art(Analysis *analysis) {
    survey_free(analysis->survey);
    project_sources_free(&analysis->sources);
    free(analysis->table.items);
    analysis->survey = NULL;
    analysis->sources = (ProjectSources){0};
    analysis->table = (Buffer){0};
    analysis->is_packing_current = analysis->is_packing_known = false;
}

static void update_art(Analysis *analysis) {
    forget_art(analysis);
    begin_stage(analysis, &analysis->art);
    analysis->has_sources = !analysis->folder || find_sources(analysis);
    if (analysis->folder && analysis->has_sources)
        survey_art(analysis);
    if (analysis->lone_script) {
        free(analysis->sources.paths[OBJ_TXT]);
        analysis->sources.paths[OBJ_TXT] = copy_text(analysis->lone_script);
    }
}

/* True if they differ from those that it had. */
static bool note_script_files(Analysis *analysis, const Sources *sources) {
    size_t had = analysis->script_files.count, count = 0;
    bool differs = false;
    for (; count < sources->count; count++) {
        char *identity = path_identity(sources->items[count]->path);
        if (count == analysis->script_files.count)
            ARRAY_PUSH(&analysis->script_files, NULL);
        char **known = &analysis->script_files.items[count];
        differs |= !*known || strcmp(*known, identity) != 0;
        free(*known);
        *known = identity;
    }
    while (analysis->script_files.count > count)
        free(analysis->script_files.items[--analysis->script_files.count]);
    return differs || count != had;
}

static void update_script(Analysis *analysis) {
    AnalysisStage *stage = &analysis->script;
    begin_stage(analysis, stage);
    free(analysis->program.items);
    analysis->program = (Buffer){0};
    analysis->is_header_known = false;
    if (!analysis->has_sources)
        return;
    const ProjectSources *sources = &analysis->sources;
    NamePlaces places = {.art = &(Art){.textures_path = sources->paths[TEXTURES_TXT],
                                       .sprites_path = sources->paths[SPRITES_TXT],
                                       .diagnostics = &stage->diagnostics}};
    ScriptRequest request = {.sprites = analysis->table.count ? &analysis->sprites : NULL,
                             .sprites_broken = analysis->survey && !analysis->table.count,
                             .skips_optimizer = true,
                             .find_sprite = name_places_find,
                             .context = &places};
    if (sources->paths[OBJ_TXT])
        script_compile_file(sources->paths[OBJ_TXT], &stage->watch.inputs, &request,
                            &stage->diagnostics, &analysis->program);
    name_places_free(&places);
    stage->watch.script_count = stage->watch.inputs.all.count;
    if (!analysis->lone_script)
        project_sources_warn(sources, &stage->watch.inputs, &analysis->art.watch.inputs,
                             &stage->diagnostics);
}

bool analysis_update(Analysis *analysis) {
    if (!analysis->art.is_stale && !analysis->script.is_stale)
        return false;
    index_free(analysis->index);
    analysis->index = NULL;
    if (analysis->art.is_stale)
        update_art(analysis);
    update_script(analysis);
    return note_script_files(analysis, &analysis->script.diagnostics.sources);
}

bool analysis_look_at_disk(Analysis *analysis) {
    analysis->art.is_stale |= watch_wait(&analysis->art.watch, 0);
    analysis->script.is_stale |= watch_wait(&analysis->script.watch, 0);
    return analysis->art.is_stale || analysis->script.is_stale;
}

/* An atlas for another engine has none, unless there is a script too. */
static bool has_header(const Analysis *analysis) {
    if (!analysis->table.count)
        return false;
    PackOptions options = catalog_options(survey_catalog(analysis->survey));
    return analysis->sources.paths[OBJ_TXT] || atlas_format_of(&options) == native_format;
}

bool analysis_check_header(Analysis *analysis) {
    const Buffer *bytes = &analysis->program;
    bool has_script = analysis->sources.paths[OBJ_TXT], is_due = !analysis->is_header_known;
    analysis->is_header_known = true;
    acc_program program;
    if (!is_due || !has_header(analysis) ||
        (has_script && (!bytes->count || acc_program_open(&program, bytes->items, bytes->count,
                                                          &analysis->sprites) != ACC_OK)))
        return false;
    Buffer header = {0};
    bool fails = !header_write(&analysis->sprites, has_script ? &program : NULL, NULL, "",
                               &analysis->script.diagnostics, &header);
    free(header.items);
    return fails;
}

bool analysis_check_packing(Analysis *analysis) {
    if (analysis->is_packing_known || analysis->lone_script || !analysis->table.count ||
        (analysis->packing && !packing_check_result(analysis->packing)))
        return false;
    if (analysis->is_packing_current)
        return analysis->is_packing_known = true;
    packing_check_free(analysis->packing);
    analysis->packing = packing_check_start(&analysis->sources, analysis->overlay);
    analysis->is_packing_current = true;
    return false;
}

bool analysis_reads_script(const Analysis *analysis, const char *identity) {
    for (size_t i = 0; i < analysis->script_files.count; i++)
        if (strcmp(analysis->script_files.items[i], identity) == 0)
            return true;
    return false;
}

const Diagnostics *analysis_art_diagnostics(Analysis *analysis) {
    return analysis->is_packing_known ? packing_check_result(analysis->packing)
                                      : &analysis->art.diagnostics;
}

const Index *analysis_index(Analysis *analysis) {
    if (!analysis->index)
        analysis->index = index_new(analysis->sources.paths,
                                    analysis->survey ? survey_catalog(analysis->survey) : NULL,
                                    analysis->overlay);
    return analysis->index;
}

void analysis_free(Analysis *analysis) {
    index_free(analysis->index);
    forget_art(analysis);
    memo_free(analysis->memo);
    packing_check_free(analysis->packing);
    note_script_files(analysis, &(Sources){0});
    free(analysis->script_files.items);
    free(analysis->program.items);
    AnalysisStage *stages[] = {&analysis->art, &analysis->script};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        diagnostics_free(&stages[i]->diagnostics);
        watch_free(&stages[i]->watch);
    }
    free(analysis->folder);
    free(analysis->lone_script);
    free(analysis);
}
