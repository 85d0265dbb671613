/* Rename. It is tried on a copy of the project first, and refused if that has a new error, or if
 * any name there stands for another thing than before. */
#include "acc/editor/lsp/request.h"
#include "base/path.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct Renaming {
    Request *request;
    const Entity *entity;
    const char *new_name;
    Buffer *texts; /* the edited ones, by each source's number; with no items if unchanged */
} Renaming;

/* NULL if there is none to rename, which may be an error. */
static const Reference *find_renamable(Request *request) {
    const Reference *reference = request_reference(request);
    if (!reference)
        request_fail(request, RPC_REQUEST_FAILED, "there is no name of yours here");
    else if (reference->entity->is_derived)
        request_fail(request, RPC_REQUEST_FAILED,
                     "'%s' comes from the name of a file, tag or slice; rename that instead",
                     reference->entity->name);
    return request->error.items ? NULL : reference;
}

cJSON *answer_prepare_rename(Request *request) {
    const Reference *reference = find_renamable(request);
    return reference ? locator_range(&request->locator, reference->mention->span) : NULL;
}

/* What a reference is to read, to free; or NULL if it stays. hero_Walk goes with hero. */
static char *new_text_of(const Renaming *renaming, const Reference *reference) {
    const Entity *entity = reference->entity;
    if (entity != renaming->entity && entity->owner != renaming->entity)
        return NULL;
    return text_format("%s%s", renaming->new_name, entity->name + strlen(renaming->entity->name));
}

/* Fills in the edited texts, and gives the same changes as the protocol's edits by URI. */
static cJSON *make_edits(const Renaming *renaming) {
    const Index *index = renaming->request->index;
    Locator *locator = &renaming->request->locator;
    cJSON *changes = cJSON_CreateObject();
    const Reference *references = index->references.items;
    for (size_t number = 0, i = 0; number < index->reading.sources.count; number++) {
        const Source *source = index->reading.sources.items[number];
        Buffer *text = &renaming->texts[number];
        Place copied = source->start;
        cJSON *edits = NULL;
        for (;
             i < index->references.count && source_holds(source, references[i].mention->span.start);
             i++) {
            Span span = references[i].mention->span;
            char *new_text = span.start >= copied ? new_text_of(renaming, &references[i]) : NULL;
            if (!new_text)
                continue;
            edits =
                edits ? edits : cJSON_AddArrayToObject(changes, locator_uri(locator, span.start));
            cJSON_AddItemToArray(edits, locator_edit(locator, span, new_text));
            buffer_append(text, source_at(source, copied), span.start - copied);
            buffer_append(text, new_text, strlen(new_text));
            copied = span.end;
            free(new_text);
        }
        if (edits)
            buffer_append(text, source_at(source, copied), source->start + source->size - copied);
    }
    return changes;
}

/* ---- The trial ------------------------------------------------------------------------------- */

static const Buffer *find_edited(const Overlay *overlay, const char *path) {
    const Renaming *renaming = overlay->context;
    const Overlay *documents = &renaming->request->workspace->overlay;
    char *identity = path_identity(path);
    const Source *source = index_source(renaming->request->index, identity);
    free(identity);
    return source && renaming->texts[source->number].items ? &renaming->texts[source->number]
                                                           : documents->find(documents, path);
}

static bool has_error_like(const DiagnosticList *list, const Diagnostic *error) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].severity == SEVERITY_ERROR &&
            list->items[i].start.line == error->start.line &&
            !list->items[i].path == !error->path &&
            (!error->path || strcmp(list->items[i].path, error->path) == 0))
            return true;
    return false;
}

/* A line that had an error may keep one, since its message and its column may hold the name. */
static bool check_errors(Request *request, const Diagnostics *before, const Diagnostics *after) {
    DiagnosticList old = diagnostics_list(before), new = diagnostics_list(after);
    for (size_t i = 0; i < new.count && !request->error.items; i++) {
        const Diagnostic *error = &new.items[i];
        if (error->severity != SEVERITY_ERROR || has_error_like(&old, error))
            continue;
        request_fail(request, RPC_REQUEST_FAILED, "that would be an error");
        if (error->start.line)
            buffer_format(&request->error, " at %s:%u", path_name(error->path), error->start.line);
        buffer_format(&request->error, ": %s", error->message);
    }
    diagnostic_list_free(&old);
    diagnostic_list_free(&new);
    return !request->error.items;
}

static size_t number_of(const Index *index, const Mention *mention) {
    return mention ? (size_t)(mention - index->mentions.items) : SIZE_MAX;
}

