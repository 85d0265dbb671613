/* Gathers errors and warnings during a run, and lists them in source order. */
#include "base/diagnostics.h"

#include "base/console.h"
#include "base/diagnostics_text.h"
#include "runtime/io/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* More errors than this mean the wrong file, and a screenful says as much as all of them. */
    MOST_ERRORS = 100,
    SHOWN_IN_A_FLOOD = 7,
    MOST_WARNINGS = 100,
};

static void message_free(Message *message) {
    free(message->path);
    free(message->text);
    free(message->replacement);
}

bool diagnostics_flooded(const Diagnostics *diagnostics) {
    return diagnostics->error_count > MOST_ERRORS;
}

bool diagnostics_has_error_at(const Diagnostics *diagnostics, Place place) {
    for (size_t i = 0; i < diagnostics->messages.count; i++) {
        const Message *message = &diagnostics->messages.items[i];
        if (message->severity == SEVERITY_ERROR && message->span.start == place)
            return true;
    }
    return false;
}

static bool same_message(const Message *a, const Message *b) {
    return a->severity == b->severity && a->span.start == b->span.start &&
           strcmp(a->text, b->text) == 0 &&
           strcmp(a->path ? a->path : "", b->path ? b->path : "") == 0;
}

/* A macro that is used often would otherwise repeat its error for each use. */
static bool is_repeat(const Diagnostics *diagnostics, const Message *message) {
    for (size_t i = 0; i < diagnostics->messages.count; i++)
        if (same_message(&diagnostics->messages.items[i], message))
            return true;
    return false;
}

/* Counts the message, and says whether to keep it. */
static bool admit(Diagnostics *diagnostics, const Message *message) {
    if (message->severity == SEVERITY_NOTE)
        return diagnostics->keeps_notes;
    if (diagnostics_flooded(diagnostics) || is_repeat(diagnostics, message))
        return false;
    if (message->severity == SEVERITY_WARNING)
        return ++diagnostics->warning_count <= MOST_WARNINGS;
    diagnostics->error_count++;
    return true;
}

PRINTF_LIKE(3, 0)
static void add(Diagnostics *diagnostics, Message message, const char *format, va_list arguments) {
    Buffer text = {0};
    buffer_format_list(&text, format, arguments);
    if (message.replacement)
        buffer_format(&text, "; did you mean '%s'?", message.replacement);
    message.text = text.items;
    diagnostics->keeps_notes = admit(diagnostics, &message);
    if (diagnostics->keeps_notes)
        ARRAY_PUSH(&diagnostics->messages, message);
    else
        message_free(&message);
}

/* The body of a function whose last parameters are `format` and `...`. */
#define ADD(...)                                                 \
    va_list arguments;                                           \
    va_start(arguments, format);                                 \
    add(diagnostics, (Message){__VA_ARGS__}, format, arguments); \
    va_end(arguments)

static char *copy_of(const char *text) {
    return text ? text_format("%s", text) : NULL;
}

bool report(Diagnostics *diagnostics, Place place, const char *format, ...) {
    ADD(SEVERITY_ERROR, .span.start = place);
    return false;
}

bool report_list(Diagnostics *diagnostics, Place place, const char *format, va_list arguments) {
    return report_span_list(diagnostics, (Span){place, NO_PLACE}, format, arguments);
}

bool report_span(Diagnostics *diagnostics, Span span, const char *format, ...) {
    ADD(SEVERITY_ERROR, .span = span);
    return false;
}

bool report_span_list(Diagnostics *diagnostics, Span span, const char *format, va_list arguments) {
    add(diagnostics, (Message){SEVERITY_ERROR, .span = span}, format, arguments);
    return false;
}

bool report_suggesting(Diagnostics *diagnostics, Span span, const char *replacement,
                       const char *format, ...) {
    ADD(SEVERITY_ERROR, .span = span, .replacement = copy_of(replacement));
    return false;
}

bool report_line(Diagnostics *diagnostics, Place place, const char *format, ...) {
    ADD(SEVERITY_ERROR, .span.start = place, .is_whole_line = true);
    return false;
}

bool report_file(Diagnostics *diagnostics, const char *path, const char *format, ...) {
    ADD(SEVERITY_ERROR, .path = copy_of(path));
    return false;
}

void report_warning(Diagnostics *diagnostics, Place place, const char *format, ...) {
    ADD(SEVERITY_WARNING, .span.start = place);
}

void report_file_warning(Diagnostics *diagnostics, const char *path, const char *format, ...) {
    ADD(SEVERITY_WARNING, .path = copy_of(path));
}

void report_note(Diagnostics *diagnostics, Place place, const char *format, ...) {
    ADD(SEVERITY_NOTE, .span.start = place);
}

static char *read_bytes(const Overlay *overlay, const char *path, size_t *size) {
    const Buffer *text = overlay ? overlay->find(overlay, path) : NULL;
    if (!text)
        return acc_file_read(path, SOURCE_LIMIT, size);
    Buffer copy = {0};
    buffer_append(&copy, text->items, text->count);
    *size = copy.count;
    return copy.items;
}

