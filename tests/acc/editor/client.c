/* The tests' side of the protocol. */
#include "tests/acc/editor/client.h"

#include "acc/editor/lsp/server.h"
#include "acc/editor/uri.h"
#include "runtime/io/file.h"

#include <stdlib.h>
#include <string.h>

static Server *server;
static cJSON *history, *published; /* every message; and by URI, a reference to the last list */
static cJSON *open_files;
static struct {
    const char *path;
    int line, character;
} cursor;

const cJSON *member(const cJSON *json, const char *path) {
    for (size_t length; json && *path; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        char key[64];
        snprintf(key, sizeof key, "%.*s", (int)length, path);
        json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)strtol(key, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(json, key);
    }
    return json;
}

const char *text_member(const cJSON *json, const char *path) {
    const char *text = cJSON_GetStringValue(member(json, path));
    return text ? text : "";
}

static const cJSON *take_output(Buffer *output) {
    cJSON *message = NULL;
    for (const char *next = output->items; next && *next;) {
        static const char field[] = "Content-Length: ";
        char *body = NULL;
        if (strncmp(next, field, strlen(field)) != 0)
            ck_abort_msg("no header at: %.60s", next);
        size_t length = strtoul(next + strlen(field), &body, 10);
        message = cJSON_ParseWithLength(body + strlen("\r\n\r\n"), length);
        if (strcmp(text_member(message, "jsonrpc"), "2.0") != 0)
            ck_abort_msg("no message at: %.60s", body);
        next = body + strlen("\r\n\r\n") + length;
        cJSON_AddItemToArray(history, message);
        const char *uri = text_member(message, "params.uri");
        cJSON_DeleteItemFromObjectCaseSensitive(published, uri);
        if (*uri)
            cJSON_AddItemReferenceToObject(published, uri,
                                           (cJSON *)member(message, "params.diagnostics"));
    }
    free(output->items);
    return message;
}

const cJSON *client_send(const char *bytes, size_t size) {
    Buffer output = {0};
    server_receive(server, bytes, size, &output);
    return take_output(&output);
}

const cJSON *client_send_framed(const char *json) {
    char *framed = text_format("Content-Length: %zu\r\n\r\n%s", strlen(json), json);
    const cJSON *reply = client_send(framed, strlen(framed));
    free(framed);
    return reply;
}

void client_idle(void) {
    Buffer output = {0};
    server_idle(server, &output);
    take_output(&output);
}

void client_start_bare(void) {
    server = server_new();
    history = cJSON_CreateArray();
    published = cJSON_CreateObject();
    open_files = cJSON_CreateObject();
}

void client_start(const char *options) {
    client_start_bare();
    client_send_framed(format_text(
        "{\"id\":0,\"method\":\"initialize\",\"params\":{\"initializationOptions\":%s}}", options));
}

const char *uri_for(const char *path) {
    char *folder = acc_path_resolve(".");
    char *uri = uri_of_path(format_text("%s/%s", folder, path), POSIX_PATHS);
    const char *kept = format_text("%s", uri);
    free(uri);
    free(folder);
    return kept;
}

const char *json_quoted(const char *text) {
    cJSON *string = cJSON_CreateString(text);
    char *printed = cJSON_PrintUnformatted(string);
    const char *kept = format_text("%s", printed);
    cJSON_free(printed);
    cJSON_Delete(string);
    return kept;
}

void client_move(const char *path, int line, int character) {
    cursor.path = path;
    cursor.line = line;
    cursor.character = character;
}

/* Moves a position over one byte. */
static void advance(const char *byte, int *line, int *character) {
    bool ends_line = *byte == '\n' || (*byte == '\r' && byte[1] != '\n');
    *line += ends_line;
    *character = ends_line ? 0 : *character + ((*byte & 0xc0) != 0x80) + ((uint8_t)*byte >= 0xf0);
}

