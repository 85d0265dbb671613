/* An editor for the tests: it talks to a server in this process, through the protocol's bytes.
 * Paths are relative to the test's folder, and all results last until the test ends. */
#ifndef ACC_TESTS_EDITOR_CLIENT_H
#define ACC_TESTS_EDITOR_CLIENT_H

#include "tests/support/projects.h"

#include <cJSON.h>

/* Stands for the cursor in a text. */
#define CURSOR "‸"

/* A server that has been initialized, with these options as JSON. */
void client_start(const char *options);
void client_start_bare(void);

/* Sends bytes as they are, and gives the last message that came back; or NULL. */
const cJSON *client_send(const char *bytes, size_t size);
const cJSON *client_send_framed(const char *json);
void client_idle(void);

const char *uri_for(const char *path);
const char *json_quoted(const char *text);

/* Opens a file with this text, or changes it if it is open. The cursor goes to CURSOR, if any. */
void client_edit(const char *path, const char *text);
void client_close(const char *path);
void client_move(const char *path, int line, int character);

/* The whole reply to textDocument/METHOD at the cursor. `more` is empty, or members after a comma.
 */
const cJSON *client_ask(const char *method, const char *more);
const cJSON *client_result(const char *method, const char *more);

/* A member by its path, such as "range.start.line" or "items.0"; or NULL. */
const cJSON *member(const cJSON *json, const char *path);
const char *text_member(const cJSON *json, const char *path);

/* As "0:4-0:9". */
const char *range_text(const cJSON *range);

/* The last that were published for a file, and the same as lines of "RANGE MESSAGE". */
const cJSON *diagnostics_of(const char *path);
const char *diagnostics_text(const char *path);

/* Lets the server idle until a file's diagnostics hold this, or are empty if it is "". */
void await_diagnostics(const char *path, const char *part);

const char *apply_edits(const char *text, const cJSON *edits);

#endif
