/* Sends each message to the function that handles it. */
#include "acc/editor/lsp/server.h"

#include "acc/editor/lsp/publish.h"
#include "acc/editor/lsp/request.h"
#include "acc/editor/lsp/transport.h"
#include "acc/editor/uri.h"

#include <stdlib.h>

struct Server {
    enum { SERVER_NEW, SERVER_RUNNING, SERVER_SHUT_DOWN } state;
    bool has_ended, shows_pictures, must_publish;
    Incoming incoming;
    Workspace workspace;
    Published published;
};

static const char *uri_of(const Request *request) {
    return cJSON_GetStringValue(json_member(json_member(request->params, "textDocument"), "uri"));
}

/* ---- Notifications --------------------------------------------------------------------------- */

static void set_text(Request *request, const char *text) {
    Document *document = request->document;
    const cJSON *version = json_member(json_member(request->params, "textDocument"), "version");
    document->text.count = 0;
    buffer_append(&document->text, text, strlen(text));
    document->version = cJSON_IsNumber(version) ? version->valueint : 0;
    workspace_note_change(request->workspace, document);
}

static cJSON *open_document(Request *request) {
    const cJSON *item = json_member(request->params, "textDocument");
    const char *uri = uri_of(request), *text = cJSON_GetStringValue(json_member(item, "text"));
    if (!uri || !text)
        return request_fail(request, RPC_INVALID_PARAMS, "a document needs a uri and a text");
    request->document = documents_open(&request->workspace->documents, uri);
    request->workspace->must_assign = true;
    set_text(request, text);
    return NULL;
}

static cJSON *change_document(Request *request) {
    const cJSON *changes = json_member(request->params, "contentChanges");
    const cJSON *last = cJSON_GetArrayItem(changes, cJSON_GetArraySize(changes) - 1);
    const char *text = cJSON_GetStringValue(json_member(last, "text"));
    if (!text || cJSON_IsObject(json_member(last, "range")))
        return request_fail(request, RPC_INVALID_PARAMS, "a change must hold the whole text");
    set_text(request, text);
    return NULL;
}

static cJSON *save_document(Request *request) {
    request->workspace->must_assign = true;
    return NULL;
}

static cJSON *close_document(Request *request) {
    workspace_note_change(request->workspace, request->document);
    documents_close(&request->workspace->documents, request->document);
    request->workspace->must_assign = true;
    return NULL;
}

/* ---- Requests -------------------------------------------------------------------------------- */

/* Ours, for an editor that must know whether a .txt file is a script, and what to play. */
static cJSON *answer_project(Request *request) {
    char *path = uri_of(request) ? path_of_uri(uri_of(request), NATIVE_PATHS) : NULL;
    char *folder = path ? workspace_project_of(request->workspace, path) : NULL;
    cJSON *result = folder ? cJSON_CreateObject() : NULL;
    if (folder)
        cJSON_AddStringToObject(result, "folder", folder);
    free(folder);
    free(path);
    return result;
}

typedef enum Needs {
    NEEDS_NOTHING,
    NEEDS_DOCUMENT,
    NEEDS_ANALYSIS,
    NEEDS_INDEX,
    NEEDS_PLACE
} Needs;

typedef struct Method {
    const char *name;
    Answer *answer;
    Needs needs;                    /* each includes those before it */
    const char *capability, *value; /* that announces it, with its JSON; or NULL */
} Method;

// clang-format off
static const Method notifications[] = {
    {"textDocument/didOpen",   open_document,   .needs = NEEDS_NOTHING},
    {"textDocument/didChange", change_document, .needs = NEEDS_DOCUMENT},
    {"textDocument/didSave",   save_document,   .needs = NEEDS_NOTHING},
    {"textDocument/didClose",  close_document,  .needs = NEEDS_DOCUMENT},
    {0},
};

