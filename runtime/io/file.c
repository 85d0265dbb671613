/* Whole files and chains of folders, from the calls of system.h. */
#include "runtime/io/file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void *acc_file_read(const char *path, size_t limit, size_t *size) {
    acc_stamp stamp;
    if (!acc_file_stamp(path, &stamp))
        return NULL;
    if (stamp.kind != ACC_REGULAR || stamp.size > limit || stamp.size >= SIZE_MAX) {
        errno = stamp.kind == ACC_REGULAR ? EFBIG : stamp.kind == ACC_FOLDER ? EISDIR : EINVAL;
        return NULL;
    }
    FILE *file = acc_file_open(path, "rb");
    if (!file)
        return NULL;
    setvbuf(file, NULL, _IONBF, 0); /* one read, straight into the result */
    char *bytes = malloc((size_t)stamp.size + 1);
    if (bytes) {
        *size = fread(bytes, 1, (size_t)stamp.size, file);
        bytes[*size] = '\0';
    }
    int cause = bytes ? errno : ENOMEM;
    if (ferror(file)) {
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    errno = cause;
    return bytes;
}

/* Closes a stream, and tells whether all that was written to it arrived. */
static bool close_written(FILE *stream) {
    bool failed = ferror(stream);
    int cause = errno ? errno : EIO;
    if (fclose(stream) != 0)
        return false;
    errno = cause;
    return !failed;
}

/* The temporary lies beside the file, because a rename cannot leave its file system. */
static bool open_temporary(acc_writer *writer) {
    size_t folder_length = strlen(writer->path);
    while (folder_length > 0 && !strchr(ACC_SEPARATORS, writer->path[folder_length - 1]))
        folder_length--;
    size_t size = folder_length + sizeof ".acc-0123456789abcdef";
    char *temporary = malloc(size);
    if (!temporary)
        return false;
    uint64_t number = (uint64_t)acc_file_clock();
    do {
        snprintf(temporary, size, "%.*s.acc-%" PRIx64, (int)folder_length, writer->path, number++);
        writer->stream = acc_file_open(temporary, "wbx");
    } while (!writer->stream && errno == EEXIST);
    if (!writer->stream) {
        free(temporary);
        return false;
    }
    writer->temporary = temporary;
    acc_file_copy_permissions(writer->path, temporary);
    return true;
}

bool acc_writer_open(acc_writer *writer, const char *path) {
    *writer = (acc_writer){0};
    acc_stamp stamp;
    bool exists = acc_file_stamp(path, &stamp);
    /* These stand for an open stream, even when the shell has led it into a regular file. */
    bool is_stream = strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0;
    if (exists && (stamp.kind != ACC_REGULAR || is_stream)) {
        writer->stream = acc_file_open(path, "ab");
        return writer->stream;
    }
    writer->path = exists ? acc_path_resolve(path) : strdup(path); /* a link stays a link */
    if (writer->path && open_temporary(writer))
        return true;
    acc_writer_discard(writer);
    return false;
}

bool acc_writer_close(acc_writer *writer) {
    FILE *stream = writer->stream;
    writer->stream = NULL;
    return !stream || close_written(stream);
}

bool acc_writer_commit(acc_writer *writer) {
    bool written = acc_writer_close(writer) &&
                   (!writer->temporary || acc_file_rename(writer->temporary, writer->path));
    if (written) {
        free(writer->temporary);
        writer->temporary = NULL;
    }
    acc_writer_discard(writer);
    return written;
}

void acc_writer_discard(acc_writer *writer) {
    int cause = errno;
    if (writer->stream)
        fclose(writer->stream);
    if (writer->temporary)
        acc_file_remove(writer->temporary);
    free(writer->temporary);
    free(writer->path);
    *writer = (acc_writer){0};
    errno = cause;
}

bool acc_file_write(const char *path, const void *bytes, size_t size) {
    acc_writer writer;
    if (!acc_writer_open(&writer, path))
        return false;
    if (size > 0)
        fwrite(bytes, 1, size, writer.stream);
    return acc_writer_commit(&writer);
}

bool acc_file_create(const char *path, const void *bytes, size_t size) {
    FILE *stream = acc_file_open(path, "wbx");
    if (!stream)
        return false;
    if (size > 0)
        fwrite(bytes, 1, size, stream);
    if (close_written(stream))
        return true;
    int cause = errno;
    acc_file_remove(path);
    errno = cause;
    return false;
}

static bool ensure_folder(const char *path) {
    if (acc_folder_make(path))
        return true;
    int cause = errno == EEXIST ? ENOTDIR : errno;
    bool exists = acc_is_folder(path);
    errno = cause;
    return exists;
}

bool acc_folders_make(const char *path) {
    if (ensure_folder(path))
        return true;
    char *part = errno == ENOENT ? strdup(path) : NULL;
    if (!part)
        return false;
    /* A failure on the way may be only a drive or a server's name, so the last call decides. */
    int cause = 0;
    for (char *end = part; (end = strpbrk(end, ACC_SEPARATORS)); *end++ = '/') {
        *end = '\0';
        if (!ensure_folder(part) && errno != ENOENT)
            cause = errno;
    }
    free(part);
    if (ensure_folder(path))
        return true;
    errno = cause ? cause : errno;
    return false;
}

bool acc_is_folder(const char *path) {
    acc_stamp stamp;
    return acc_file_stamp(path, &stamp) && stamp.kind == ACC_FOLDER;
}

bool acc_same_file(const acc_stamp *a, const acc_stamp *b) {
    return a->kind != ACC_MISSING && a->kind == b->kind && a->device == b->device &&
           a->number == b->number;
}

bool acc_same_stamp(const acc_stamp *a, const acc_stamp *b) {
    return memcmp(a, b, sizeof *a) == 0;
}
