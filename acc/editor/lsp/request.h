/* A request about a document, and the functions that answer one. */
#ifndef ACC_EDITOR_LSP_REQUEST_H
#define ACC_EDITOR_LSP_REQUEST_H

#include "acc/editor/lsp/positions.h"
#include "acc/editor/workspace.h"

/* The protocol's codes. */
typedef enum ErrorCode {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_NOT_INITIALIZED = -32002,
    RPC_REQUEST_FAILED = -32803,
} ErrorCode;

typedef struct Request {
    Workspace *workspace;
    const cJSON *params;
    bool shows_pictures; /* the editor can show an image in a hover */

    /* These are set as far as the request's row in server.c asks. */
    Document *document;
    const Index *index;
    const Source *source; /* the document's, in the index */
    Locator locator;      /* for the index's places */
    Place place;

    ErrorCode error_code;
    Buffer error; /* has items if the request has failed */
} Request;

/* Gives the result; or NULL, which stands for null unless the request has failed. */
typedef cJSON *Answer(Request *request);

Answer answer_completion, answer_hover, answer_signature, answer_code_actions, answer_formatting;
Answer answer_definition, answer_references, answer_highlights, answer_outline;
Answer answer_prepare_rename, answer_rename, answer_colors, answer_color_text;

/* Gives NULL. */
cJSON *request_fail(Request *request, ErrorCode code, const char *format, ...) PRINTF_LIKE(3, 4);

/* The first reference at the request's place; or NULL. */
const Reference *request_reference(const Request *request);

/* The path that is typed in a source, as one that the server can open. Free it. */
char *path_beside(const Source *source, const char *typed, size_t length);

static inline const cJSON *json_member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* Adds an empty object to an array, and gives it. */
static inline cJSON *json_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

/* How each kind of entity shows in an editor. */
typedef struct EntityLook {
    const char *noun;
    int completion_kind, symbol_kind; /* the protocol's numbers, which choose icons */
} EntityLook;

extern const EntityLook entity_looks[ENTITY_KIND_COUNT];

/* hover_picture.c: appends a sprite's picture as Markdown, unless it cannot be read. */
void append_picture(Buffer *text, Survey *survey, const Sequence *sequence);

#endif
