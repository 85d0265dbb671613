/* The libraries are compiled with hidden visibility, and with this before each file. So a shared
 * library, or a plug-in that links a static one, exports only what the public headers declare. */
#pragma GCC visibility push(default)
#include <acc.h>
#include <acc_app.h>
#include <acc_gl.h>
#include <acc_soft.h>
#pragma GCC visibility pop
