/* The file system calls that posix.c and windows.c each provide. Paths are UTF-8, and a call that
 * fails sets errno. Include file.h, which adds the calls built on these. */
#ifndef ACC_IO_SYSTEM_H
#define ACC_IO_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef _WIN32
#define ACC_SEPARATORS "/\\"
#else
#define ACC_SEPARATORS "/"
#endif

typedef enum acc_file_kind { ACC_MISSING, ACC_REGULAR, ACC_FOLDER, ACC_SPECIAL } acc_file_kind;

/* What can be known of a file without reading it. Links are followed. */
typedef struct acc_stamp {
    uint64_t device, number; /* together they identify the file */
    uint64_t size;
    int64_t modified, changed; /* nanoseconds since 1970; a program cannot set `changed` back */
    uint64_t kind;             /* an acc_file_kind, wide enough to leave no padding */
} acc_stamp;

/* On failure the stamp is all zeros, and so ACC_MISSING. */
bool acc_file_stamp(const char *path, acc_stamp *stamp);

/* Now, on the clock of the stamps. */
int64_t acc_file_clock(void);

/* fopen. With "wbx" it fails with EEXIST if the path is taken. */
FILE *acc_file_open(const char *path, const char *mode);

/* Replaces `to`, if it exists, in one step. */
bool acc_file_rename(const char *from, const char *to);

/* Removes a file, a link or an empty folder. */
bool acc_file_remove(const char *path);

/* Gives `to` the permissions of `from`, where the system has them and allows it. */
void acc_file_copy_permissions(const char *from, const char *to);

/* The absolute path with links resolved, from malloc: equal for two names of one file. */
char *acc_path_resolve(const char *path);

/* Makes one folder. It fails with EEXIST if the path is taken. */
bool acc_folder_make(const char *path);

/* Visits each entry but "." and "..", in no set order. A link has the kind of what it leads to. */
typedef void acc_entry_visitor(void *context, const char *name, acc_file_kind kind);
bool acc_folder_list(const char *path, acc_entry_visitor *visit, void *context);

/* Waits until no other process holds the folder's lock, and takes it. The lock leaves nothing in
 * the folder and ends with the process. */
typedef struct acc_lock acc_lock;
acc_lock *acc_folder_lock(const char *path);
void acc_folder_unlock(acc_lock *lock); /* takes NULL too */

/* Hears of changes to the entries of some folders. */
typedef struct acc_watcher acc_watcher;
acc_watcher *acc_watcher_new(void);
bool acc_watcher_add(acc_watcher *watcher, const char *folder);
void acc_watcher_free(acc_watcher *watcher); /* takes NULL too */

/* True as soon as there has been a change since the last call, and false when the time is up or
 * a signal arrives. With NULL, as from a system that has no watchers, it only sleeps. */
bool acc_watcher_wait(acc_watcher *watcher, int milliseconds);

/* Whether a stream is a terminal that understands ANSI escapes. */
bool acc_is_terminal(FILE *stream);

#endif
