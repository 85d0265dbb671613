/* Whether a path stays inside a folder. Nothing here looks at the disk. */
#ifndef ACC_IO_CONFINE_H
#define ACC_IO_CONFINE_H

#include <stdbool.h>

/* For a relative path with / between its parts. It goes by the rules of every system, so that a
 * path is good on all or on none. */
bool acc_path_is_confined(const char *path);

/* For two results of acc_path_resolve. A folder is within itself. */
bool acc_path_is_within(const char *resolved, const char *root);

#endif
