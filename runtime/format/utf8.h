/* UTF-8 for the core, which links no library. */
#ifndef ACC_FORMAT_UTF8_H
#define ACC_FORMAT_UTF8_H

#include <stdbool.h>
#include <stdint.h>

enum { ACC_REPLACEMENT_CHARACTER = 0xfffd };

/* Reads one character and moves past it. It never moves past a NUL that follows a broken one. */
static inline uint32_t acc_utf8_read(const char **text) {
    uint32_t character = (uint8_t) * (*text)++;
    if (character < 0x80)
        return character;
    if (character < 0xc2 || character > 0xf4)
        return ACC_REPLACEMENT_CHARACTER;
    int more = character < 0xe0 ? 1 : character < 0xf0 ? 2 : 3;
    for (character &= 0x3fU >> more; more > 0; more--) {
        if ((**text & 0xc0) != 0x80)
            return ACC_REPLACEMENT_CHARACTER;
        character = character << 6 | (*(*text)++ & 0x3f);
    }
    return character;
}

/* Writes one to four bytes, and returns the end. */
static inline char *acc_utf8_write(char *text, uint32_t character) {
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *text++ = (char)(more ? 0xff80 >> more | character >> 6 * more : character);
    while (more-- > 0)
        *text++ = (char)(0x80 | (character >> 6 * more & 0x3f));
    return text;
}

/* Whether a character was read from the shortest bytes that spell it, and is one at all. */
static inline bool acc_utf8_is_well_formed(uint32_t character, const char *bytes, const char *end) {
    char spelt[4];
    return character <= 0x10ffff && (character < 0xd800 || character > 0xdfff) &&
           acc_utf8_write(spelt, character) - spelt == end - bytes && spelt[0] == bytes[0] &&
           spelt[end - bytes - 1] == end[-1];
}

#endif
