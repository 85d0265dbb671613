/* Finds the project of each document. */
#include "acc/editor/workspace.h"

#include "acc/editor/format.h"
#include "base/folder_listing.h"
#include "base/path.h"

#include <stdlib.h>

void workspace_start(Workspace *workspace) {
    *workspace = (Workspace){.overlay = documents_overlay(&workspace->documents)};
}

void workspace_free(Workspace *workspace) {
    for (size_t i = 0; i < workspace->analyses.count; i++)
        analysis_free(workspace->analyses.items[i]);
    while (workspace->documents.count > 0)
        documents_close(&workspace->documents, workspace->documents.items[0]);
    free(workspace->analyses.items);
    free(workspace->documents.items);
}

/* Either may be NULL. */
static bool is_same_file(const char *a, const char *b) {
    if (!a || !b || strcmp(a, b) == 0)
        return !a == !b;
    char *first = path_identity(a), *second = path_identity(b);
    bool is_same = strcmp(first, second) == 0;
    free(first);
    free(second);
    return is_same;
}

void workspace_note_change(Workspace *workspace, const Document *document) {
    char *folder = path_folder(document->path);
    for (size_t i = 0; i < workspace->analyses.count; i++) {
        Analysis *analysis = workspace->analyses.items[i];
        /* A new obj.txt has to be found, which is the first thing that the art's stage does. */
        bool is_new = is_source_name(document->path) && !analysis->sources.paths[OBJ_TXT];
        if (language_of(document->path) != OBJ_TXT || is_new)
            analysis->art.is_stale |= is_same_file(analysis->folder, folder);
        else if (analysis == document->analysis ||
                 analysis_reads_script(analysis, document->identity))
            analysis->script.is_stale = true;
    }
    free(folder);
}

/* ---- Whose a file is ------------------------------------------------------------------------- */

static bool project_includes(const Workspace *workspace, const char *folder, const char *identity) {
    Diagnostics ignored = {.overlay = &workspace->overlay};
    ProjectSources sources;
    ScriptSet scripts = {0};
    project_sources_find(&sources, folder, &ignored);
    if (sources.paths[OBJ_TXT])
        script_set_read(&scripts, sources.paths[OBJ_TXT], &ignored);
    bool includes = script_set_find(&scripts, identity);
    script_set_free(&scripts);
    project_sources_free(&sources);
    diagnostics_free(&ignored);
    return includes;
}

/* Frees the folder, and gives the one above it; or NULL at the top. */
static char *go_up(char *folder) {
    char *parent = path_folder(folder);
    bool is_top = strlen(parent) >= strlen(folder) || !path_is_absolute(parent);
    free(folder);
    if (!is_top)
        return parent;
    free(parent);
    return NULL;
}

static char *find_includer_in(const Workspace *workspace, const char *folder,
                              const char *identity) {
    enum { MOST_FOLDERS = 64 };
    Listing listing;
    listing_read(&listing, folder);
    char *found = NULL;
    for (size_t i = 0, tried = 0; !found && i < listing.entries.count && tried < MOST_FOLDERS;
         i++) {
        const ListingEntry *entry = &listing.entries.items[i];
        if (entry->kind != ACC_FOLDER || *entry->name == '.')
            continue;
        tried++;
        char *path = path_join(folder, entry->name);
        if (project_includes(workspace, path, identity))
            found = path;
        else
            free(path);
    }
    listing_free(&listing);
    return found;
}

/* It asks the projects in and above the file's folder, then those that are open, and last those
 * that would reach it as ../shared.txt or ../shared/effects.txt. */
static char *find_includer(const Workspace *workspace, const char *path, const char *identity) {
    char *folder = path_folder(path), *found = NULL;
    while (folder && !project_includes(workspace, folder, identity))
        folder = go_up(folder);
    if (folder)
        return folder;
    for (size_t i = 0; i < workspace->analyses.count; i++) {
        const Analysis *analysis = workspace->analyses.items[i];
        if (!analysis->lone_script && analysis_reads_script(analysis, identity))
            return text_format("%s", analysis->folder);
    }
    folder = path_folder(path);
    for (int level = 0; folder && !found && level < 2; level++, folder = go_up(folder))
        found = find_includer_in(workspace, folder, identity);
    free(folder);
    return found;
}

