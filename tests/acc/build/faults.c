/* Makes one call fail in a copy of acc. $ACC_FAULT is a kind and a number, such as "write 3":
 *
 *   memory N  the Nth allocation fails
 *   write N   the Nth change to the disk fails
 *   full N    from the Nth change on, those that need room fail
 *   kill N    the process is killed at the Nth change
 *   no-ids    no call fails, but every file has the id 0, as in some shared folders
 *   one-tick  no call fails, but the files' clock never moves on, so an edit can keep a whole stamp
 *   no-times  no call fails, but every file seems old and unchanged
 *   reads     no call fails, but each file that is read is named on the standard output
 *
 * "fault" on the standard output shows that the run got that far. */
#include "runtime/io/file.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_due(const char *kind, bool lasts, int cause) {
    static _Atomic long calls;
    const char *fault = getenv("ACC_FAULT");
    if (!fault || strncmp(fault, kind, strlen(kind)) != 0)
        return false;
    long call = ++calls, due = strtol(fault + strlen(kind), NULL, 10);
    if (call == due && write(STDOUT_FILENO, "fault\n", 6) < 0)
        abort();
    if (call != due && !(lasts && call > due))
        return false;
    errno = cause;
    return true;
}

static bool fault_is(const char *kind) {
    const char *fault = getenv("ACC_FAULT");
    return fault && strcmp(fault, kind) == 0;
}

static bool memory_fails(void) {
    return is_due("memory", false, ENOMEM);
}

static bool change_fails(bool needs_room) {
    if (is_due("kill", false, 0))
        raise(SIGKILL);
    return is_due("write", false, EIO) || (needs_room && is_due("full", true, ENOSPC));
}

/* The linker gives these names. */
// NOLINTBEGIN(bugprone-reserved-identifier)
#define WRAP(type, name, parameters, arguments, fails, failure) \
    type __real_##name parameters;                              \
    type __wrap_##name parameters {                             \
        return fails ? failure : __real_##name arguments;       \
    }

WRAP(void *, malloc, (size_t size), (size), memory_fails(), NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), memory_fails(), NULL)
WRAP(void *, realloc, (void *block, size_t size), (block, size), memory_fails(), NULL)
WRAP(char *, strdup, (const char *text), (text), memory_fails(), NULL)
WRAP(DIR *, opendir, (const char *path), (path), memory_fails(), NULL)
WRAP(int, mkdir, (const char *path, mode_t mode), (path, mode), change_fails(true), -1)
WRAP(int, rename, (const char *from, const char *to), (from, to), change_fails(false), -1)
WRAP(int, remove, (const char *path), (path), change_fails(false), -1)

void __real_acc_stamp_identify(acc_stamp *stamp, const char *path);

void __wrap_acc_stamp_identify(acc_stamp *stamp, const char *path) {
    if (fault_is("no-ids"))
        stamp->number = 0;
    if (fault_is("one-tick"))
        stamp->modified = stamp->changed = INT64_MAX / 2;
    if (fault_is("no-times"))
        stamp->modified = stamp->changed = 0;
    __real_acc_stamp_identify(stamp, path);
}

FILE *__real_acc_file_open(const char *path);

FILE *__wrap_acc_file_open(const char *path) {
    if (fault_is("reads"))
        puts(path);
    return __real_acc_file_open(path);
}

size_t __real_fwrite(const void *bytes, size_t size, size_t count, FILE *stream);

/* A failed write leaves half of its bytes. */
size_t __wrap_fwrite(const void *bytes, size_t size, size_t count, FILE *stream) {
    bool fails = stream != stdout && stream != stderr && change_fails(true);
    int cause = errno;
    size_t written = __real_fwrite(bytes, size, fails ? count / 2 : count, stream);
    if (fails) {
        fgetc(stream); /* which is open for writing, so this sets its error flag */
        errno = cause;
    }
    return written;
}
// NOLINTEND(bugprone-reserved-identifier)
