/* The calls of files.h that go to the system, on POSIX. */
#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>

int64_t file_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

FILE *file_open_new(const char *path) {
    return fopen(path, "wbx");
}

FILE *file_open_end(const char *path) {
    return fopen(path, "ab");
}

bool file_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool file_is_locked(const char *path) {
    (void)path;
    return false;
}

bool file_is_read_only(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH));
}

bool file_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool file_remove(const char *path) {
    return remove(path) == 0;
}

void file_copy_permissions(const char *from, const char *to) {
    struct stat status;
    if (stat(from, &status) == 0)
        chmod(to, status.st_mode & 0777);
}

bool folder_make(const char *path) {
    return mkdir(path, 0777) == 0;
}

static acc_file_kind entry_kind(DIR *folder, const struct dirent *entry) {
    if (entry->d_type == DT_REG)
        return ACC_REGULAR;
    struct stat status;
    if (fstatat(dirfd(folder), entry->d_name, &status, 0) != 0)
        return ACC_MISSING;
    return S_ISREG(status.st_mode)   ? ACC_REGULAR
           : S_ISDIR(status.st_mode) ? ACC_FOLDER
                                     : ACC_SPECIAL;
}

bool folder_list(const char *path, EntryVisitor *visit, void *context) {
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry; errno = 0, (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visit(context, entry->d_name, entry_kind(folder, entry));
    int cause = errno;
    closedir(folder);
    errno = cause;
    return cause == 0;
}

/* A lock is the open folder itself. */
FolderLock *folder_lock(const char *path) {
    DIR *folder = opendir(path);
    /* Some network file systems cannot lock a folder; there it is better to go on than to fail. */
    while (folder && flock(dirfd(folder), LOCK_EX) != 0 && errno == EINTR)
        continue;
    return (FolderLock *)folder;
}

FolderLock *folder_try_lock(const char *path) {
    DIR *folder = opendir(path);
    if (!folder || flock(dirfd(folder), LOCK_EX | LOCK_NB) == 0)
        return (FolderLock *)folder;
    int cause = errno == EWOULDBLOCK ? EBUSY : errno;
    closedir(folder);
    errno = cause;
    return NULL;
}

void folder_unlock(FolderLock *lock) {
    if (lock)
        closedir((DIR *)lock);
}
