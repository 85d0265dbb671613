/* The file: URIs by which an editor names files (RFC 8089). */
#ifndef ACC_EDITOR_URI_H
#define ACC_EDITOR_URI_H

typedef enum PathStyle { POSIX_PATHS, WINDOWS_PATHS } PathStyle;

#ifdef _WIN32
#define NATIVE_PATHS WINDOWS_PATHS
#else
#define NATIVE_PATHS POSIX_PATHS
#endif

/* Both give text to free. The first gives NULL for a URI that names no file of this system. */
char *path_of_uri(const char *uri, PathStyle style);
char *uri_of_path(const char *path, PathStyle style);

#endif