static const Method requests[] = {
    {"textDocument/completion",        answer_completion,     NEEDS_PLACE,    "completionProvider",
     "{\"triggerCharacters\": [\".\", \"/\"]}"},
    {"textDocument/signatureHelp",     answer_signature,      NEEDS_PLACE,    "signatureHelpProvider",
     "{\"triggerCharacters\": [\" \", \"(\", \",\"]}"},
    {"textDocument/hover",             answer_hover,          NEEDS_PLACE,    "hoverProvider", "true"},
    {"textDocument/definition",        answer_definition,     NEEDS_PLACE,    "definitionProvider", "true"},
    {"textDocument/references",        answer_references,     NEEDS_PLACE,    "referencesProvider", "true"},
    {"textDocument/documentHighlight", answer_highlights,     NEEDS_PLACE,    "documentHighlightProvider", "true"},
    {"textDocument/prepareRename",     answer_prepare_rename, NEEDS_PLACE,    NULL, NULL},
    {"textDocument/rename",            answer_rename,         NEEDS_PLACE,    "renameProvider",
     "{\"prepareProvider\": true}"},
    {"textDocument/documentSymbol",    answer_outline,        NEEDS_INDEX,    "documentSymbolProvider", "true"},
    {"textDocument/documentColor",     answer_colors,         NEEDS_INDEX,    "colorProvider", "true"},
    {"textDocument/colorPresentation", answer_color_text,     NEEDS_NOTHING,  NULL, NULL},
    {"textDocument/codeAction",        answer_code_actions,   NEEDS_ANALYSIS, "codeActionProvider",
     "{\"codeActionKinds\": [\"quickfix\"]}"},
    {"textDocument/formatting",        answer_formatting,     NEEDS_ANALYSIS, "documentFormattingProvider", "true"},
    {"acc/project",                    answer_project,        NEEDS_NOTHING,  NULL, NULL},
    {0},
};
// clang-format on

static cJSON *initialize(Server *server, const cJSON *params) {
    server->state = SERVER_RUNNING;
    server->shows_pictures =
        cJSON_IsTrue(json_member(json_member(params, "initializationOptions"), "pictures"));
    cJSON *result = cJSON_CreateObject(), *info = cJSON_AddObjectToObject(result, "serverInfo");
    cJSON_AddStringToObject(info, "name", PACKAGE_NAME);
    cJSON_AddStringToObject(info, "version", PACKAGE_VERSION);
    cJSON *capabilities = cJSON_AddObjectToObject(result, "capabilities");
    /* 1 asks for the whole text at each change, so the two sides cannot drift apart. */
    cJSON_AddRawToObject(capabilities, "textDocumentSync",
                         "{\"openClose\": true, \"change\": 1, \"save\": true}");
    for (const Method *method = requests; method->name; method++)
        if (method->capability)
            cJSON_AddRawToObject(capabilities, method->capability, method->value);
    return result;
}

/* False if the request has failed, or is about a file of which there is nothing to say. */
static bool prepare(Request *request, Needs needs) {
    Workspace *workspace = request->workspace;
    TextPosition position = {0};
    if (needs == NEEDS_NOTHING)
        return true;
    if (!uri_of(request) ||
        !(request->document = documents_find_uri(&workspace->documents, uri_of(request))))
        return request_fail(request, RPC_INVALID_PARAMS, "textDocument.uri names no open document");
    if (needs == NEEDS_PLACE && !position_read(json_member(request->params, "position"), &position))
        return request_fail(request, RPC_INVALID_PARAMS, "a position is a line and a character");
    if (needs == NEEDS_DOCUMENT)
        return true;
    workspace_update(workspace);
    Analysis *analysis = request->document->analysis;
    if (!analysis || needs == NEEDS_ANALYSIS)
        return analysis;
    request->index = analysis_index(analysis);
    request->locator =
        (Locator){&request->index->reading.sources, .documents = &workspace->documents};
    request->source = index_source(request->index, request->document->identity);
    if (request->source)
        request->place = place_at_position(request->source, request->document, position);
    return request->source;
}

static const Method *find_method(const Method *methods, const char *name) {
    while (methods->name && strcmp(methods->name, name) != 0)
        methods++;
    return methods->name ? methods : NULL;
}

