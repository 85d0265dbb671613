/* The values of a script's real numbers, paths, texts and formats. */
#include "base/names.h"
#include "base/path.h"
#include "grammar/script_tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

Expression *read_real(Reader *reader, ExpressionKind kind) {
    double value = strtod(text_at(reader, token_span(reader).start), NULL);
    if (isinf(value))
        syntax_error(reader, token_span(reader), "this number is too large");
    Expression *number = leaf_new(reader, isinf(value) ? EXPRESSION_ERROR : kind);
    number->number = value;
    return number;
}

Expression *read_bad_number(Reader *reader) {
    Span span = token_span(reader);
    syntax_error(reader, span, "'%.*s' is neither a number nor a name",
                 (int)(span.end - span.start), text_at(reader, span.start));
    return leaf_new(reader, EXPRESSION_ERROR);
}

/* Takes over `text`, and checks that the token is UTF-8. */
static Expression *text_leaf(Reader *reader, char *text) {
    Expression *leaf = leaf_new(reader, EXPRESSION_TEXT);
    leaf->text = arena_text(reader->trees, text, strlen(text));
    free(text);
    for (Place place = leaf->span.start; place < leaf->span.end;) {
        int32_t character = 0;
        utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)text_at(reader, place), -1, &character);
        if (size < 0) {
            report_bad_character(reader, place);
            leaf->kind = EXPRESSION_ERROR;
            break;
        }
        place += (Place)size;
    }
    return leaf;
}

char *script_path(const char *quoted, size_t length) {
    return path_of_text(quoted + 1, length - 2);
}

Expression *read_path(Reader *reader) {
    Span span = token_span(reader);
    return text_leaf(reader, script_path(text_at(reader, span.start), span.end - span.start));
}

Expression *read_text(Reader *reader) {
    Buffer text = {0};
    for (Place place = token_span(reader).start; place < token_span(reader).end; place++) {
        char first = *text_at(reader, place);
        bool escaped = first == '\\';
        place += escaped || first == '{' || first == '}';
        const char *next = text_at(reader, place);
        if (escaped && !strchr("n\"\\{}", *next))
            syntax_error(reader, (Span){place - 1, NO_PLACE},
                         "unknown escape; text may hold \\n, \\\" and \\\\");
        buffer_append(&text, escaped && *next == 'n' ? "\n" : next, 1);
    }
    char *composed = text_composed(text.items, text.count);
    free(text.items);
    return text_leaf(reader, composed);
}

/* Reads the digits at `text`, as a number of at most 255. */
static uint8_t read_digits(const char **text) {
    int value = 0;
    for (; **text >= '0' && **text <= '9'; ++*text)
        value = MIN(value * 10 + (**text - '0'), UINT8_MAX);
    return (uint8_t)value;
}

Expression *read_hole_format(Reader *reader) {
    Expression *hole = leaf_new(reader, EXPRESSION_HOLE);
    const char *next = text_at(reader, hole->place);
    next += *next == ':';
    hole->format.pads_with_zeros = *next == '0';
    hole->format.width = read_digits(&next);
    hole->format.decimals = 0;
    if (*next == '.') {
        next++;
        hole->format.decimals = read_digits(&next);
    }
    if (*next != '}')
        syntax_error(reader, hole->span,
                     "a format is a width, decimals or both, as in {n:5}, {n:05} and {n:.2}");
    return hole;
}
