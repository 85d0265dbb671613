/* Files and folders by UTF-8 path, on POSIX and Windows. A call that fails sets errno. */
#ifndef ACC_IO_FILE_H
#define ACC_IO_FILE_H

#include "runtime/io/system.h"

/* The whole of a regular file, from malloc, with a NUL after `size`. Over `limit` bytes it fails
 * with EFBIG. */
void *acc_file_read(const char *path, size_t limit, size_t *size);

/* A file on its way to replacing another. What is no regular file, such as /dev/stdout, is
 * written to directly. */
typedef struct acc_writer {
    FILE *stream;
    char *path, *temporary;
} acc_writer;

bool acc_writer_open(acc_writer *writer, const char *path);

/* Tells whether all that was written arrived, and leaves the file to a later commit. */
bool acc_writer_close(acc_writer *writer);

/* Either ends the writer. Only a commit that succeeds changes the file. */
bool acc_writer_commit(acc_writer *writer);
void acc_writer_discard(acc_writer *writer);

/* Replaces the file in one step, or leaves it as it was. */
bool acc_file_write(const char *path, const void *bytes, size_t size);

/* Writes a new file. It fails with EEXIST if the path is taken, and leaves no part of a file. */
bool acc_file_create(const char *path, const void *bytes, size_t size);

/* Makes a folder and those above it. One that exists is fine. */
bool acc_folders_make(const char *path);

bool acc_is_folder(const char *path);

/* Whether two stamps are of one file, and whether that file is also unchanged. */
bool acc_same_file(const acc_stamp *a, const acc_stamp *b);
bool acc_same_stamp(const acc_stamp *a, const acc_stamp *b);

#endif