static cJSON *answer(Server *server, Request *request, const char *name) {
    bool is_start = strcmp(name, "initialize") == 0;
    if (server->state == SERVER_NEW)
        return is_start
                   ? initialize(server, request->params)
                   : request_fail(request, RPC_NOT_INITIALIZED, "'initialize' must come first");
    if (server->state == SERVER_SHUT_DOWN || is_start)
        return request_fail(request, RPC_INVALID_REQUEST, "it is too late for '%s'", name);
    if (strcmp(name, "shutdown") == 0) {
        server->state = SERVER_SHUT_DOWN;
        return NULL;
    }
    const Method *method = find_method(requests, name);
    if (!method)
        return request_fail(request, RPC_METHOD_NOT_FOUND, "unknown method '%s'", name);
    return prepare(request, method->needs) ? method->answer(request) : NULL;
}

/* A notification gets no reply, so what is wrong with one goes to the editor's log. */
static void take_notification(Server *server, Request *request, const char *name, Buffer *output) {
    server->has_ended |= strcmp(name, "exit") == 0;
    const Method *method =
        server->state == SERVER_RUNNING ? find_method(notifications, name) : NULL;
    if (method && prepare(request, method->needs))
        method->answer(request);
    server->must_publish |= method != NULL;
    if (!request->error.items)
        return;
    cJSON *message = cJSON_CreateObject(), *params = cJSON_AddObjectToObject(message, "params");
    cJSON_AddStringToObject(message, "method", "window/logMessage");
    cJSON_AddNumberToObject(params, "type", 1);
    cJSON_AddStringToObject(params, "message", request->error.items);
    message_append(output, message);
}

static void reply(const Request *request, const cJSON *id, cJSON *result, Buffer *output) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddItemToObject(message, "id", id ? cJSON_Duplicate(id, false) : cJSON_CreateNull());
    if (request->error.items) {
        cJSON *error = cJSON_AddObjectToObject(message, "error");
        cJSON_AddNumberToObject(error, "code", request->error_code);
        cJSON_AddStringToObject(error, "message", request->error.items);
    } else {
        cJSON_AddItemToObject(message, "result", result ? result : cJSON_CreateNull());
    }
    message_append(output, message);
}

static void take_message(Server *server, const cJSON *message, const char *problem,
                         Buffer *output) {
    Request request = {&server->workspace, json_member(message, "params"),
                       .shows_pictures = server->shows_pictures};
    const char *name = cJSON_GetStringValue(json_member(message, "method"));
    const cJSON *id = json_member(message, "id");
    bool has_id = cJSON_IsNumber(id) || cJSON_IsString(id);
    if (!message)
        reply(&request, NULL, request_fail(&request, RPC_PARSE_ERROR, "%s", problem), output);
    else if (!name || (id && !has_id))
        reply(&request, has_id ? id : NULL,
              request_fail(&request, RPC_INVALID_REQUEST,
                           "a message needs a method, and an id must be a number or a string"),
              output);
    else if (id)
        reply(&request, id, answer(server, &request, name), output);
    else
        take_notification(server, &request, name, output);
    locator_free(&request.locator);
    free(request.error.items);
}

static void publish_changes(Server *server, Buffer *output) {
    if (!server->must_publish || server->state != SERVER_RUNNING || server->has_ended)
        return;
    workspace_update(&server->workspace);
    publish_diagnostics(&server->published, &server->workspace, output);
    server->must_publish = false;
}

void server_receive(Server *server, const void *bytes, size_t size, Buffer *output) {
    buffer_append(&server->incoming.bytes, bytes, size);
    cJSON *message = NULL;
    const char *problem = NULL;
    while (!server->has_ended && message_take(&server->incoming, &message, &problem)) {
        take_message(server, message, problem, output);
        cJSON_Delete(message);
    }
    publish_changes(server, output);
}

void server_idle(Server *server, Buffer *output) {
    server->must_publish |= server->state == SERVER_RUNNING && workspace_idle(&server->workspace);
    publish_changes(server, output);
}

Server *server_new(void) {
    Server *server = memory_zeroed(1, sizeof *server);
    workspace_start(&server->workspace);
    return server;
}

void server_free(Server *server) {
    workspace_free(&server->workspace);
    published_free(&server->published);
    free(server->incoming.bytes.items);
    free(server);
}

bool server_has_ended(const Server *server) {
    return server->has_ended;
}

int server_exit_status(const Server *server) {
    return server->state != SERVER_SHUT_DOWN;
}
