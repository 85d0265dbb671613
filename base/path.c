/* Paths as text. */
#include "base/path.h"

#include "base/memory.h"
#include "runtime/io/file.h"

#include <string.h>
#include <strings.h>

static bool is_separator(char character) {
    return character && strchr(ACC_SEPARATORS, character);
}

bool path_is_absolute(const char *path) {
    return is_separator(path[0]) || (path[0] && path[1] == ':' && is_separator(path[2]));
}

bool path_ends_in(const char *path, const char *ending) {
    size_t length = strlen(path), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(path + length - ending_length, ending) == 0;
}

bool path_has_extension(const char *path, const char *extensions) {
    const char *extension = strrchr(path_name(path), '.');
    size_t length = extension ? strlen(extension) : 0;
    for (const char *known = extensions; extension && *known; known = strchr(known, ' ') + 1)
        if (strncasecmp(known, extension, length) == 0 && known[length] == ' ')
            return true;
    return false;
}

const char *path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1]))
        name--;
    return name;
}

static bool is_current(const char *folder) {
    return !*folder || strcmp(folder, ".") == 0;
}

const char *path_under(const char *folder, const char *path) {
    if (is_current(folder))
        return path_is_absolute(path) ? NULL : path;
    size_t length = strlen(folder);
    if (strncmp(folder, path, length) != 0)
        return NULL;
    if (!*path_name(folder) || !path[length])
        return path + length;
    return is_separator(path[length]) ? path + length + 1 : NULL;
}

char *path_join(const char *folder, const char *path) {
    if (is_current(folder) || path_is_absolute(path))
        folder = "";
    Buffer joined = {0};
    ARRAY_RESERVE(&joined, strlen(folder) + strlen(path) + 2);
    buffer_append(&joined, folder, strlen(folder));
    if (*path_name(folder))
        buffer_append(&joined, "/", 1);
    buffer_append(&joined, path, strlen(path));
    return joined.items;
}

char *path_folder(const char *path) {
    int length = (int)(path_name(path) - path);
    if (length == 0)
        return text_format(".");
    bool is_root = length == 1 || (length == 3 && path_is_absolute(path) && path[1] == ':');
    return text_format("%.*s", is_root ? length : length - 1, path);
}

char *path_of_text(const char *text, size_t length) {
    char *path = text_format("%.*s", (int)length, text);
    for (char *backslash = path; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    return path;
}
