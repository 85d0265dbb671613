/* An animation as a PNG file, a sheet, numbered PNG files, an APNG, a GIF or a WebP. */
#ifndef ACC_EXPORT_EXPORT_H
#define ACC_EXPORT_EXPORT_H

#include "acc/export/animation.h"
#include "base/inputs.h"

typedef enum Format {
    FORMAT_NONE,
    FORMAT_STILL, /* the last frame */
    FORMAT_SHEET,
    FORMAT_NUMBERED,
    FORMAT_APNG,
    FORMAT_GIF,
    FORMAT_WEBP,
} Format;

/* By the extension, and for .png by whether the path holds a place for a number, such as %04d. */
Format format_of_path(const char *path);

/* Writes the whole export, or leaves every file as it was. */
bool export_animation(const Animation *animation, Format format, const char *path,
                      const Inputs *inputs, Diagnostics *diagnostics);

/* The same for a file in the current folder, in any format but FORMAT_NUMBERED. It fails if the
 * name is taken. */
bool export_new_file(const Animation *animation, Format format, const char *name,
                     Diagnostics *diagnostics);

#endif