char *workspace_project_of(const Workspace *workspace, const char *path) {
    if (!path_is_absolute(path))
        return NULL;
    if (language_of(path) != OBJ_TXT)
        return path_folder(path);
    char *identity = path_identity(path);
    char *folder =
        is_source_name(path) ? path_folder(path) : find_includer(workspace, path, identity);
    free(identity);
    return folder;
}

static char *find_project_around(const char *path) {
    char *folder = path_is_absolute(path) ? path_folder(path) : NULL;
    while (folder && folder_kind(folder) != FOLDER_PROJECT)
        folder = go_up(folder);
    return folder;
}

static bool is_text_in_project(const char *path) {
    char *folder = path_ends_in(path, ".txt") ? find_project_around(path) : NULL;
    bool is_within = folder;
    free(folder);
    return is_within;
}

void read_scripts_around(ScriptSet *scripts, const char *path, Diagnostics *diagnostics) {
    Workspace empty = {0};
    workspace_start(&empty);
    char *identity = path_identity(path), *project = workspace_project_of(&empty, identity);
    ProjectSources sources = {0};
    if (project)
        project_sources_find(&sources, project, diagnostics);
    script_set_read(scripts, sources.paths[OBJ_TXT] ? sources.paths[OBJ_TXT] : path, diagnostics);
    project_sources_free(&sources);
    free(project);
    free(identity);
}

bool is_other_text(const char *path) {
    Workspace empty = {0};
    workspace_start(&empty);
    char *identity = path_identity(path);
    bool is_in_doubt = !is_source_name(path) && is_text_in_project(identity);
    char *project = is_in_doubt ? workspace_project_of(&empty, identity) : NULL;
    bool is_other = is_in_doubt && !project;
    free(project);
    free(identity);
    return is_other;
}

static Analysis *analysis_for(Workspace *workspace, const char *folder, const char *lone_script) {
    for (size_t i = 0; i < workspace->analyses.count; i++) {
        Analysis *analysis = workspace->analyses.items[i];
        if (is_same_file(analysis->folder, folder) &&
            is_same_file(analysis->lone_script, lone_script))
            return analysis;
    }
    ARRAY_PUSH(&workspace->analyses, analysis_new(folder, lone_script, &workspace->overlay));
    return workspace->analyses.items[workspace->analyses.count - 1];
}

/* A script that nothing includes is checked alone, with the sprites of the project around it. */
static void assign(Workspace *workspace, Document *document) {
    char *folder = workspace_project_of(workspace, document->path);
    const char *lone_script = folder ? NULL : document->path;
    bool is_other = lone_script && is_text_in_project(document->path);
    if (lone_script)
        folder = find_project_around(document->path);
    document->analysis = is_other ? NULL : analysis_for(workspace, folder, lone_script);
    free(folder);
}

static void drop_unused_analyses(Workspace *workspace) {
    size_t kept = 0;
    for (size_t i = 0; i < workspace->analyses.count; i++) {
        Analysis *analysis = workspace->analyses.items[i];
        bool is_used = false;
        for (size_t j = 0; j < workspace->documents.count; j++)
            is_used |= workspace->documents.items[j]->analysis == analysis;
        if (is_used)
            workspace->analyses.items[kept++] = analysis;
        else
            analysis_free(analysis);
    }
    workspace->analyses.count = kept;
}

static void update_analyses(Workspace *workspace) {
    for (size_t i = 0; i < workspace->analyses.count; i++)
        workspace->must_assign |= analysis_update(workspace->analyses.items[i]);
}

/* A project that is new after the first round may include a document that had none. */
void workspace_update(Workspace *workspace) {
    update_analyses(workspace);
    for (int round = 0; workspace->must_assign && round < 2; round++) {
        workspace->must_assign = false;
        for (size_t i = 0; i < workspace->documents.count; i++)
            assign(workspace, workspace->documents.items[i]);
        drop_unused_analyses(workspace);
        update_analyses(workspace);
    }
}

bool workspace_idle(Workspace *workspace) {
    bool changed = false;
    for (size_t i = 0; i < workspace->analyses.count; i++) {
        Analysis *analysis = workspace->analyses.items[i];
        if (analysis_look_at_disk(analysis)) {
            workspace->must_assign = changed = true;
        } else {
            changed |= analysis_check_header(analysis);
            changed |= analysis_check_packing(analysis);
        }
    }
    return changed;
}
