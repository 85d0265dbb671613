/* Reads the files of a built set, which may come from a stranger. */
#include "runtime/assets/origin.h"

#include "runtime/io/file.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool acc_origin_fail(const acc_origin *origin, const char *path, const char *format, ...) {
    char *text = origin->error->text;
    /* Paths are cut short, to leave room for the reason. */
    int length = snprintf(text, sizeof origin->error->text,
                          "%.400s%s%.400s: ", origin->folder ? origin->folder : "",
                          origin->folder ? "/" : "", path);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, sizeof origin->error->text - length, format, arguments);
    va_end(arguments);
    /* A stranger's path must not steer the terminal that shows it. */
    for (; *text; text++)
        if ((unsigned char)*text < ' ')
            *text = '?';
    return false;
}

char *acc_origin_join(const char *folder, const char *path) {
    size_t size = strlen(folder) + strlen(path) + 2;
    char *joined = malloc(size);
    if (joined)
        snprintf(joined, size, "%s/%s", folder, path);
    return joined;
}

static const acc_file *find_in_memory(const acc_origin *origin, const char *path) {
    for (size_t i = 0; i < origin->file_count; i++)
        if (strcmp(origin->files[i].path, path) == 0)
            return &origin->files[i];
    return NULL;
}

/* Any doubt counts as yes, so that reading the file reports it. */
bool acc_origin_has(const acc_origin *origin, const char *path) {
    if (!origin->folder)
        return find_in_memory(origin, path);
    char *joined = acc_origin_join(origin->root, path);
    acc_stamp stamp;
    bool has = !joined || acc_file_stamp(joined, &stamp) || errno != ENOENT;
    free(joined);
    return has;
}

/* By the rules of every system, so that a set is good on all or on none. */
static bool names_inside(const char *path) {
    if (path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':'))
        return false;
    while (*path) {
        size_t length = strcspn(path, "/\\");
        if (length == 2 && strncmp(path, "..", 2) == 0)
            return false;
        path += length + (path[length] != '\0');
    }
    return true;
}

static bool lies_inside(const char *resolved, const char *root) {
    size_t length = strlen(root);
    while (length > 0 && strchr(ACC_SEPARATORS, root[length - 1]))
        length--;
    return strncmp(resolved, root, length) == 0 && strchr(ACC_SEPARATORS, resolved[length]);
}

static void *read_from_folder(const acc_origin *origin, const char *path, size_t limit,
                              size_t *size) {
    char *joined = acc_origin_join(origin->root, path);
    char *resolved = joined ? acc_path_resolve(joined) : NULL;
    void *bytes = NULL;
    if (resolved && !lies_inside(resolved, origin->root))
        acc_origin_fail(origin, path, "a link leads outside the built folder");
    else if (!resolved || !(bytes = acc_file_read(resolved, limit, size)))
        acc_origin_fail(origin, path, "%s",
                        errno == EINVAL ? "this is not a regular file" : strerror(errno));
    free(resolved);
    free(joined);
    return bytes;
}

static void *copy_from_memory(const acc_origin *origin, const char *path, size_t limit,
                              size_t *size) {
    const acc_file *file = find_in_memory(origin, path);
    void *bytes = file && file->size <= limit ? malloc(file->size + 1) : NULL;
    if (!bytes) {
        acc_origin_fail(origin, path, "%s",
                        strerror(!file                ? ENOENT
                                 : file->size > limit ? EFBIG
                                                      : ENOMEM));
        return NULL;
    }
    *size = file->size;
    return file->size ? memcpy(bytes, file->bytes, file->size) : bytes;
}

void *acc_origin_read(const acc_origin *origin, const char *path, size_t limit, size_t *size) {
    if (!names_inside(path)) {
        acc_origin_fail(origin, path, "this path leads outside the built folder");
        return NULL;
    }
    return (origin->folder ? read_from_folder : copy_from_memory)(origin, path, limit, size);
}
