/* Turns file: URIs into paths, and back. */
#include "acc/editor/uri.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static Buffer percent_decoded(const char *text) {
    Buffer decoded = {0};
    buffer_append(&decoded, "", 0);
    for (; *text; text++) {
        char byte = *text;
        if (byte == '%' && isxdigit((uint8_t)text[1]) && isxdigit((uint8_t)text[2])) {
            byte = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        }
        buffer_append(&decoded, &byte, 1);
    }
    return decoded;
}

static bool starts_with_drive(const char *path) {
    return isalpha((uint8_t)path[0]) && path[1] == ':';
}

char *path_of_uri(const char *uri, PathStyle style) {
    static const char scheme[] = "file:", own_host[] = "//localhost/";
    if (strncasecmp(uri, scheme, strlen(scheme)) != 0)
        return NULL;
    Buffer decoded = percent_decoded(uri + strlen(scheme));
    const char *path = decoded.items;
    bool has_nul = strlen(path) < decoded.count;
    if (strncasecmp(path, own_host, strlen(own_host)) == 0)
        path += strlen(own_host) - 1;
    else if (strncmp(path, "///", 3) == 0)
        path += 2;
    /* What still starts with two slashes is on another host, which Windows reaches by that path. */
    bool is_good = !has_nul && path[0] == '/' && (path[1] != '/' || style == WINDOWS_PATHS);
    if (is_good && style == WINDOWS_PATHS && starts_with_drive(path + 1))
        path++;
    char *result = is_good ? text_format("%s", path) : NULL;
    free(decoded.items);
    return result;
}

char *uri_of_path(const char *path, PathStyle style) {
    bool is_windows = style == WINDOWS_PATHS, has_drive = is_windows && starts_with_drive(path);
    Buffer uri = {0};
    buffer_format(&uri, "%s",
                  has_drive                                ? "file:///"
                  : is_windows && strspn(path, "/\\") == 2 ? "file:"
                                                           : "file://");
    for (const char *next = path; *next; next++) {
        uint8_t byte = is_windows && *next == '\\' ? '/' : (uint8_t)*next;
        bool is_plain = (byte < 0x80 && isalnum(byte)) || strchr("/-._~", byte) ||
                        (has_drive && next == path + 1);
        buffer_format(&uri, is_plain ? "%c" : "%%%02X", byte);
    }
    return uri.items;
}
