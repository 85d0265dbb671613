/* The memory through which JavaScript and C pass things to each other. */
#include "bindings/web/core/exports.h"

#include <stdlib.h>
#include <string.h>

double web_record[RECORD_LENGTH];

bool web_give(const double *values, size_t size) {
    memcpy(web_record, values, size);
    return true;
}

EXPORT(recordAddress, double *, (void)) {
    return web_record;
}

EXPORT(allocate, void *, (size_t size)) {
    return malloc(size);
}

EXPORT(release, void, (void *block)) {
    free(block);
}

/* Room that is good until the next call of this, or NULL. */
EXPORT(scratch, void *, (size_t size)) {
    static void *room;
    static size_t capacity;
    if (size >= capacity) {
        free(room);
        room = size < SIZE_MAX / 2 ? malloc(2 * size + 1) : NULL;
        capacity = room ? 2 * size + 1 : 0;
    }
    return room;
}
