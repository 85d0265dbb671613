/* The files that the editor has open, whose text counts in place of the disk's. */
#ifndef ACC_EDITOR_DOCUMENTS_H
#define ACC_EDITOR_DOCUMENTS_H

#include "base/diagnostics.h"

typedef struct Document {
    char *uri;      /* as the editor spells it */
    char *path;     /* for a URI that is no file's, such as untitled:1, the URI again */
    char *identity; /* see path_identity */
    Buffer text;
    int version;
    struct Analysis *analysis; /* NULL for a text file that no build would read */
} Document;

typedef ARRAY(Document *) Documents;

/* Gives the document, with no text yet unless it was open. */
Document *documents_open(Documents *documents, const char *uri);
void documents_close(Documents *documents, Document *document);

/* Both give NULL if it is not open. */
Document *documents_find_uri(const Documents *documents, const char *uri);
Document *documents_find_path(const Documents *documents, const char *path);

Overlay documents_overlay(const Documents *documents);

/* The URI by which the editor knows a file, or would. Free it. */
char *documents_uri_of(const Documents *documents, const char *path);

#endif
