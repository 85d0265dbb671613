/* Cuts a stream of bytes into messages, and frames the replies. */
#include "acc/editor/lsp/transport.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

enum { MESSAGE_LIMIT = 64 << 20, HEADER_LIMIT = 4096 };

/* The offset just past the first empty line; or 0. */
static size_t find_body(const char *text, size_t size) {
    for (size_t i = 0; i + 1 < size; i++) {
        size_t next = i + 1 + (text[i + 1] == '\r');
        if (text[i] == '\n' && text[next] == '\n')
            return next + 1;
    }
    return 0;
}

/* -1 if there is none. The field may follow the remains of a message whose length was wrong, so
 * one such message does not spoil those after it. */
static int64_t content_length(const char *header, size_t size) {
    static const char field[] = "Content-Length:";
    for (size_t i = size; i-- > 0;) {
        if (strncasecmp(header + i, field, strlen(field)) != 0)
            continue;
        const char *digits = header + i + strlen(field);
        digits += strspn(digits, " \t");
        char *end = NULL;
        int64_t length = isdigit((uint8_t)*digits) ? strtoll(digits, &end, 10) : -1;
        return end && isspace((uint8_t)*end) ? length : -1;
    }
    return -1;
}

/* The value of an escape such as \u00e9 at the text; or -1. */
static int32_t escaped_unit(const char *text, const char *end) {
    if (end - text < 6 || text[0] != '\\' || text[1] != 'u')
        return -1;
    char digits[] = {text[2], text[3], text[4], text[5], '\0'};
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? (int32_t)strtol(digits, NULL, 16) : -1;
}

/* An editor's text may hold a NUL, at which cJSON would cut it short, or half of a surrogate pair,
 * for which it would refuse the message. Each becomes U+FFFD, which is as wide. */
static void replace_bad_escapes(char *text, const char *end) {
    while (text < end && (text = memchr(text, '\\', (size_t)(end - text)))) {
        int32_t unit = escaped_unit(text, end);
        bool is_pair =
            unit >> 10 == 0xd800 >> 10 && escaped_unit(text + 6, end) >> 10 == 0xdc00 >> 10;
        if (!is_pair && (unit == 0 || (unit >= 0xd800 && unit <= 0xdfff)))
            memcpy(text + 2, (char[]){'f', 'f', 'f', 'd'}, 4);
        text += is_pair ? 12 : MIN(2, end - text);
    }
}

static bool wait_for_more(Incoming *incoming) {
    Buffer *bytes = &incoming->bytes;
    if (incoming->taken > 0)
        memmove(bytes->items, bytes->items + incoming->taken, bytes->count - incoming->taken + 1);
    bytes->count -= incoming->taken;
    incoming->taken = 0;
    return false;
}

bool message_take(Incoming *incoming, cJSON **message, const char **problem) {
    size_t size = incoming->bytes.count - incoming->taken;
    char *header = size ? incoming->bytes.items + incoming->taken : NULL;
    size_t body = find_body(header, size);
    if (!body) {
        incoming->taken += size - MIN(size, HEADER_LIMIT);
        return wait_for_more(incoming);
    }
    int64_t length = content_length(header, body);
    *message = NULL;
    if (length < 0 || length > MESSAGE_LIMIT) {
        *problem = length < 0 ? "the header has no valid Content-Length"
                              : "the message is over the limit of 64 MiB";
        incoming->taken += body;
        return true;
    }
    if (size - body < (size_t)length)
        return wait_for_more(incoming);
    replace_bad_escapes(header + body, header + body + length);
    *message = cJSON_ParseWithLength(header + body, (size_t)length);
    *problem = "the message is not valid JSON";
    incoming->taken += body + (size_t)length;
    return true;
}

/* A comment may be in any 8-bit encoding, but a message must be UTF-8. */
static void replace_bad_bytes(char *text) {
    while (*text) {
        int32_t character = 0;
        utf8proc_ssize_t size =
            (uint8_t)*text < 0x80 ? 1 : utf8proc_iterate((const uint8_t *)text, -1, &character);
        if (size < 0)
            *text = '?';
        text += MAX(size, 1);
    }
}

void message_append(Buffer *output, cJSON *message) {
    cJSON_AddStringToObject(message, "jsonrpc", "2.0");
    char *text = memory_checked(cJSON_PrintUnformatted(message));
    replace_bad_bytes(text);
    buffer_format(output, "Content-Length: %zu\r\n\r\n", strlen(text));
    buffer_append(output, text, strlen(text));
    cJSON_free(text);
    cJSON_Delete(message);
}
