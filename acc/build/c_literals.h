/* Values as C and C++ source, which a compiler reads back exactly. */
#ifndef ACC_BUILD_C_LITERALS_H
#define ACC_BUILD_C_LITERALS_H

#include "base/memory.h"

/* An int if the number is whole and fits one, and otherwise a double. One that is not finite is
 * written with a name from <math.h>. */
void append_c_number(Buffer *source, double number);

/* The literal is ASCII, so it gives the same bytes in any source encoding. */
void append_c_string(Buffer *source, const char *text);

#endif
