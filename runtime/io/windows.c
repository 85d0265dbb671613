/* The file system calls of system.h, on Windows. Its watcher is in windows_watcher.c. */
#include "runtime/io/system.h"
#include "runtime/io/windows_text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

/* Windows counts in tenths of a microsecond from 1601. */
static int64_t nanoseconds(uint64_t time) {
    return (int64_t)((time - 116444736000000000) * 100);
}

static uint64_t join(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static acc_file_kind kind_of(DWORD attributes) {
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? ACC_FOLDER : ACC_REGULAR;
}

static HANDLE open_to_ask(const char *path) {
    return acc_windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

bool acc_file_stamp(const char *path, acc_stamp *stamp) {
    *stamp = (acc_stamp){0};
    HANDLE file = open_to_ask(path);
    if (!file)
        return false;
    BY_HANDLE_FILE_INFORMATION facts = {0};
    FILE_BASIC_INFO times = {0};
    if (GetFileType(file) != FILE_TYPE_DISK)
        stamp->kind = ACC_SPECIAL;
    else if (acc_windows_check(
                 GetFileInformationByHandle(file, &facts) &&
                 GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times)))
        *stamp = (acc_stamp){.device = facts.dwVolumeSerialNumber,
                             .number = join(facts.nFileIndexHigh, facts.nFileIndexLow),
                             .size = join(facts.nFileSizeHigh, facts.nFileSizeLow),
                             .modified = nanoseconds(times.LastWriteTime.QuadPart),
                             /* FAT keeps no time of change. */
                             .changed = nanoseconds(times.ChangeTime.QuadPart
                                                        ? times.ChangeTime.QuadPart
                                                        : times.LastWriteTime.QuadPart),
                             .kind = kind_of(facts.dwFileAttributes)};
    CloseHandle(file);
    return stamp->kind != ACC_MISSING;
}

int64_t acc_file_clock(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return nanoseconds(join(now.dwHighDateTime, now.dwLowDateTime));
}

/* Not _wfopen, which has no "x", and whose files no one else can rename or remove. */
FILE *acc_file_open(const char *path, const char *mode) {
    bool reads = mode[0] == 'r', appends = mode[0] == 'a', both = strchr(mode, '+');
    DWORD access = (reads || both ? GENERIC_READ : 0) | (!reads || both ? GENERIC_WRITE : 0);
    DWORD writing = strchr(mode, 'x') ? CREATE_NEW : appends ? OPEN_ALWAYS : CREATE_ALWAYS;
    HANDLE file = acc_windows_open(path, access, reads ? OPEN_EXISTING : writing, 0);
    if (!file) {
        int cause = errno;
        acc_stamp stamp;
        if (cause == EACCES && acc_file_stamp(path, &stamp) && stamp.kind == ACC_FOLDER)
            cause = writing == CREATE_NEW ? EEXIST : EISDIR;
        errno = cause;
        return NULL;
    }
    int descriptor = _open_osfhandle((intptr_t)file, appends ? _O_APPEND : 0);
    if (descriptor < 0) {
        CloseHandle(file);
        return NULL;
    }
    FILE *stream = _fdopen(descriptor, (char[]){mode[0], 'b', both ? '+' : '\0', '\0'});
    if (!stream)
        _close(descriptor);
    return stream;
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

bool acc_file_rename(const char *from, const char *to) {
    wchar_t *wide_from = acc_wide_path(from), *wide_to = acc_wide_path(to);
    bool renamed = wide_from && wide_to && replace_patiently(wide_from, wide_to);
    free(wide_from);
    free(wide_to);
    return renamed;
}

bool acc_file_remove(const char *path) {
    wchar_t *wide = acc_wide_path(path);
    bool removed = wide && acc_windows_check(kind_of(GetFileAttributesW(wide)) == ACC_FOLDER
                                                 ? RemoveDirectoryW(wide)
                                                 : DeleteFileW(wide));
    free(wide);
    return removed;
}

/* A new file inherits its folder's. */
void acc_file_copy_permissions(const char *from, const char *to) {
    (void)from, (void)to;
}

/* \\?\C:\x becomes C:/x, and \\?\UNC\server\x becomes //server/x. */
static char *plain_path(wchar_t *path) {
    for (wchar_t *separator = path; (separator = wcschr(separator, L'\\'));)
        *separator = L'/';
    if (wcsncmp(path, L"//?/UNC/", 8) == 0) {
        path[6] = L'/';
        return acc_narrow(path + 6);
    }
    return acc_narrow(wcsncmp(path, L"//?/", 4) == 0 ? path + 4 : path);
}

char *acc_path_resolve(const char *path) {
    HANDLE file = open_to_ask(path);
    if (!file)
        return NULL;
    DWORD count = GetFinalPathNameByHandleW(file, NULL, 0, FILE_NAME_NORMALIZED);
    /* Some RAM disks and shared folders cannot tell. */
    wchar_t *wide = count ? calloc(count + 1, sizeof *wide) : acc_wide_path(path);
    if (wide && count)
        GetFinalPathNameByHandleW(file, wide, count + 1, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    char *resolved = wide ? plain_path(wide) : NULL;
    free(wide);
    return resolved;
}

bool acc_folder_make(const char *path) {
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

static bool visit_entry(const char *folder, const WIN32_FIND_DATAW *entry, acc_entry_visitor *visit,
                        void *context) {
    if (wcscmp(entry->cFileName, L".") == 0 || wcscmp(entry->cFileName, L"..") == 0)
        return true;
    char *name = acc_narrow(entry->cFileName);
    char *path = name ? path_in(folder, name) : NULL;
    bool named = path;
    if (named) {
        acc_stamp target = {.kind = kind_of(entry->dwFileAttributes)};
        if (entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT)
            acc_file_stamp(path, &target);
        visit(context, name, target.kind);
    }
    free(path);
    free(name);
    return named;
}

bool acc_folder_list(const char *path, acc_entry_visitor *visit, void *context) {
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
acc_lock *acc_folder_lock(const char *path) {
    acc_stamp folder;
    if (!acc_file_stamp(path, &folder))
        return NULL;
    char name[64];
    snprintf(name, sizeof name, "Local\\acc-%" PRIx64 "-%" PRIx64, folder.device, folder.number);
    HANDLE mutex = CreateMutexA(NULL, FALSE, name);
    if (acc_windows_check(mutex))
        WaitForSingleObject(mutex, INFINITE);
    return mutex;
}

void acc_folder_unlock(acc_lock *lock) {
    if (lock) {
        ReleaseMutex(lock);
        CloseHandle(lock);
    }
}

bool acc_is_terminal(FILE *stream) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives a handle as a number */
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}