void client_edit(const char *path, const char *text) {
    const char *mark = strstr(text, CURSOR);
    client_move(path, 0, 0);
    for (const char *next = text; mark && next < mark; next++)
        advance(next, &cursor.line, &cursor.character);
    if (mark)
        text = format_text("%.*s%s", (int)(mark - text), text, mark + strlen(CURSOR));
    bool is_open = cJSON_GetObjectItemCaseSensitive(open_files, path);
    if (!is_open)
        cJSON_AddTrueToObject(open_files, path);
    client_send_framed(format_text(
        is_open ? "{\"method\":\"textDocument/didChange\",\"params\":{\"textDocument\":{\"uri\":"
                  "\"%s\"},\"contentChanges\":[{\"text\":%s}]}}"
                : "{\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":{\"uri\":"
                  "\"%s\",\"text\":%s}}}",
        uri_for(path), json_quoted(text)));
}

void client_close(const char *path) {
    cJSON_DeleteItemFromObjectCaseSensitive(open_files, path);
    client_send_framed(format_text(
        "{\"method\":\"textDocument/didClose\",\"params\":{\"textDocument\":{\"uri\":\"%s\"}}}",
        uri_for(path)));
}

const cJSON *client_ask(const char *method, const char *more) {
    const char *at = format_text("{\"line\":%d,\"character\":%d}", cursor.line, cursor.character);
    return client_send_framed(format_text(
        "{\"id\":1,\"method\":\"textDocument/%s\",\"params\":{\"textDocument\":{\"uri\":"
        "\"%s\"},\"position\":%s,\"range\":{\"start\":%s,\"end\":%s}%s}}",
        method, uri_for(cursor.path), at, at, at, more));
}

const cJSON *client_result(const char *method, const char *more) {
    const cJSON *reply = client_ask(method, more);
    if (!member(reply, "result"))
        ck_abort_msg("%s failed: %s", method, text_member(reply, "error.message"));
    return member(reply, "result");
}

const char *range_text(const cJSON *range) {
    ck_assert_ptr_nonnull(range);
    return format_text("%d:%d-%d:%d", member(range, "start.line")->valueint,
                       member(range, "start.character")->valueint,
                       member(range, "end.line")->valueint,
                       member(range, "end.character")->valueint);
}

const cJSON *diagnostics_of(const char *path) {
    return cJSON_GetObjectItemCaseSensitive(published, uri_for(path));
}

const char *diagnostics_text(const char *path) {
    const char *text = "";
    const cJSON *list = diagnostics_of(path);
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next)
        text = format_text("%s%s %s\n", text, range_text(member(item, "range")),
                           text_member(item, "message"));
    return text;
}

void await_diagnostics(const char *path, const char *part) {
    enum { MOST_TRIES = 10000 };
    for (int tries = 0; *part ? !strstr(diagnostics_text(path), part) : *diagnostics_text(path);) {
        ck_assert_msg(++tries < MOST_TRIES, "%s still has: %s", path, diagnostics_text(path));
        acc_sleep(5);
        client_idle();
    }
}

static size_t offset_of(const char *text, const cJSON *position) {
    int line = 0, character = 0;
    int wanted_line = member(position, "line")->valueint;
    int wanted_character = member(position, "character")->valueint;
    const char *next = text;
    for (;
         *next && (line != wanted_line || character != wanted_character || (*next & 0xc0) == 0x80);
         next++)
        advance(next, &line, &character);
    if (line != wanted_line || character != wanted_character)
        ck_abort_msg("the text has no position %d:%d", wanted_line, wanted_character);
    return (size_t)(next - text);
}

const char *apply_edits(const char *text, const cJSON *edits) {
    const char *result = "";
    size_t copied = 0;
    for (const cJSON *edit = edits ? edits->child : NULL; edit; edit = edit->next) {
        size_t start = offset_of(text, member(edit, "range.start"));
        if (start < copied)
            ck_abort_msg("two edits overlap");
        result = format_text("%s%.*s%s", result, (int)(start - copied), text + copied,
                             text_member(edit, "newText"));
        copied = offset_of(text, member(edit, "range.end"));
    }
    return format_text("%s%s", result, text + copied);
}
