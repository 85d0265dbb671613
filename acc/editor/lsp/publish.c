/* Diagnostics in the protocol's form, and the fixes that they suggest. */
#include "acc/editor/lsp/publish.h"

#include "acc/editor/lsp/request.h"
#include "acc/editor/lsp/transport.h"

#include <stdlib.h>

/* Paths in a message read as they do in a build that is run in the project's folder. */
static void cut_folder(char *message, const char *folder) {
    size_t length = folder ? strlen(folder) : 0;
    for (char *at = message; length > 1 && (at = strstr(at, folder));) {
        if (at[length] == '/')
            memmove(at, at + length + 1, strlen(at + length + 1) + 1);
        else
            at += length;
    }
}

/* Notes that have places become related information, and the others further lines. */
static cJSON *json_diagnostic(Locator *locator, const Diagnostic *diagnostic, const char *folder) {
    cJSON *json = cJSON_CreateObject(), *related = NULL;
    Span span = diagnostic->span;
    if (span.start && diagnostic->start.column == 0)
        span.end =
            span.start +
            (Place)strcspn(source_at(sources_find(locator->sources, span.start), span.start), "\n");
    cJSON_AddItemToObject(json, "range",
                          span.start ? locator_range(locator, span)
                                     : json_range((TextPosition){0}, (TextPosition){0}));
    cJSON_AddNumberToObject(json, "severity", diagnostic->severity == SEVERITY_ERROR ? 1 : 2);
    cJSON_AddStringToObject(json, "source", "acc");
    Buffer message = {0};
    if (!span.start && diagnostic->path)
        buffer_format(&message, "%s: ", diagnostic->path);
    buffer_format(&message, "%s", diagnostic->message);
    for (size_t i = 0; i < diagnostic->note_count; i++) {
        const Diagnostic *note = &diagnostic->notes[i];
        if (!note->span.start) {
            buffer_format(&message, "\n%s", note->message);
            continue;
        }
        related = related ? related : cJSON_AddArrayToObject(json, "relatedInformation");
        cJSON *item = json_append_object(related);
        cJSON_AddItemToObject(item, "location", locator_location(locator, note->span));
        cJSON_AddStringToObject(item, "message", note->message);
    }
    cut_folder(message.items, folder);
    cJSON_AddStringToObject(json, "message", message.items);
    free(message.items);
    return json;
}

static cJSON *params_for(cJSON *files, const char *uri) {
    cJSON *params = cJSON_GetObjectItemCaseSensitive(files, uri);
    if (!params) {
        params = cJSON_AddObjectToObject(files, uri);
        cJSON_AddStringToObject(params, "uri", uri);
        cJSON_AddArrayToObject(params, "diagnostics");
    }
    return params;
}

/* Two projects that include one file may both find the same error in it. */
static void add_once(cJSON *params, cJSON *diagnostic) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(params, "diagnostics");
    for (const cJSON *known = list->child; known; known = known->next) {
        if (cJSON_Compare(json_member(known, "range"), json_member(diagnostic, "range"), true) &&
            cJSON_Compare(known, diagnostic, true)) {
            cJSON_Delete(diagnostic);
            return;
        }
    }
    cJSON_AddItemToArray(list, diagnostic);
}

/* One that has no place, as about an image or a folder, shows at the top of the file `home`. */
static void add_diagnostics(cJSON *files, const Diagnostics *diagnostics, const char *home,
                            const char *folder, const Documents *documents) {
    DiagnosticList list = diagnostics_list(diagnostics);
    Locator locator = {&diagnostics->sources, .documents = documents};
    for (size_t i = 0; i < list.count; i++) {
        const Diagnostic *diagnostic = &list.items[i];
        const Document *open = diagnostic->span.start || !diagnostic->path
                                   ? NULL
                                   : documents_find_path(documents, diagnostic->path);
        char *uri = diagnostic->span.start
                        ? text_format("%s", locator_uri(&locator, diagnostic->span.start))
                        : documents_uri_of(documents, open ? open->path : home);
        add_once(params_for(files, uri), json_diagnostic(&locator, diagnostic, folder));
        free(uri);
    }
    locator_free(&locator);
    diagnostic_list_free(&list);
}

