/* Where the files of a built set come from: a folder, which is never left, or memory. */
#ifndef ACC_ASSETS_ORIGIN_H
#define ACC_ASSETS_ORIGIN_H

#include <acc.h>

typedef struct acc_origin {
    const char *folder; /* as the caller named it; NULL for memory */
    const char *root;   /* the same with links resolved */
    const acc_file *files;
    size_t file_count;
    const acc_file **by_path; /* the usable files, sorted */
    bool skips_textures;
    acc_error *error; /* may be NULL */
} acc_origin;

/* Fills the error with a message about a file of the set, and gives false. */
bool acc_origin_fail(const acc_origin *origin, const char *path, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* For an origin in memory, sets `by_path`, from malloc, and counts only those files. False after
 * filling the error. */
bool acc_origin_index_files(acc_origin *origin);

/* The whole file, from malloc, or NULL after filling the error. Then errno is ENOENT only if there
 * is no such file. */
void *acc_origin_read(const acc_origin *origin, const char *path, size_t limit, size_t *size);

/* "folder/path", from malloc. */
char *acc_origin_join(const char *folder, const char *path);

#endif
