/* The calls of files.h that go to the system, on Windows. */
#include "base/files.h"
#include "runtime/io/windows_text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

int64_t file_clock(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return acc_windows_time((uint64_t)now.dwHighDateTime << 32 | now.dwLowDateTime);
}

FILE *file_open_new(const char *path) {
    return acc_windows_stream(path, GENERIC_WRITE, CREATE_NEW, "wb");
}

FILE *file_open_end(const char *path) {
    return acc_windows_stream(path, GENERIC_WRITE, OPEN_ALWAYS, "ab");
}

/* Other reparse points, such as the files of a OneDrive folder, are no links. */
bool file_is_link(const char *path) {
    HANDLE file = acc_windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                                   FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
    if (!file)
        return false;
    FILE_ATTRIBUTE_TAG_INFO facts = {0};
    GetFileInformationByHandleEx(file, FileAttributeTagInfo, &facts, sizeof facts);
    CloseHandle(file);
    return (facts.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(facts.ReparseTag);
}

bool file_is_locked(const char *path) {
    HANDLE file = acc_windows_open(path, GENERIC_READ, OPEN_EXISTING, 0);
    if (file)
        CloseHandle(file);
    return !file && errno == EBUSY;
}

bool file_is_read_only(const char *path) {
    wchar_t *wide = acc_wide_path(path);
    DWORD attributes = wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    free(wide);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_READONLY;
}

/* A file cannot be replaced while it is open. Its reader, be it the player or a virus scanner, is
 * soon done. */
static bool replace_patiently(const wchar_t *from, const wchar_t *to) {
    enum { LONGEST_PAUSE_MILLISECONDS = 1024 };
    for (DWORD pause = 1; !acc_windows_check(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING));
         pause *= 2) {
        if ((errno != EACCES && errno != EBUSY) || pause > LONGEST_PAUSE_MILLISECONDS)
            return false;
        Sleep(pause);
    }
    return true;
}

bool file_rename(const char *from, const char *to) {
    wchar_t *wide_from = acc_wide_path(from), *wide_to = acc_wide_path(to);
    bool renamed = wide_from && wide_to && replace_patiently(wide_from, wide_to);
    free(wide_from);
    free(wide_to);
    return renamed;
}

bool file_remove(const char *path) {
    wchar_t *wide = acc_wide_path(path);
    bool removed =
        wide && acc_windows_check(acc_windows_kind(GetFileAttributesW(wide)) == ACC_FOLDER
                                      ? RemoveDirectoryW(wide)
                                      : DeleteFileW(wide));
    free(wide);
    return removed;
}

/* A new file inherits its folder's. */
void file_copy_permissions(const char *from, const char *to) {
    (void)from, (void)to;
}

bool folder_make(const char *path) {
    wchar_t *wide = acc_wide_path(path);
    bool made = wide && acc_windows_check(CreateDirectoryW(wide, NULL));
    free(wide);
    return made;
}

static char *path_in(const char *folder, const char *name) {
    size_t size = strlen(folder) + strlen(name) + sizeof "/";
    char *path = malloc(size);
    /* An empty path, a drive ("C:") and a root must not gain a separator. */
    bool ended = !*folder || strchr(ACC_SEPARATORS ":", folder[strlen(folder) - 1]);
    if (path)
        snprintf(path, size, "%s%s%s", folder, ended ? "" : "/", name);
    return path;
}

static bool visit_entry(const char *folder, const WIN32_FIND_DATAW *entry, EntryVisitor *visit,
                        void *context) {
    if (wcscmp(entry->cFileName, L".") == 0 || wcscmp(entry->cFileName, L"..") == 0)
        return true;
    char *name = acc_narrow(entry->cFileName);
    char *path = name ? path_in(folder, name) : NULL;
    bool named = path;
    if (named) {
        acc_stamp target = {.kind = acc_windows_kind(entry->dwFileAttributes)};
        if (entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT)
            acc_file_stamp(path, &target);
        visit(context, name, target.kind);
    }
    free(path);
    free(name);
    return named;
}

bool folder_list(const char *path, EntryVisitor *visit, void *context) {
    char *pattern = path_in(path, "*");
    wchar_t *wide = pattern ? acc_wide_path(pattern) : NULL;
    free(pattern);
    if (!wide)
        return false;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileExW(wide, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL,
                                     FIND_FIRST_EX_LARGE_FETCH);
    /* An empty drive has not even a ".". */
    bool listed =
        acc_windows_check(search != INVALID_HANDLE_VALUE || GetLastError() == ERROR_FILE_NOT_FOUND);
    free(wide);
    if (search == INVALID_HANDLE_VALUE)
        return listed;
    while ((listed = visit_entry(path, &entry, visit, context)) && FindNextFileW(search, &entry))
        continue;
    listed = listed && acc_windows_check(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return listed;
}

/* A lock is a mutex named after the folder's identity. */
static HANDLE open_mutex(const char *path, bool takes_if_new) {
    acc_stamp folder;
    if (!acc_file_stamp(path, &folder))
        return NULL;
    char name[64];
    snprintf(name, sizeof name, "Local\\acc-%" PRIx64 "-%" PRIx64, folder.device, folder.number);
    HANDLE mutex = CreateMutexA(NULL, takes_if_new, name);
    acc_windows_check(mutex);
    return mutex;
}

FolderLock *folder_lock(const char *path) {
    HANDLE mutex = open_mutex(path, false);
    if (mutex)
        WaitForSingleObject(mutex, INFINITE);
    return mutex;
}

/* A mutex exists only while some process has it open. */
FolderLock *folder_try_lock(const char *path) {
    HANDLE mutex = open_mutex(path, true);
    if (!mutex || GetLastError() != ERROR_ALREADY_EXISTS)
        return mutex;
    CloseHandle(mutex);
    errno = EBUSY;
    return NULL;
}

void folder_unlock(FolderLock *lock) {
    if (lock) {
        ReleaseMutex(lock);
        CloseHandle(lock);
    }
}