static void add_analysis(cJSON *files, const Document *document, const Documents *documents) {
    Analysis *analysis = document->analysis;
    char *const *paths = analysis->sources.paths;
    const char *script = paths[OBJ_TXT] ? paths[OBJ_TXT] : document->path;
    if (!analysis->lone_script)
        add_diagnostics(files, analysis_art_diagnostics(analysis),
                        paths[SPRITES_TXT] ? paths[SPRITES_TXT] : script, analysis->folder,
                        documents);
    add_diagnostics(files, &analysis->script.diagnostics, script, analysis->folder, documents);
}

static void notify(Buffer *output, cJSON *params) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "method", "textDocument/publishDiagnostics");
    cJSON_AddItemToObject(message, "params", cJSON_Duplicate(params, true));
    message_append(output, message);
}

void publish_diagnostics(Published *published, Workspace *workspace, Buffer *output) {
    const Documents *documents = &workspace->documents;
    cJSON *files = cJSON_CreateObject(), *cleared = cJSON_CreateObject();
    for (size_t i = 0; i < documents->count; i++) {
        const Document *document = documents->items[i];
        cJSON_AddNumberToObject(params_for(files, document->uri), "version", document->version);
        size_t first = 0;
        while (documents->items[first]->analysis != document->analysis)
            first++;
        if (document->analysis && first == i)
            add_analysis(files, document, documents);
    }
    for (cJSON *old = published->files ? published->files->child : NULL; old; old = old->next)
        if (!json_member(files, old->string))
            notify(output, params_for(cleared, old->string));
    for (cJSON *params = files->child; params; params = params->next) {
        char *now = cJSON_PrintUnformatted(params);
        char *before = cJSON_PrintUnformatted(json_member(published->files, params->string));
        if (!before || strcmp(before, memory_checked(now)) != 0)
            notify(output, params);
        cJSON_free(now);
        cJSON_free(before);
    }
    cJSON_Delete(cleared);
    cJSON_Delete(published->files);
    published->files = files;
}

void published_free(Published *published) {
    cJSON_Delete(published->files);
}

/* ---- Fixes ----------------------------------------------------------------------------------- */

static void add_fix(cJSON *actions, Locator *locator, const Diagnostic *diagnostic,
                    const char *folder) {
    cJSON *action = json_append_object(actions);
    char *title = text_format("Change to '%s'", diagnostic->replacement);
    cJSON_AddStringToObject(action, "title", title);
    free(title);
    cJSON_AddStringToObject(action, "kind", "quickfix");
    cJSON_AddTrueToObject(action, "isPreferred");
    cJSON *changes = cJSON_AddObjectToObject(cJSON_AddObjectToObject(action, "edit"), "changes");
    cJSON_AddItemToArray(
        cJSON_AddArrayToObject(changes, locator_uri(locator, diagnostic->span.start)),
        locator_edit(locator, diagnostic->span, diagnostic->replacement));
    cJSON_AddItemToArray(cJSON_AddArrayToObject(action, "diagnostics"),
                         json_diagnostic(locator, diagnostic, folder));
}

/* The cursor may be anywhere on the line of the error. */
cJSON *answer_code_actions(Request *request) {
    const cJSON *range = json_member(request->params, "range");
    TextPosition start, end;
    if (!position_read(json_member(range, "start"), &start) ||
        !position_read(json_member(range, "end"), &end))
        return request_fail(request, RPC_INVALID_PARAMS, "a range is a start and an end");
    Analysis *analysis = request->document->analysis;
    const Diagnostics *stages[] = {analysis_art_diagnostics(analysis),
                                   &analysis->script.diagnostics};
    cJSON *actions = cJSON_CreateArray();
    for (size_t stage = 0; stage < COUNT_OF(stages); stage++) {
        DiagnosticList list = diagnostics_list(stages[stage]);
        Locator locator = {&stages[stage]->sources, .documents = &request->workspace->documents};
        for (size_t i = 0; i < list.count; i++) {
            const Diagnostic *diagnostic = &list.items[i];
            if (diagnostic->replacement && diagnostic->start.line > start.line &&
                diagnostic->start.line - 1 <= end.line &&
                strcmp(locator_uri(&locator, diagnostic->span.start), request->document->uri) == 0)
                add_fix(actions, &locator, diagnostic, analysis->folder);
        }
        locator_free(&locator);
        diagnostic_list_free(&list);
    }
    return actions;
}
