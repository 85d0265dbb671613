/* Between our UTF-8 and errno, and the UTF-16 and error codes of Windows. */
#ifndef ACC_IO_WINDOWS_TEXT_H
#define ACC_IO_WINDOWS_TEXT_H

#include <stdbool.h>
#include <windows.h>

/* These give text from malloc, or NULL with errno set. */
wchar_t *acc_widen(const char *text);
char *acc_narrow(const wchar_t *text);

/* Absolute, and in the form that lifts the limit of 260 characters where it needs that. */
wchar_t *acc_wide_path(const char *path);

/* Returns `succeeded`. If that is false, it sets errno from GetLastError. */
bool acc_windows_check(bool succeeded);

/* CreateFileW, for a file or a folder, which others may still change, rename or remove. NULL with
 * errno set on failure. */
HANDLE acc_windows_open(const char *path, DWORD access, DWORD disposition, DWORD flags);

#endif
