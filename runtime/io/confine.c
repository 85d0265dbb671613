/* Whether a path stays inside a folder. */
#include "runtime/io/confine.h"

#include "runtime/io/file.h"

#include <string.h>

bool acc_path_is_confined(const char *path) {
    if (strpbrk(path, "\\:"))
        return false;
    for (size_t length;; path += length + 1) {
        length = strcspn(path, "/");
        if (strspn(path, ". ") >= length) /* Windows reads ".. " as ".." */
            return false;
        if (!path[length])
            return true;
    }
}

bool acc_path_is_within(const char *resolved, const char *root) {
    size_t length = strlen(root);
    while (length > 0 && strchr(ACC_SEPARATORS, root[length - 1]))
        length--;
    return strncmp(resolved, root, length) == 0 && strchr(ACC_SEPARATORS, resolved[length]);
}
