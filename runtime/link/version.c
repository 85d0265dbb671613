/* Lets a game check the shared library that it finds against the header that it was built with. */
#include <acc.h>

uint32_t acc_version(void) {
    return ACC_VERSION;
}
