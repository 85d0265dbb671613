/* Reads the files of a built set, which may come from a stranger. */
#include "runtime/assets/origin.h"

#include "runtime/io/confine.h"
#include "runtime/io/file.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool acc_origin_fail(const acc_origin *origin, const char *path, const char *format, ...) {
    if (!origin->error)
        return false;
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

/* The two readers below set errno when they fail. This is its value for a path that leads outside
 * the folder. */
enum { LEADS_OUTSIDE = EXDEV };

static void *read_from_folder(const acc_origin *origin, const char *path, size_t limit,
                              size_t *size) {
    char *joined = acc_origin_join(origin->root, path);
    char *resolved = joined ? acc_path_resolve(joined) : NULL;
    bool outside = resolved && !acc_path_is_within(resolved, origin->root);
    void *bytes = resolved && !outside ? acc_file_read(resolved, limit, size) : NULL;
    int cause = outside ? LEADS_OUTSIDE : errno;
    free(resolved);
    free(joined);
    errno = cause;
    return bytes;
}

static int compare_paths(const void *left, const void *right) {
    return strcmp((*(const acc_file *const *)left)->path, (*(const acc_file *const *)right)->path);
}

static int compare_paths_then_places(const void *left, const void *right) {
    const acc_file *a = *(const acc_file *const *)left, *b = *(const acc_file *const *)right;
    int order = compare_paths(left, right);
    return order ? order : (a > b) - (a < b);
}

bool acc_origin_index_files(acc_origin *origin) {
    const acc_file **files = origin->by_path = calloc(origin->file_count + 1, sizeof(acc_file *));
    if (!files)
        return acc_origin_fail(origin, "sprites.dat", "out of memory");
    size_t usable = 0;
    for (size_t i = 0; i < origin->file_count; i++)
        if (origin->files[i].path && (origin->files[i].bytes || !origin->files[i].size))
            files[usable++] = &origin->files[i];
    qsort((void *)files, usable, sizeof(acc_file *), compare_paths_then_places);
    /* Of files with one path, the first counts. */
    origin->file_count = 0;
    for (size_t i = 0; i < usable; i++)
        if (i == 0 || compare_paths(&files[origin->file_count - 1], &files[i]) != 0)
            files[origin->file_count++] = files[i];
    return true;
}

static void *copy_from_memory(const acc_origin *origin, const char *path, size_t limit,
                              size_t *size) {
    const acc_file *wanted = &(acc_file){.path = path};
    const acc_file *const *found = bsearch((const void *)&wanted, (const void *)origin->by_path,
                                           origin->file_count, sizeof(acc_file *), compare_paths);
    if (!found) {
        errno = ENOENT;
        return NULL;
    }
    const acc_file *file = *found;
    void *bytes = file->size <= limit ? malloc(file->size + 1) : NULL;
    errno = file->size <= limit ? ENOMEM : EFBIG;
    *size = file->size;
    return bytes && file->size ? memcpy(bytes, file->bytes, file->size) : bytes;
}

void *acc_origin_read(const acc_origin *origin, const char *path, size_t limit, size_t *size) {
    void *bytes = NULL;
    errno = LEADS_OUTSIDE;
    if (acc_path_is_confined(path))
        bytes = (origin->folder ? read_from_folder : copy_from_memory)(origin, path, limit, size);
    int cause = errno;
    if (!bytes)
        acc_origin_fail(origin, path, "%s",
                        cause == LEADS_OUTSIDE ? "this leads outside the built folder"
                        : cause == EINVAL      ? "this is not a regular file"
                                               : strerror(cause));
    errno = cause;
    return bytes;
}
