/* The targets of the formatter and of the language server. */
#include "acc/editor/format.h"
#include "acc/editor/lsp/server.h"
#include "acc/editor/lsp/transport.h"
#include "acc/editor/tokens.h"
#include "acc/editor/uri.h"
#include "grammar/list.h"
#include "tests/fuzz/sandbox.h"

#include <stdlib.h>

static void note_value(Buffer *words, const ListValue *value) {
    if (value->kind != LIST_NOTHING)
        buffer_format(words, "%d %.*s\n", value->kind, value->length, value->text);
}

static bool note_line(void *words, const ListLine *line) {
    buffer_format(words, "line %d %d\n", line->kind, line->comment_touches_path);
    note_value(words, &line->name);
    note_value(words, &line->path);
    for (size_t i = 0; line->kind == LINE_RECTANGLE && i < COUNT_OF(line->rectangle); i++)
        note_value(words, &line->rectangle[i]);
    for (size_t i = 0; i < line->more_paths.count; i++)
        note_value(words, &line->more_paths.items[i]);
    for (size_t i = 0; i < line->options.count; i++)
        note_value(words, &line->options.items[i]);
    return true;
}

static bool note_texture(void *words, const ListValue *path) {
    note_value(words, path);
    return true;
}

/* Line ends come and go beside braces, but the kind of each token shows where statements start. */
static Buffer words_of(const Source *source, Diagnostics *diagnostics) {
    Buffer words = {0};
    Tokens tokens = {0};
    buffer_append(&words, "", 0);
    if (language_of(source->path) == SPRITES_TXT)
        list_read_sprites(source, diagnostics, note_line, &words);
    else if (language_of(source->path) == TEXTURES_TXT)
        list_read_textures(source, diagnostics, note_texture, &words);
    else
        script_tokenize(source, &tokens);
    for (size_t i = 0; i < tokens.count; i++) {
        Token token = tokens.items[i];
        if (token.kind != TOKEN_NEWLINE && token.kind != TOKEN_CONTINUATION)
            buffer_format(&words, "%d %.*s\n", token.kind, (int)(token.span.end - token.span.start),
                          source_at(source, token.span.start));
    }
    free(tokens.items);
    return words;
}

/* What is formatted has the same words, and stays as it is. */
void take_format(Bytes input) {
    for (SourceName name = 0; name < SOURCE_NAME_COUNT; name++) {
        Diagnostics diagnostics = {0};
        Buffer typed = {(char *)input.start, input.size, 0}, once = {0}, twice = {0};
        bool formats = format_file(source_names[name], &typed, NULL, &diagnostics, &once);
        if (formats) {
            REQUIRE(format_file(source_names[name], &once, NULL, &diagnostics, &twice));
            REQUIRE(strcmp(once.items, twice.items) == 0);
            Buffer before = words_of(diagnostics.sources.items[0], &diagnostics);
            Buffer after = words_of(diagnostics.sources.items[1], &diagnostics);
            REQUIRE(strcmp(before.items, after.items) == 0);
            free(before.items);
            free(after.items);
        }
        finish_work(&diagnostics, formats);
        free(once.items);
        free(twice.items);
    }
}

/* Gives the count of replies, all of which must be well formed. */
static size_t send_bytes(Server *server, const void *bytes, size_t size) {
    Incoming output = {0};
    server_receive(server, bytes, size, &output.bytes);
    size_t replies = 0;
    const char *problem = NULL;
    for (cJSON *message = NULL; message_take(&output, &message, &problem); cJSON_Delete(message)) {
        REQUIRE(message);
        replies += cJSON_HasObjectItem(message, "id");
    }
    REQUIRE(output.bytes.count == 0);
    free(output.bytes.items);
    return replies;
}

/* Frees the JSON. */
static size_t send_json(Server *server, char *json) {
    char *framed = text_format("Content-Length: %zu\r\n\r\n%s", strlen(json), json);
    size_t replies = send_bytes(server, framed, strlen(framed));
    free(framed);
    free(json);
    return replies;
}

static Server *started_server(void) {
    Server *server = server_new();
    REQUIRE(send_json(server, text_format("{\"id\":0,\"method\":\"initialize\",\"params\":{"
                                          "\"initializationOptions\":{\"pictures\":true}}}")) == 1);
    return server;
}

static Bytes take_until(Bytes *bytes, char separator) {
    const uint8_t *end = memchr(bytes->start, separator, bytes->size);
    Bytes part = take_front(bytes, end ? (size_t)(end - bytes->start) : bytes->size);
    take_front(bytes, 1);
    return part;
}

/* Once as a raw stream, and once with a header before each line, which mutation would not keep. */
void take_protocol(Bytes input) {
    Server *server = started_server();
    send_bytes(server, input.start, input.size / 2);
    send_bytes(server, input.start + input.size / 2, input.size - input.size / 2);
    server_free(server);
    server = started_server();
    while (input.size > 0) {
        Bytes line = take_until(&input, '\n');
        send_json(server, text_format("%.*s", (int)line.size, (const char *)line.start));
    }
    server_free(server);
}

static void ask_everything(Server *server, const char *uri, size_t line, size_t character) {
    static const char *const methods[] = {
        "completion",     "hover",  "signatureHelp", "definition",    "references",
        "documentSymbol", "rename", "codeAction",    "documentColor", "formatting"};
    char *at = text_format("{\"line\":%zu,\"character\":%zu}", line, character);
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        REQUIRE(
            send_json(server, text_format("{\"id\":1,\"method\":\"textDocument/%s\",\"params\":{"
                                          "\"textDocument\":{\"uri\":\"%s\"},\"newName\":\"x\","
                                          "\"position\":%s,\"range\":{\"start\":%s,\"end\":%s}}}",
                                          methods[i], uri, at, at, at)) == 1);
    free(at);
}

/* Opens a text, and asks at its first @, which is taken out; or else at its end. */
static void edit_and_ask(Server *server, const char *name, Bytes text) {
    Bytes before = take_until(&text, '@');
    size_t line = 0, character = 0;
    for (size_t i = 0; i < before.size; i++) {
        line += before.start[i] == '\n';
        character = before.start[i] == '\n' ? 0 : character + 1;
    }
    char *path = sandbox_path(name), *identity = acc_path_resolve(path);
    REQUIRE(identity);
    char *uri = uri_of_path(identity, NATIVE_PATHS);
    char *whole = text_format("%.*s%.*s", (int)before.size, (const char *)before.start,
                              (int)text.size, (const char *)text.start);
    cJSON *string = cJSON_CreateString(whole);
    char *quoted = cJSON_PrintUnformatted(string);
    send_json(server, text_format("{\"method\":\"textDocument/didOpen\",\"params\":{"
                                  "\"textDocument\":{\"uri\":\"%s\",\"text\":%s}}}",
                                  uri, quoted));
    ask_everything(server, uri, line, character);
    cJSON_free(quoted);
    cJSON_Delete(string);
    free(whole);
    free(uri);
    free(identity);
    free(path);
}

void take_editing(Bytes input) {
    Server *server = started_server();
    free(sandbox_write("obj.txt", take_front(&input, 0)));
    edit_and_ask(server, "obj.txt", take_until(&input, '\f'));
    if (input.size > 0)
        edit_and_ask(server, "sprites.txt", input);
    server_free(server);
}
