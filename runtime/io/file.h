/* Files by UTF-8 path, on POSIX and Windows. A call that fails sets errno. */
#ifndef ACC_IO_FILE_H
#define ACC_IO_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* fopen. */
FILE *acc_file_open(const char *path, const char *mode);

/* The whole file, from malloc, with a NUL after `size`. Over `limit` bytes it fails with EFBIG. */
void *acc_file_read(const char *path, size_t limit, size_t *size);

/* Replaces the file in one step, or leaves it as it was. */
bool acc_file_write(const char *path, const void *bytes, size_t size);

/* The absolute path with links resolved, from malloc: equal for two names of one file. */
char *acc_path_resolve(const char *path);

bool acc_is_folder(const char *path);

#endif