Source *diagnostics_read(Diagnostics *diagnostics, const char *path, Place wanted_at) {
    size_t size = 0;
    char *bytes = read_bytes(diagnostics->overlay, path, &size);
    const char *problem = errno == EFBIG ? SOURCE_LIMIT_MESSAGE : strerror(errno);
    Source *source = bytes ? sources_add(&diagnostics->sources, path, bytes, size, &problem) : NULL;
    if (!source && wanted_at != NO_PLACE)
        report(diagnostics, wanted_at, "cannot read '%s': %s", path, problem);
    else if (!source)
        report_file(diagnostics, path, "%s", problem);
    return source;
}

static Diagnostic describe(const Diagnostics *diagnostics, const Message *message, Arena *arena) {
    Diagnostic diagnostic = {message->severity, .message = printable_message(arena, message->text)};
    if (message->span.start != NO_PLACE)
        diagnostic_locate(&diagnostic, arena, &diagnostics->sources, message->span);
    else if (message->path)
        diagnostic.path = arena_text(arena, message->path, strlen(message->path));
    if (message->is_whole_line)
        diagnostic.start.column = diagnostic.end.column = 0;
    if (message->replacement)
        diagnostic.replacement =
            arena_text(arena, message->replacement, strlen(message->replacement));
    return diagnostic;
}

static Diagnostic describe_with_notes(const Diagnostics *diagnostics, const Message *message,
                                      Arena *arena) {
    const Message *end = diagnostics->messages.items + diagnostics->messages.count;
    size_t count = 0;
    while (message + 1 + count < end && message[1 + count].severity == SEVERITY_NOTE)
        count++;
    Diagnostic *notes = arena_take(arena, count * sizeof *notes);
    for (size_t i = 0; i < count; i++)
        notes[i] = describe(diagnostics, &message[1 + i], arena);
    Diagnostic diagnostic = describe(diagnostics, message, arena);
    diagnostic.notes = notes;
    diagnostic.note_count = count;
    return diagnostic;
}

/* By place, and then in the order in which they were reported. */
static int compare_messages(const void *left, const void *right) {
    const Message *a = *(const Message *const *)left, *b = *(const Message *const *)right;
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    return (a > b) - (a < b);
}

/* Lists errors and warnings until they and their notes number `most`. */
static DiagnosticList list_first(const Diagnostics *diagnostics, size_t most) {
    DiagnosticList list = {.flooded = diagnostics_flooded(diagnostics)};
    if (diagnostics->warning_count > MOST_WARNINGS)
        list.warnings_left_out = diagnostics->warning_count - MOST_WARNINGS;
    const Message **sorted = memory_resize(NULL, diagnostics->messages.count, sizeof *sorted);
    size_t count = 0;
    for (size_t i = 0; i < diagnostics->messages.count; i++) {
        const Message *message = &diagnostics->messages.items[i];
        /* In a flood, warnings would crowd out the errors. */
        if (message->severity == SEVERITY_ERROR ||
            (message->severity == SEVERITY_WARNING && !list.flooded))
            sorted[count++] = message;
    }
    qsort(sorted, count, sizeof *sorted, compare_messages);

    list.items = arena_take(&list.arena, count * sizeof *list.items);
    for (size_t listed = 0; list.count < count && listed < most; list.count++) {
        Diagnostic *next = &list.items[list.count];
        *next = describe_with_notes(diagnostics, sorted[list.count], &list.arena);
        if (next->note_count >= most - listed)
            next->note_count = most - listed - 1;
        listed += 1 + next->note_count;
    }
    free(sorted);
    return list;
}

DiagnosticList diagnostics_list(const Diagnostics *diagnostics) {
    return list_first(diagnostics, SIZE_MAX);
}

void diagnostic_list_free(DiagnosticList *list) {
    arena_free(&list->arena);
    *list = (DiagnosticList){0};
}

void diagnostics_format(const Diagnostics *diagnostics, bool color, Buffer *text) {
    DiagnosticList list =
        list_first(diagnostics, diagnostics_flooded(diagnostics) ? SHOWN_IN_A_FLOOD : SIZE_MAX);
    buffer_append(text, "", 0);
    for (size_t i = 0; i < list.count; i++)
        diagnostic_format(&list.items[i], color, text);
    if (list.flooded)
        buffer_format(text, "acc: stopped after %d errors; these were the first\n", MOST_ERRORS);
    else if (list.warnings_left_out)
        buffer_format(text, "acc: and %zu more warning%s\n", list.warnings_left_out,
                      list.warnings_left_out == 1 ? "" : "s");
    diagnostic_list_free(&list);
}

int diagnostics_finish(Diagnostics *diagnostics) {
    int status = diagnostics->error_count ? EXIT_FAILURE : EXIT_SUCCESS;
    Buffer text = {0};
    diagnostics_format(diagnostics, console_is_terminal(stderr) && !getenv("NO_COLOR"), &text);
    fputs(text.items, stderr);
    free(text.items);
    diagnostics_free(diagnostics);
    return status;
}

void diagnostics_free(Diagnostics *diagnostics) {
    for (size_t i = 0; i < diagnostics->messages.count; i++)
        message_free(&diagnostics->messages.items[i]);
    free(diagnostics->messages.items);
    sources_free(&diagnostics->sources);
    *diagnostics = (Diagnostics){0};
}