/* A rename adds and removes no mention, so the two indexes number theirs alike. */
static bool is_same_reference(const Index *old, const Reference *before, const Index *new,
                              const Reference *after) {
    return number_of(old, before->mention) == number_of(new, after->mention) &&
           before->entity->kind == after->entity->kind &&
           number_of(old, before->entity->declaration) ==
               number_of(new, after->entity->declaration);
}

static bool check_meanings(Request *request, const Index *new) {
    const Index *old = request->index;
    const Reference *before = old->references.items, *after = new->references.items;
    size_t i = 0;
    while (i < MIN(old->references.count, new->references.count) &&
           is_same_reference(old, &before[i], new, &after[i]))
        i++;
    if (i == old->references.count && i == new->references.count)
        return true;
    bool is_in_new = i == old->references.count ||
                     (i < new->references.count &&number_of(new, after[i].mention) <=
                      number_of(old, before[i].mention));
    const Reference *changed = is_in_new ? &after[i] : &before[i];
    Position position =
        sources_locate(&(is_in_new ? new : old)->reading.sources, changed->mention->span.start);
    return request_fail(request, RPC_REQUEST_FAILED, "that would change what '%s' means at %s:%u",
                        changed->entity->name, path_name(position.source->path), position.line);
}

static bool passes_trial(const Renaming *renaming) {
    Request *request = renaming->request;
    Analysis *real = request->document->analysis;
    Overlay edited = {find_edited, renaming};
    Analysis *trial = analysis_new(real->folder, real->lone_script, &edited);
    analysis_update(trial);
    analysis_check_header(trial);
    bool passes = check_errors(request, &real->art.diagnostics, &trial->art.diagnostics) &&
                  check_errors(request, &real->script.diagnostics, &trial->script.diagnostics) &&
                  check_meanings(request, analysis_index(trial));
    analysis_free(trial);
    return passes;
}

/* ---- The request ----------------------------------------------------------------------------- */

static bool check_name(Request *request, const Entity *entity, const char *name) {
    size_t length = strlen(name);
    if (length == 0 || isdigit((uint8_t)*name) || name_span(name, length) < length)
        return request_fail(request, RPC_REQUEST_FAILED,
                            "a name holds letters, digits and _, and starts with no digit");
    /* The build would not object to two cues that become one, or to a tag's name that gives way. */
    const Entity *other =
        entity->block ? NULL : index_find(request->index, entity->space, name, NULL);
    if (other && other != entity)
        return request_fail(request, RPC_REQUEST_FAILED, "'%s' is taken, by the %s of that name",
                            name, entity_looks[other->kind].noun);
    return true;
}

/* One argument of a macro can name two things, such as a sprite and a cue. */
static bool check_unshared(Request *request, const Entity *entity) {
    const Reference *references = request->index->references.items;
    for (size_t i = 1; i < request->index->references.count; i++) {
        const Entity *a = references[i - 1].entity, *b = references[i].entity;
        if (references[i - 1].mention != references[i].mention ||
            (a != entity && b != entity && a->owner != entity && b->owner != entity))
            continue;
        Position position =
            sources_locate(&request->index->reading.sources, references[i].mention->span.start);
        return request_fail(request, RPC_REQUEST_FAILED,
                            "at %s:%u, one argument names both the %s and the %s '%s'",
                            path_name(position.source->path), position.line,
                            entity_looks[a->kind].noun, entity_looks[b->kind].noun, a->name);
    }
    return true;
}

cJSON *answer_rename(Request *request) {
    const char *typed = cJSON_GetStringValue(json_member(request->params, "newName"));
    if (!typed)
        return request_fail(request, RPC_INVALID_PARAMS, "a rename needs a newName");
    const Reference *reference = find_renamable(request);
    if (!reference)
        return NULL;
    size_t source_count = request->index->reading.sources.count;
    char *name = text_composed(typed, strlen(typed));
    Renaming renaming = {request, reference->entity, name,
                         memory_zeroed(source_count, sizeof(Buffer))};
    cJSON *result = cJSON_CreateObject();
    cJSON_AddItemToObject(result, "changes", make_edits(&renaming));
    if (!check_name(request, reference->entity, name) ||
        !check_unshared(request, reference->entity) || !passes_trial(&renaming)) {
        cJSON_Delete(result);
        result = NULL;
    }
    for (size_t i = 0; i < source_count; i++)
        free(renaming.texts[i].items);
    free(renaming.texts);
    free(name);
    return result;
}
