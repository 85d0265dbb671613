/* Changes files and folders, and lists folders, by UTF-8 path on POSIX and Windows. A call that
 * fails sets errno. Reading is in runtime/io/file.h, because games need it too. To write a
 * file that the user asked for, use output.h. */
#ifndef ACC_BASE_FILES_H
#define ACC_BASE_FILES_H

#include "runtime/io/file.h"

/* Now, on the clock of the files' stamps. The user can set it, so time work with base/clock.h. */
int64_t file_clock(void);

/* Opens a new file for writing. It fails with EEXIST if the path is taken. */
FILE *file_open_new(const char *path);

/* Opens a file or a device to write at its end. */
FILE *file_open_end(const char *path);

/* Closes a stream, and tells whether all that was written to it arrived. */
bool file_close(FILE *stream);

/* Whether the path itself is a symbolic link, even one that leads nowhere. */
bool file_is_link(const char *path);

/* Whether another program keeps a file from being read, which happens only on Windows. */
bool file_is_locked(const char *path);

/* Whether the file is marked as not to be written, even if this user could write it anyway. */
bool file_is_read_only(const char *path);

/* Replaces `to`, if it exists, in one step. */
bool file_rename(const char *from, const char *to);

/* Removes a file, a link or an empty folder. */
bool file_remove(const char *path);

/* Gives `to` the permissions of `from`, where the system has them and allows it. */
void file_copy_permissions(const char *from, const char *to);

/* Writes a new file. It fails with EEXIST if the path is taken, and leaves no part of a file. */
bool file_create(const char *path, const void *bytes, size_t size);

/* Makes a folder and those above it. One that exists is fine. */
bool folders_make(const char *path);

/* Makes one folder. It fails with EEXIST if the path is taken. */
bool folder_make(const char *path);

/* Visits each entry but "." and "..", in no set order. A link has the kind of what it leads to. */
typedef void EntryVisitor(void *context, const char *name, acc_file_kind kind);
bool folder_list(const char *path, EntryVisitor *visit, void *context);

/* Waits until no other process holds the folder's lock, and takes it. The lock leaves nothing in
 * the folder and ends with the process. */
typedef struct FolderLock FolderLock;
FolderLock *folder_lock(const char *path);

/* The same without waiting. It fails with EBUSY if the lock is held, even by this process. */
FolderLock *folder_try_lock(const char *path);
void folder_unlock(FolderLock *lock); /* takes NULL too */

#endif
