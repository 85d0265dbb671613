/* Tells the editor of each file's errors and warnings. */
#ifndef ACC_EDITOR_LSP_PUBLISH_H
#define ACC_EDITOR_LSP_PUBLISH_H

#include "acc/editor/workspace.h"

#include <cJSON.h>

/* What the editor was last told. Empty when zeroed. */
typedef struct Published {
    cJSON *files; /* an object that has each file's parameters under its URI */
} Published;

/* Appends a notification for each file whose diagnostics or version have changed. The workspace
 * must be up to date. */
void publish_diagnostics(Published *published, Workspace *workspace, Buffer *output);
void published_free(Published *published);

#endif
