/* What the answers to requests share. */
#include "acc/editor/lsp/request.h"

#include "base/path.h"

#include <stdlib.h>

const EntityLook entity_looks[ENTITY_KIND_COUNT] = {
    [ENTITY_SPRITE] = {"sprite", 17, 1},       /* File */
    [ENTITY_CONSTANT] = {"constant", 21, 14},  /* Constant */
    [ENTITY_VARIABLE] = {"variable", 6, 13},   /* Variable */
    [ENTITY_INPUT] = {"input", 10, 7},         /* Property */
    [ENTITY_GLOBAL] = {"global", 10, 7},       /* Property */
    [ENTITY_PARAMETER] = {"parameter", 6, 13}, /* Variable */
    [ENTITY_MACRO] = {"macro", 3, 12},         /* Function */
    [ENTITY_FONT] = {"font", 1, 15},           /* Text, String */
    [ENTITY_EVENT] = {"event", 23, 24},        /* Event */
    [ENTITY_LABEL] = {"label", 18, 20},        /* Reference, Key */
    [ENTITY_CUE] = {"cue", 20, 22},            /* EnumMember */
    [ENTITY_MARK] = {"mark or kind of box", 20, 22},
};

cJSON *request_fail(Request *request, ErrorCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&request->error, format, arguments);
    va_end(arguments);
    request->error_code = code;
    return NULL;
}

const Reference *request_reference(const Request *request) {
    return index_reference_of(request->index, index_mention_at(request->index, request->place));
}

char *path_beside(const Source *source, const char *typed, size_t length) {
    char *folder = path_folder(source->path), *relative = path_of_text(typed, length);
    char *path = path_join(folder, relative);
    free(folder);
    free(relative);
    return path;
}
