/* All the frames of an animation in a grid, as one PNG file. */
#ifndef ACC_EXPORT_SHEET_H
#define ACC_EXPORT_SHEET_H

#include "acc/export/animation.h"
#include "base/memory.h"

/* Appends the file, which messages call `path`. False after an error. */
bool sheet_encode(const Animation *animation, const char *path, Buffer *bytes,
                  Diagnostics *diagnostics);

#endif
