/* What a name may hold, and which known name a wrong one is nearest. */
#include "base/names.h"

#include <string.h>
#include <utf8proc.h>

typedef struct KnownCharacter {
    int32_t first, last;
    const char *name;
    const char *advice;
} KnownCharacter;

#define USE_A_SPACE "use a plain space"
#define DELETE_IT "delete it"

/* What word processors, web pages and input methods slip into text unseen. */
static const KnownCharacter known_characters[] = {
    {0x001a, 0x001a, "DOS end-of-file mark", DELETE_IT},
    {0x001b, 0x001b, "escape", DELETE_IT},
    {0x0085, 0x0085, "next line", "use a plain line end"},
    {0x00a0, 0x00a0, "no-break space", USE_A_SPACE},
    {0x00ad, 0x00ad, "soft hyphen", DELETE_IT},
    {0x2002, 0x2002, "en space", USE_A_SPACE},
    {0x2003, 0x2003, "em space", USE_A_SPACE},
    {0x2007, 0x2007, "figure space", USE_A_SPACE},
    {0x2009, 0x2009, "thin space", USE_A_SPACE},
    {0x200a, 0x200a, "hair space", USE_A_SPACE},
    {0x200b, 0x200b, "zero width space", DELETE_IT},
    {0x200c, 0x200c, "zero width non-joiner", DELETE_IT},
    {0x200d, 0x200d, "zero width joiner", DELETE_IT},
    {0x200e, 0x200e, "left-to-right mark", DELETE_IT},
    {0x200f, 0x200f, "right-to-left mark", DELETE_IT},
    {0x2010, 0x2015, "typographic dash", "use -"},
    {0x2018, 0x201f, "curly quote", "use \""},
    {0x2026, 0x2026, "ellipsis", "a range is a..b"},
    {0x2028, 0x2028, "line separator", "use a plain line end"},
    {0x2029, 0x2029, "paragraph separator", "use a plain line end"},
    {0x202a, 0x202e, "text direction control", DELETE_IT},
    {0x202f, 0x202f, "narrow no-break space", USE_A_SPACE},
    {0x2060, 0x2060, "word joiner", DELETE_IT},
    {0x2066, 0x2069, "text direction isolate", DELETE_IT},
    {0x2212, 0x2212, "minus sign", "use -"},
    {0x3000, 0x3000, "ideographic space", USE_A_SPACE},
    {0x3164, 0x3164, "Hangul filler", DELETE_IT},
    {0xfe00, 0xfe0f, "variation selector", DELETE_IT},
    {0xfeff, 0xfeff, "byte order mark", DELETE_IT},
    {0xff01, 0xff5e, "full-width form", "use the ASCII character"},
};

static bool is_invisible(int32_t character) {
    const utf8proc_property_t *property = utf8proc_get_property(character);
    return property->ignorable || property->category == UTF8PROC_CATEGORY_CC ||
           property->category == UTF8PROC_CATEGORY_CF;
}

bool name_may_hold(int32_t character) {
    if (character < 0x80)
        return character == '_' || (character >= '0' && character <= '9') ||
               ((character | ' ') >= 'a' && (character | ' ') <= 'z');
    utf8proc_category_t category = utf8proc_category(character);
    /* The categories from LU to NL are the letters, marks and digits. */
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NL &&
           !is_invisible(character);
}

size_t name_span(const char *text, size_t length) {
    size_t offset = 0;
    while (offset < length) {
        int32_t character = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text + offset,
                                                 (utf8proc_ssize_t)(length - offset), &character);
        if (size < 0 || !name_may_hold(character))
            break;
        offset += (size_t)size;
    }
    return offset;
}

/* Sorting the marks on one letter takes quadratic time, and no language has so many. */
static bool can_compose(const char *text, size_t length) {
    enum { MOST_MARKS = 100 };
    for (size_t offset = 0, marks = 0; offset < length;) {
        int32_t character = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text + offset,
                                                 (utf8proc_ssize_t)(length - offset), &character);
        utf8proc_category_t category = size > 0 ? utf8proc_category(character) : 0;
        marks =
            category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME ? marks + 1 : 0;
        if (size < 0 || marks > MOST_MARKS)
            return false;
        offset += (size_t)size;
    }
    return true;
}

bool text_is_ascii(const char *text, size_t length) {
    uint8_t bits = 0;
    for (size_t i = 0; i < length; i++)
        bits |= (uint8_t)text[i];
    return !(bits & 0x80);
}

