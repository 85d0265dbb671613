/* The language server, from bytes to bytes. Its caller does the reading, writing and waiting. */
#ifndef ACC_EDITOR_LSP_SERVER_H
#define ACC_EDITOR_LSP_SERVER_H

#include "base/memory.h"

#include <stdbool.h>

typedef struct Server Server;
Server *server_new(void);
void server_free(Server *server);

/* Takes any part of the editor's stream. It appends the replies to the messages that are now whole,
 * and then the diagnostics that have changed. So a burst of edits costs one compilation. */
void server_receive(Server *server, const void *bytes, size_t size, Buffer *output);

/* Call it when the editor has been quiet for a moment. It looks for files that have changed on the
 * disk, and makes the slower checks. */
void server_idle(Server *server, Buffer *output);

/* Whether the editor has said `exit`. */
bool server_has_ended(const Server *server);

/* 0 if the editor asked for a shutdown before the end, and otherwise 1, as the protocol says. */
int server_exit_status(const Server *server);

#endif
