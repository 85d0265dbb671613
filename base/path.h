/* Paths as text. Nothing here looks at the disk. */
#ifndef ACC_BASE_PATH_H
#define ACC_BASE_PATH_H

#include <stdbool.h>
#include <stddef.h>

bool path_is_absolute(const char *path);

/* Whether it has that ending, such as ".png", in any case. */
bool path_ends_in(const char *path, const char *ending);

/* What follows the last separator. */
const char *path_name(const char *path);

/* What path_join added to the folder to make this path, or NULL if it was not made so. */
const char *path_under(const char *folder, const char *path);

/* These two give text to free. A path under "." and an absolute path are left as they are. */
char *path_join(const char *folder, const char *path);
char *path_folder(const char *path); /* "." for a bare name */

/* A path as it is typed in a script or a list, with slashes for its backslashes. Free it. */
char *path_of_text(const char *text, size_t length);

/* Whether it has one of these in any case. Each has its dot, and a space after it. */
bool path_has_extension(const char *path, const char *extensions);

#endif
