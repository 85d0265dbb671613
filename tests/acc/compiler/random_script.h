/* Writes random scripts for the gallery's art. Most compile, and none runs away. They are dense in
 * what the optimiser looks for, and in values that are at fault. */
#ifndef ACC_TESTS_RANDOM_SCRIPT_H
#define ACC_TESTS_RANDOM_SCRIPT_H

#include "base/memory.h"

/* Appends the events A and B, and four inputs and globals: a, b, words and g. The script uses the
 * constants K and N without declaring them. N is a number of frames. */
void write_random_script(Buffer *script, uint64_t seed);

#endif
