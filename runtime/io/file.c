/* Files by UTF-8 path. */
#include "runtime/io/file.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

FILE *acc_file_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

void *acc_file_read(const char *path, size_t limit, size_t *size) {
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    if (!S_ISREG(status.st_mode) || (size_t)status.st_size > limit) {
        errno = S_ISREG(status.st_mode) ? EFBIG : S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return NULL;
    }
    FILE *file = acc_file_open(path, "rb");
    if (!file)
        return NULL;
    char *bytes = malloc((size_t)status.st_size + 1);
    if (bytes) {
        *size = fread(bytes, 1, (size_t)status.st_size, file);
        bytes[*size] = '\0';
    }
    if (ferror(file)) {
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    return bytes;
}

bool acc_file_write(const char *path, const void *bytes, size_t size) {
    char temporary[4200];
    snprintf(temporary, sizeof temporary, "%s.part", path);
    FILE *file = acc_file_open(temporary, "wb");
    if (!file)
        return false;
    bool written = fwrite(bytes, 1, size, file) == size;
    if (fclose(file) == 0 && written && rename(temporary, path) == 0)
        return true;
    int cause = errno;
    remove(temporary);
    errno = cause;
    return false;
}

char *acc_path_resolve(const char *path) {
    return realpath(path, NULL);
}

bool acc_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}
