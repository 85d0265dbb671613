/* The framing of the Language Server Protocol: a Content-Length header, and then JSON. */
#ifndef ACC_EDITOR_LSP_TRANSPORT_H
#define ACC_EDITOR_LSP_TRANSPORT_H

#include "base/memory.h"

#include <cJSON.h>
#include <stdbool.h>

/* Bytes that have arrived and are not taken yet. Empty when zeroed. */
typedef struct Incoming {
    Buffer bytes;
    size_t taken;
} Incoming;

/* False until a whole message is there. Then it gives either the message, which is to be deleted,
 * or NULL and what is wrong with it. */
bool message_take(Incoming *incoming, cJSON **message, const char **problem);

/* Appends a message with its header, and deletes it. */
void message_append(Buffer *output, cJSON *message);

#endif
