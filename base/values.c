/* Reads the values of options. */
#include "base/values.h"

#include "runtime/io/png.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *const align_words[ALIGN_WORD_COUNT] = {"left", "center", "right",
                                                   "top",  "middle", "bottom"};

bool parse_count(const char *text, char terminator, uint64_t most, uint64_t *count) {
    char *end = NULL;
    errno = 0;
    *count = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && *end == terminator && errno == 0 && *count <= most;
}

bool parse_number(const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return isfinite(*number) && end != text && !*end;
}

bool parse_color(const char *text, uint32_t *color) {
    char *end = NULL;
    *color = (uint32_t)strtoull(text, &end, 16);
    return strncasecmp(text, "0x", 2) == 0 && end - text == sizeof "0xAARRGGBB" - 1 && !*end;
}

bool parse_background(const char *text, uint32_t *color) {
    if (parse_color(text, color))
        return true;
    uint64_t decimal = 0;
    bool read =
        strcasecmp(text, "transparent") == 0 || parse_count(text, '\0', UINT32_MAX, &decimal);
    *color = (uint32_t)decimal;
    return read;
}

bool parse_size(const char *text, uint32_t *width, uint32_t *height) {
    const char *times = strpbrk(text, "xX");
    uint64_t across = 0, down = 0;
    bool read = times && parse_count(text, *times, ACC_PNG_MAX_SIDE, &across) &&
                parse_count(times + 1, '\0', ACC_PNG_MAX_SIDE, &down);
    *width = (uint32_t)across;
    *height = (uint32_t)down;
    return read && across > 0 && down > 0;
}
