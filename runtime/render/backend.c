/* The table of back ends. */
#include "runtime/render/backend.h"

#include <strings.h>

#ifdef _WIN32
#define ON_WINDOWS(ops) (ops)
#else
#define ON_WINDOWS(ops) NULL
#endif

static const acc_backend_row backends[] = {
    {"soft", "the software renderer", NULL, &acc_soft_ops},
    {"d3d9", "Direct3D 9", "Windows", ON_WINDOWS(&acc_d3d9_ops)},
    {"gl", "OpenGL", "a window", NULL}, /* acc-app has its calls */
};

enum { BACKEND_COUNT = sizeof backends / sizeof backends[0] };

const acc_backend_row *acc_backend_at(uint32_t number) {
    return number >= 1 && number <= BACKEND_COUNT ? &backends[number - 1] : NULL;
}

uint32_t acc_backend_find(const char *name) {
    for (uint32_t number = 1; name && number <= BACKEND_COUNT; number++)
        if (strcasecmp(name, acc_backend_at(number)->name) == 0)
            return number;
    return 0;
}
