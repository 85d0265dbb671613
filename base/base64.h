/* Base64, as in RFC 4648: for bytes within a web page or a data URL. */
#ifndef ACC_BASE_BASE64_H
#define ACC_BASE_BASE64_H

#include "base/memory.h"

/* With padding, and with no line breaks. */
void buffer_append_base64(Buffer *buffer, const void *bytes, size_t size);

#endif
