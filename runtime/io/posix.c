/* The file system calls of system.h, on POSIX. */
#include "runtime/io/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static int64_t nanoseconds(struct timespec time) {
    /* Unsigned, so that a date centuries away wraps. */
    return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

static acc_file_kind kind_of(const struct stat *status) {
    if (S_ISREG(status->st_mode))
        return ACC_REGULAR;
    return S_ISDIR(status->st_mode) ? ACC_FOLDER : ACC_SPECIAL;
}

bool acc_file_stamp(const char *path, acc_stamp *stamp) {
    struct stat status;
    *stamp = (acc_stamp){0};
    if (stat(path, &status) != 0)
        return false;
    *stamp = (acc_stamp){.device = status.st_dev,
                         .number = status.st_ino,
                         .size = (uint64_t)status.st_size,
                         .modified = nanoseconds(status.st_mtim),
                         .changed = nanoseconds(status.st_ctim),
                         .kind = kind_of(&status)};
    return true;
}

int64_t acc_file_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

FILE *acc_file_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool acc_file_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool acc_file_remove(const char *path) {
    return remove(path) == 0;
}

void acc_file_copy_permissions(const char *from, const char *to) {
    struct stat status;
    if (stat(from, &status) == 0)
        chmod(to, status.st_mode & 0777);
}

char *acc_path_resolve(const char *path) {
    return realpath(path, NULL);
}

bool acc_folder_make(const char *path) {
    return mkdir(path, 0777) == 0;
}

static acc_file_kind entry_kind(DIR *folder, const struct dirent *entry) {
    if (entry->d_type == DT_REG)
        return ACC_REGULAR;
    struct stat status;
    return fstatat(dirfd(folder), entry->d_name, &status, 0) == 0 ? kind_of(&status) : ACC_MISSING;
}

bool acc_folder_list(const char *path, acc_entry_visitor *visit, void *context) {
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
acc_lock *acc_folder_lock(const char *path) {
    DIR *folder = opendir(path);
    /* Some network file systems cannot lock a folder; there it is better to go on than to fail. */
    while (folder && flock(dirfd(folder), LOCK_EX) != 0 && errno == EINTR)
        continue;
    return (acc_lock *)folder;
}

void acc_folder_unlock(acc_lock *lock) {
    if (lock)
        closedir((DIR *)lock);
}

struct acc_watcher {
    int descriptor;
};

#ifdef __linux__
acc_watcher *acc_watcher_new(void) {
    acc_watcher *watcher = malloc(sizeof *watcher);
    if (watcher && (watcher->descriptor = inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) >= 0)
        return watcher;
    free(watcher);
    return NULL;
}

bool acc_watcher_add(acc_watcher *watcher, const char *folder) {
    return inotify_add_watch(watcher->descriptor, folder,
                             IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE |
                                 IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR) >= 0;
}
#else
acc_watcher *acc_watcher_new(void) {
    errno = ENOSYS;
    return NULL;
}

bool acc_watcher_add(acc_watcher *watcher, const char *folder) {
    (void)watcher, (void)folder;
    errno = ENOSYS;
    return false;
}
#endif

void acc_watcher_free(acc_watcher *watcher) {
    if (watcher)
        close(watcher->descriptor);
    free(watcher);
}

bool acc_watcher_wait(acc_watcher *watcher, int milliseconds) {
    struct pollfd wanted = {.fd = watcher ? watcher->descriptor : -1, .events = POLLIN};
    if (poll(&wanted, 1, milliseconds) <= 0)
        return false;
    char events[4096];
    while (read(wanted.fd, events, sizeof events) > 0)
        continue;
    return true;
}

bool acc_is_terminal(FILE *stream) {
    const char *type = getenv("TERM");
    return isatty(fileno(stream)) && !(type && strcmp(type, "dumb") == 0);
}
