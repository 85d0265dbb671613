/* Writes numbers and texts as C literals. */
#include "acc/build/c_literals.h"

#include "base/spelling.h"

#include <math.h>
#include <string.h>

/* Digits alone would be an integer, which may be too large for any type. */
static void append_double(Buffer *source, double size) {
    size_t start = source->count;
    spell_double(source, size);
    const char *digits = source->items + start;
    if (!memchr(digits, '.', source->count - start) && !memchr(digits, 'e', source->count - start))
        spell(source, ".0");
}

void append_c_number(Buffer *source, double number) {
    bool is_negative = number < 0;
    double size = fabs(number);
    if (is_negative)
        spell(source, "(-");
    if (!isfinite(size))
        spell(source, isnan(size) ? "NAN" : "HUGE_VAL");
    else if (size <= INT32_MAX && size == floor(size))
        buffer_format(source, "%d", (int)size);
    else
        append_double(source, size);
    if (is_negative)
        spell(source, ")");
}

/* An octal escape ends after three digits, whereas a hexadecimal one would swallow those that
 * follow it. Two question marks in a row could start a trigraph. */
void append_c_string(Buffer *source, const char *text) {
    spell(source, "\"");
    const char *unwritten = text;
    for (const char *next = text; *next; next++) {
        uint8_t byte = (uint8_t)*next;
        bool is_sign =
            byte == '"' || byte == '\\' || (byte == '?' && next > text && next[-1] == '?');
        if (!is_sign && byte >= ' ' && byte <= '~')
            continue;
        buffer_append(source, unwritten, (size_t)(next - unwritten));
        unwritten = next + 1;
        if (byte == '\n')
            spell(source, "\\n");
        else
            buffer_format(source, is_sign ? "\\%c" : "\\%03o", byte);
    }
    spell(source, unwritten);
    spell(source, "\"");
}
