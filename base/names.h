/* What a name may hold, in scripts and lists alike, and which known name a wrong one is nearest. */
#ifndef ACC_BASE_NAMES_H
#define ACC_BASE_NAMES_H

#include "base/diagnostics.h"

/* A name is letters of any script, their marks, digits and `_`, and starts with no ASCII digit. */
bool name_may_hold(int32_t character);

/* The offset of the first character that a name cannot hold, or `length`. */
size_t name_span(const char *text, size_t length);

bool text_is_ascii(const char *text, size_t length);

/* The text with its accents composed (NFC), the form in which names are compared. What is not
 * UTF-8 comes back as it is. Free it. */
char *text_composed(const char *text, size_t length);

/* Reports the character at `text` as out of place. It names one that is invisible or looks like
 * another, and says so if the bytes are not UTF-8. */
void report_character(Diagnostics *diagnostics, Place place, const char *text);

/* Set `wanted`, offer each known name, and read `best`, which stays NULL if none is near. */
typedef struct Nearest {
    const char *wanted;
    const char *best;
    size_t distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *known);

/* Whether one letter that is missing, added or swapped with its neighbour makes the difference. */
bool is_one_slip_from(const char *name, const char *wanted);

/* Appends "; did you mean 'best'?" if there is a best. */
void nearest_suggest(const Nearest *nearest, Buffer *message);

/* An error about a path or other free text, which ends with nearest_suggest's words. It also has a
 * replacement if the wanted text stands at the place, in quotes or not, and the best can stand
 * there too; that gains quotes where it needs them. */
void report_mistyped(Diagnostics *diagnostics, Place place, const Nearest *nearest,
                     const char *format, ...) PRINTF_LIKE(4, 5);

#endif
