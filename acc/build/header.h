/* assets.h: the names of a built set as C and C++ constants. */
#ifndef ACC_BUILD_HEADER_H
#define ACC_BUILD_HEADER_H

#include "acc/compiler/script.h"

#include <acc.h>

/* Fills an empty buffer, or reports two names that give one identifier. `program` may be NULL, and
 * so may `script_constants`. Every name in the header starts with `prefix`. */
bool header_write(const acc_sprites *sprites, const acc_program *program,
                  const ScriptConstants *script_constants, const char *prefix,
                  Diagnostics *diagnostics, Buffer *text);

#endif
