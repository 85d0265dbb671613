/* Keeps the open documents. */
#include "acc/editor/documents.h"

#include "acc/editor/script_set.h"
#include "acc/editor/uri.h"
#include "base/path.h"

#include <stdlib.h>

Document *documents_find_uri(const Documents *documents, const char *uri) {
    for (size_t i = 0; i < documents->count; i++)
        if (strcmp(documents->items[i]->uri, uri) == 0)
            return documents->items[i];
    return NULL;
}

Document *documents_find_path(const Documents *documents, const char *path) {
    char *identity = path_identity(path);
    Document *found = NULL;
    for (size_t i = 0; !found && i < documents->count; i++)
        if (strcmp(documents->items[i]->identity, identity) == 0)
            found = documents->items[i];
    free(identity);
    return found;
}

Document *documents_open(Documents *documents, const char *uri) {
    Document *document = documents_find_uri(documents, uri);
    if (document)
        return document;
    char *path = path_of_uri(uri, NATIVE_PATHS);
    document = memory_zeroed(1, sizeof *document);
    document->uri = text_format("%s", uri);
    document->path = path ? path : text_format("%s", uri);
    document->identity = path_identity(document->path);
    ARRAY_PUSH(documents, document);
    return document;
}

void documents_close(Documents *documents, Document *document) {
    size_t kept = 0;
    for (size_t i = 0; i < documents->count; i++)
        if (documents->items[i] != document)
            documents->items[kept++] = documents->items[i];
    documents->count = kept;
    free(document->uri);
    free(document->path);
    free(document->identity);
    free(document->text.items);
    free(document);
}

static const Buffer *find_text(const Overlay *overlay, const char *path) {
    const Document *document = documents_find_path(overlay->context, path);
    return document ? &document->text : NULL;
}

Overlay documents_overlay(const Documents *documents) {
    return (Overlay){find_text, documents};
}

/* A path keeps its links, since the editor may know the project's folder by one. */
char *documents_uri_of(const Documents *documents, const char *path) {
    const Document *document = documents_find_path(documents, path);
    if (document)
        return text_format("%s", document->uri);
    char *plain = strstr(path, "./") || !path_is_absolute(path) ? path_identity(path) : NULL;
    char *uri = uri_of_path(plain ? plain : path, NATIVE_PATHS);
    free(plain);
    return uri;
}
