/* Diagnostics as text: the excerpt of a source line, and the form in which all are printed. */
#include "base/diagnostics_text.h"

#include "base/names.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    /* In bytes: of a message, and of the source line on each side of the caret. */
    LONGEST_MESSAGE = 1000,
    CONTEXT = 120,
};

/* The next character, and its length. What would garble a terminal reads as U+FFFD. */
static size_t next_printable(const char *text, const char *end, int32_t *character) {
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, end - text, character);
    utf8proc_category_t category = length > 0 ? utf8proc_category(*character) : 0;
    if (length <= 0 || category == UTF8PROC_CATEGORY_CF ||
        (category == UTF8PROC_CATEGORY_CC && *character != '\t'))
        *character = 0xfffd;
    return length > 0 ? (size_t)length : 1;
}

static void append_printable(Buffer *out, const char *text, const char *end) {
    while (text < end) {
        int32_t character = 0;
        uint8_t bytes[4];
        text += next_printable(text, end, &character);
        buffer_append(out, bytes, (size_t)utf8proc_encode_char(character, bytes));
    }
}

/* Blanks as wide as the text, whatever the terminal's tab stops. */
static void append_blanks(Buffer *out, const char *text, const char *end) {
    while (text < end) {
        int32_t character = 0;
        text += next_printable(text, end, &character);
        /* The vowels and finals of decomposed Hangul join the letter before them. */
        bool joins = character >= 0x1160 && character <= 0x11ff;
        if (character == '\t')
            buffer_append(out, "\t", 1);
        else if (!joins)
            buffer_format(out, "%*s", utf8proc_charwidth(character), "");
    }
}

static bool is_continuation(char byte) {
    return (byte & 0xc0) == 0x80;
}

/* Takes over the buffer. */
static const char *keep(Arena *arena, Buffer *text) {
    const char *kept = arena_text(arena, text->items, text->count);
    free(text->items);
    return kept;
}

const char *printable_message(Arena *arena, const char *message) {
    Buffer text = {0};
    size_t length = strnlen(message, LONGEST_MESSAGE);
    append_printable(&text, message, message + length);
    buffer_format(&text, "%s", message[length] ? "..." : "");
    return keep(arena, &text);
}

static LineColumn line_column(Position position) {
    LineColumn at = {position.line, 1};
    for (uint32_t i = 0; i < position.offset; i++)
        at.column += !is_continuation(position.line_text[i]);
    return at;
}

/* Where the word at a position ends; or else the one character there. */
static Position end_of_word(Position position) {
    const char *at = position.line_text + position.offset;
    const char *end = position.source->text + position.source->size;
    int32_t character = 0;
    size_t length = name_span(at, (size_t)(end - at));
    if (length == 0 && *at != '\n')
        length = next_printable(at, end, &character);
    position.offset += (uint32_t)length;
    return position;
}

static void set_source_line(Diagnostic *diagnostic, Arena *arena, Position position) {
    const char *at = position.line_text + position.offset;
    const char *start = position.offset > CONTEXT ? at - CONTEXT : position.line_text;
    while (start < at && start != position.line_text && is_continuation(*start))
        start++;
    const char *end = at;
    while (*end != '\n' &&
           (end - at < CONTEXT || (is_continuation(*end) && end - at < CONTEXT + 3)))
        end++;

    Buffer line = {0};
    buffer_format(&line, "%s", start == position.line_text ? "" : "...");
    append_printable(&line, start, at);
    diagnostic->caret = (uint32_t)line.count;
    append_printable(&line, at, end);
    buffer_format(&line, "%s", *end == '\n' ? "" : "...");
    diagnostic->source_line = keep(arena, &line);
}

static Place place_of(Position position) {
    const Source *source = position.source;
    return source->start + (Place)(position.line_text - source->text) + position.offset;
}

void diagnostic_locate(Diagnostic *diagnostic, Arena *arena, const Sources *sources, Span span) {
    Position start = sources_locate(sources, span.start);
    Position end = span.end == NO_PLACE ? end_of_word(start) : sources_locate(sources, span.end);
    diagnostic->path = arena_text(arena, start.source->path, strlen(start.source->path));
    diagnostic->start = line_column(start);
    diagnostic->end = line_column(end);
    diagnostic->span = (Span){span.start, place_of(end)};
    set_source_line(diagnostic, arena, start);
}

static const struct {
    const char *name, *color;
} severities[] = {
    [SEVERITY_ERROR] = {"error", "\033[31m"},
    [SEVERITY_WARNING] = {"warning", "\033[35m"},
    [SEVERITY_NOTE] = {"note", "\033[36m"},
};

const char *severity_name(Severity severity) {
    return severities[severity].name;
}

void diagnostic_format(const Diagnostic *diagnostic, bool color, Buffer *text) {
    const char *path = diagnostic->path ? diagnostic->path : "acc";
    buffer_format(text, "%s", color ? "\033[1m" : "");
    append_printable(text, path, path + strlen(path));
    if (diagnostic->start.line)
        buffer_format(text, ":%u", diagnostic->start.line);
    if (diagnostic->start.column)
        buffer_format(text, ":%u", diagnostic->start.column);
    buffer_format(text, ": %s%s:%s %s\n", color ? severities[diagnostic->severity].color : "",
                  severity_name(diagnostic->severity), color ? "\033[0m" : "", diagnostic->message);
    const char *line = diagnostic->source_line;
    if (line)
        buffer_format(text, "%s\n", line);
    if (line && diagnostic->start.column) {
        append_blanks(text, line, line + diagnostic->caret);
        buffer_format(text, "%s\n", color ? "\033[1;32m^\033[0m" : "^");
    }
    for (size_t i = 0; i < diagnostic->note_count; i++)
        diagnostic_format(&diagnostic->notes[i], color, text);
}