char *text_composed(const char *text, size_t length) {
    if (text_is_ascii(text, length) || !can_compose(text, length)) {
        Buffer copy = {0};
        buffer_append(&copy, text, length);
        return copy.items;
    }
    utf8proc_uint8_t *composed = NULL;
    utf8proc_map((const uint8_t *)text, (utf8proc_ssize_t)length, &composed,
                 UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    return memory_checked(composed);
}

void report_character(Diagnostics *diagnostics, Place place, const char *text) {
    int32_t character = 0;
    int size = (int)utf8proc_iterate((const uint8_t *)text, -1, &character);
    if (size < 0) {
        report(diagnostics, place, "this is not UTF-8 (byte 0x%02x); save the file as UTF-8",
               (uint8_t)*text);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(known_characters); i++) {
        const KnownCharacter *known = &known_characters[i];
        if (character >= known->first && character <= known->last) {
            report(diagnostics, place, "unexpected %s (U+%04X); %s", known->name,
                   (unsigned)character, known->advice);
            return;
        }
    }
    if (utf8proc_category(character) == UTF8PROC_CATEGORY_ZS)
        report(diagnostics, place, "unexpected special space (U+%04X); " USE_A_SPACE,
               (unsigned)character);
    else if (is_invisible(character))
        report(diagnostics, place, "unexpected invisible %s character (U+%04X); " DELETE_IT,
               character < 0xa0 ? "control" : "format", (unsigned)character);
    else
        report(diagnostics, place, "unexpected character '%.*s'", size, text);
}

enum { LONGEST_COMPARED = 64 };

typedef struct Folded {
    int32_t characters[LONGEST_COMPARED];
    size_t length;
} Folded;

/* Of a long name only the end is kept, as that is where paths differ. */
static Folded fold_case(const char *text) {
    Folded folded = {.length = 0};
    size_t size = strlen(text);
    text += size > LONGEST_COMPARED ? size - LONGEST_COMPARED : 0;
    while (*text) {
        int32_t character = 0;
        utf8proc_ssize_t step =
            (uint8_t)*text < 0x80 ? 0 : utf8proc_iterate((const uint8_t *)text, -1, &character);
        int32_t plain = *text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text;
        folded.characters[folded.length++] = step > 0 ? utf8proc_tolower(character) : plain;
        text += step > 0 ? step : 1;
    }
    return folded;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* A wrong letter costs more than one that is missing, added or swapped with its neighbour, as it
 * more often makes another word: `round` is not a slip for `count`. */
enum { SLIP_COST = 2, WRONG_LETTER_COST = 3, HIGHEST_COST = 4 * SLIP_COST };

static size_t edit_distance(const Folded *a, const Folded *b) {
    uint16_t costs[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    const int32_t *x = a->characters, *y = b->characters;
    for (size_t i = 0; i <= a->length; i++) {
        for (size_t j = 0; j <= b->length; j++) {
            size_t best = (i + j) * SLIP_COST;
            if (i && j)
                best = least(least(costs[i - 1][j], costs[i][j - 1]) + SLIP_COST,
                             costs[i - 1][j - 1] + (x[i - 1] != y[j - 1]) * WRONG_LETTER_COST);
            if (i > 1 && j > 1 && x[i - 1] == y[j - 2] && x[i - 2] == y[j - 1])
                best = least(best, (size_t)costs[i - 2][j - 2] + SLIP_COST);
            costs[i][j] = (uint16_t)best;
        }
    }
    return costs[a->length][b->length];
}

void nearest_offer(Nearest *nearest, const char *known) {
    Folded wanted = fold_case(nearest->wanted), offered = fold_case(known);
    /* About one slip for each three letters. A name of one letter may differ only in case. */
    size_t allowed = least(1 + wanted.length * SLIP_COST / 3, HIGHEST_COST);
    size_t slips = allowed / SLIP_COST;
    if (offered.length > wanted.length + slips || wanted.length > offered.length + slips)
        return;
    size_t distance = edit_distance(&wanted, &offered);
    if (distance > allowed || strcmp(known, nearest->wanted) == 0)
        return;
    /* Ties go by spelling, so that the order of the offers does not matter. */
    if (!nearest->best || distance < nearest->distance ||
        (distance == nearest->distance && strcmp(known, nearest->best) < 0)) {
        nearest->best = known;
        nearest->distance = distance;
    }
}

bool is_one_slip_from(const char *name, const char *wanted) {
    Nearest nearest = {.wanted = wanted};
    nearest_offer(&nearest, name);
    return nearest.best && nearest.distance == SLIP_COST;
}

void nearest_suggest(const Nearest *nearest, Buffer *message) {
    if (nearest->best)
        buffer_format(message, "; did you mean '%s'?", nearest->best);
}

#define WORD_ENDS "\" \t\n,"

/* The wanted text, if it stands at the place, in quotes or not; or else a span at NO_PLACE. A typed
 * path may have backslashes, and one that ends in a slash may be the folder of a pattern. */
static Span typed_span(const Source *source, Place place, const char *wanted) {
    place += *source_at(source, place) == '"';
    const char *text = source_at(source, place);
    uint32_t length = 0;
    while (wanted[length] && wanted[length] == (text[length] == '\\' ? '/' : text[length]))
        length++;
    bool is_whole = length > 0 && !wanted[length] &&
                    (wanted[length - 1] == '/' || strchr(WORD_ENDS, text[length]));
    return is_whole ? (Span){place, place + length} : (Span){0};
}

/* The best as it must be typed in the span, which is to be freed; or NULL if it cannot be. */
static char *replacement_in(const Source *source, Span span, const Nearest *nearest) {
    if (span.start == NO_PLACE || strpbrk(nearest->best, "\"\\\n"))
        return NULL;
    bool is_quoted = span.start > source->start && *source_at(source, span.start - 1) == '"';
    if (is_quoted || !strpbrk(nearest->best, " \t,#"))
        return text_format("%s", nearest->best);
    return strchr(WORD_ENDS, *source_at(source, span.end)) ? text_format("\"%s\"", nearest->best)
                                                           : NULL;
}

void report_mistyped(Diagnostics *diagnostics, Place place, const Nearest *nearest,
                     const char *format, ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&message, format, arguments);
    va_end(arguments);
    Span span = {0};
    char *replacement = NULL;
    if (place != NO_PLACE && nearest->best) {
        const Source *source = sources_find(&diagnostics->sources, place);
        span = typed_span(source, place, nearest->wanted);
        replacement = replacement_in(source, span, nearest);
    }
    if (replacement) {
        report_suggesting(diagnostics, span, replacement, "%s", message.items);
    } else {
        nearest_suggest(nearest, &message);
        report(diagnostics, place, "%s", message.items);
    }
    free(replacement);
    free(message.items);
}
