/* Source text, and places in it. */
#ifndef ACC_BASE_SOURCE_H
#define ACC_BASE_SOURCE_H

#include "base/memory.h"

#include <stdbool.h>

enum { SOURCE_LIMIT = 256 << 20 }; /* bytes, over all the sources of a run */
#define SOURCE_LIMIT_MESSAGE "the sources are over the limit of 256 MiB"

enum { SOURCE_PADDING = 16 };

/* One byte of one source. The sources of a run are numbered end to end, so that a place is small
 * and line and column are worked out only for a message. */
typedef uint32_t Place;
enum { NO_PLACE = 0 };

/* The bytes from `start` up to, but not including, `end`. */
typedef struct Span {
    Place start, end;
} Span;

typedef struct Source {
    char *path;
    /* It has no BOM and no NUL. Its lines end in LF, the last too. SOURCE_PADDING NULs follow, so
     * that a reader may look that far ahead. */
    char *text;
    uint32_t size;
    Place start;     /* of text[0] */
    uint32_t number; /* among the sources of the run, from 0 */
} Source;

typedef ARRAY(Source *) Sources;

typedef struct Position {
    const Source *source;
    const char *line_text; /* runs to the next LF */
    uint32_t line;         /* from 1 */
    uint32_t offset;       /* of the place within its line */
} Position;

static inline bool source_holds(const Source *source, Place place) {
    return place >= source->start && place - source->start < source->size;
}

/* The text from a place on, which must lie in this source. */
static inline const char *source_at(const Source *source, Place place) {
    return source->text + (place - source->start);
}

static inline const char *source_line_start(const Source *source, const char *at) {
    while (at > source->text && at[-1] != '\n')
        at--;
    return at;
}

/* 3 if the bytes start with the BOM of UTF-8, and otherwise 0. */
size_t byte_order_mark_size(const char *bytes, size_t size);

/* Takes over `bytes`, which come from malloc. Gives NULL, and why, if they are not text that we
 * read. */
Source *sources_add(Sources *sources, const char *path, char *bytes, size_t size,
                    const char **problem);

/* Copies `count` bytes of the text, from `offset`, for a scanner to match. Every byte of a Unicode
 * space, such as the no-break or the full-width one, becomes a plain space. So a scanner needs no
 * patterns for those, and its offsets are still the source's. Read the value of quoted text from
 * the source itself, where its spaces are as they were typed. */
void source_copy_for_scanner(const Source *source, size_t offset, size_t count, char *copy);

const Source *sources_find(const Sources *sources, Place place);
Position sources_locate(const Sources *sources, Place place);
void sources_free(Sources *sources);

#endif
