/* Text, paths and errors, to and from the forms of Windows. */
#include "runtime/io/windows_text.h"

#include <errno.h>
#include <stdlib.h>
#include <wchar.h>

static int errno_of(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_DELETE_PENDING:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY:
        return ENOTEMPTY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    default:
        return EIO;
    }
}

bool acc_windows_check(bool succeeded) {
    if (!succeeded)
        errno = errno_of(GetLastError());
    return succeeded;
}

wchar_t *acc_widen(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *wide = acc_windows_check(count > 0) ? malloc(count * sizeof *wide) : NULL;
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *acc_narrow(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = acc_windows_check(size > 0) ? malloc(size) : NULL;
    if (narrow)
        WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

/* C:\x becomes \\?\C:\x, and \\server\x becomes \\?\UNC\server\x. There must be room for that. */
static void lift_length_limit(wchar_t *path) {
    bool on_server = path[0] == L'\\';
    if (on_server && (path[2] == L'?' || path[2] == L'.') && path[3] == L'\\')
        return;
    const wchar_t *prefix = on_server ? L"\\\\?\\UNC" : L"\\\\?\\", *rest = path + on_server;
    wmemmove(path + wcslen(prefix), rest, wcslen(rest) + 1);
    wmemcpy(path, prefix, wcslen(prefix));
}

wchar_t *acc_wide_path(const char *path) {
    enum { PREFIX_ROOM = 8, LONGEST_PLAIN_FOLDER = MAX_PATH - 13 };
    wchar_t *given = acc_widen(path), *full = NULL;
    DWORD count = given ? GetFullPathNameW(given, 0, NULL, NULL) : 0;
    if (given && acc_windows_check(count > 0) &&
        (full = calloc(count + PREFIX_ROOM, sizeof *full)) &&
        GetFullPathNameW(given, count, full, NULL) > LONGEST_PLAIN_FOLDER)
        lift_length_limit(full);
    free(given);
    return full;
}

HANDLE acc_windows_open(const char *path, DWORD access, DWORD disposition, DWORD flags) {
    wchar_t *wide = acc_wide_path(path);
    if (!wide)
        return NULL;
    HANDLE handle =
        CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    disposition, flags, NULL);
    bool opened = acc_windows_check(handle != INVALID_HANDLE_VALUE);
    free(wide);
    return opened ? handle : NULL;
}
