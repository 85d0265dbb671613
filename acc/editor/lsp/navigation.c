/* Definition, references and the outline. */
#include "acc/editor/lsp/request.h"

#include <stdlib.h>

static cJSON *json_start_of_file(const Request *request, const char *path) {
    cJSON *location = cJSON_CreateObject();
    char *uri = documents_uri_of(&request->workspace->documents, path);
    cJSON_AddStringToObject(location, "uri", uri);
    cJSON_AddItemToObject(location, "range", json_range((TextPosition){0}, (TextPosition){0}));
    free(uri);
    return location;
}

/* The file that an include or a list's path names. */
static cJSON *find_file(const Request *request, Span span) {
    for (size_t i = 0; i < request->index->scripts.inclusions.count; i++) {
        const Inclusion *inclusion = &request->index->scripts.inclusions.items[i];
        if (inclusion->path.start == span.start)
            return json_start_of_file(request, inclusion->source->path);
    }
    const char *typed = source_at(request->source, span.start);
    size_t quote = *typed == '"' && span.end - span.start >= 2;
    char *path = path_beside(request->source, typed + quote, span.end - span.start - 2 * quote);
    acc_stamp stamp;
    bool is_file = acc_file_stamp(path, &stamp) && stamp.kind == ACC_REGULAR;
    cJSON *location = is_file ? json_start_of_file(request, path) : NULL;
    free(path);
    return location;
}

cJSON *answer_definition(Request *request) {
    const Mention *mention = index_mention_at(request->index, request->place);
    if (mention && mention->role == ROLE_PATH)
        return find_file(request, mention->span);
    const Reference *reference = request_reference(request);
    if (!reference)
        return NULL;
    const Entity *entity = reference->entity->owner ? reference->entity->owner : reference->entity;
    if (entity->declaration)
        return locator_location(&request->locator, entity->declaration->span);
    /* A cue or a kind of box is made by its first use. A sprite whose line has just gone has none.
     */
    for (size_t i = 0; i < request->index->references.count; i++) {
        reference = &request->index->references.items[i];
        if (reference->entity == entity)
            return locator_location(&request->locator, reference->mention->span);
    }
    return NULL;
}

cJSON *answer_references(Request *request) {
    const Reference *wanted = request_reference(request);
    bool has_declarations =
        !cJSON_IsFalse(json_member(json_member(request->params, "context"), "includeDeclaration"));
    cJSON *locations = cJSON_CreateArray();
    for (size_t i = 0; wanted && i < request->index->references.count; i++) {
        const Reference *reference = &request->index->references.items[i];
        if (reference->entity == wanted->entity &&
            (has_declarations || reference->mention->role != ROLE_DECLARATION))
            cJSON_AddItemToArray(locations,
                                 locator_location(&request->locator, reference->mention->span));
    }
    return locations;
}

cJSON *answer_highlights(Request *request) {
    const Reference *wanted = request_reference(request);
    cJSON *highlights = cJSON_CreateArray();
    for (size_t i = 0; wanted && i < request->index->references.count; i++) {
        const Reference *reference = &request->index->references.items[i];
        Span span = reference->mention->span;
        if (reference->entity == wanted->entity && source_holds(request->source, span.start))
            cJSON_AddItemToObject(json_append_object(highlights), "range",
                                  locator_range(&request->locator, span));
    }
    return highlights;
}

/* The file's declarations that the whole project sees. */
cJSON *answer_outline(Request *request) {
    cJSON *symbols = cJSON_CreateArray();
    for (size_t i = 0; i < request->index->references.count; i++) {
        const Mention *mention = request->index->references.items[i].mention;
        if (mention->role != ROLE_DECLARATION || mention->scope.start ||
            !source_holds(request->source, mention->span.start))
            continue;
        const EntityLook *look = &entity_looks[mention->declares];
        cJSON *symbol = json_append_object(symbols);
        cJSON_AddStringToObject(symbol, "name", request->index->references.items[i].entity->name);
        cJSON_AddStringToObject(symbol, "detail", look->noun);
        cJSON_AddNumberToObject(symbol, "kind", look->symbol_kind);
        /* Only a block's range is more than its name, since one statement may declare several. */
        bool has_block = mention->declares == ENTITY_EVENT || mention->declares == ENTITY_MACRO;
        cJSON_AddItemToObject(symbol, "selectionRange",
                              locator_range(&request->locator, mention->span));
        cJSON_AddItemToObject(
            symbol, "range",
            locator_range(&request->locator, has_block ? mention->extent : mention->span));
    }
    return symbols;
}
