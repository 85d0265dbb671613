/* Errors and warnings as values: gathered during a run, then listed or printed in one place. */
#ifndef ACC_BASE_DIAGNOSTICS_H
#define ACC_BASE_DIAGNOSTICS_H

#include "base/source.h"

#include <stdbool.h>

/* Text that is read in place of what some files hold, such as an editor's unsaved changes. */
typedef struct Overlay {
    const Buffer *(*find)(const struct Overlay *overlay, const char *path); /* NULL for the file */
    const void *context;
} Overlay;

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

/* A diagnostic as it was reported. Its notes are the messages that follow it. */
typedef struct Message {
    Severity severity;
    Span span;  /* an end of NO_PLACE stands for the end of the word at its start */
    char *path; /* where there is no place; or NULL */
    char *text;
    char *replacement; /* or NULL */
    bool is_whole_line;
} Message;

/* Empty when zeroed. For one thread at a time. */
typedef struct Diagnostics {
    const Overlay *overlay; /* or NULL */
    Sources sources;
    ARRAY(Message) messages;
    size_t error_count, warning_count;
    bool keeps_notes; /* whether the last message was kept */
} Diagnostics;

/* Reads a source, which lives as long as the diagnostics. On failure it reports at `wanted_at`,
 * which may be NO_PLACE, and gives NULL. */
Source *diagnostics_read(Diagnostics *diagnostics, const char *path, Place wanted_at);

/* Reporting. A message starts in lower case and has no full stop. One that has been reported
 * before is dropped. A message at a place is about the word or character there, and one at
 * NO_PLACE speaks as "acc". */

/* Errors. Each gives false, so that a caller can return it. */
bool report(Diagnostics *diagnostics, Place place, const char *format, ...) PRINTF_LIKE(3, 4);
bool report_list(Diagnostics *diagnostics, Place place, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);
bool report_span(Diagnostics *diagnostics, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
bool report_span_list(Diagnostics *diagnostics, Span span, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);
/* About the whole of the line that starts at the place, so with no column and no caret. */
bool report_line(Diagnostics *diagnostics, Place place, const char *format, ...) PRINTF_LIKE(3, 4);
bool report_file(Diagnostics *diagnostics, const char *path, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* An error that `replacement` would mend if it stood in place of the span. The message gains
 * "; did you mean 'replacement'?". With a replacement of NULL it is a plain error. */
bool report_suggesting(Diagnostics *diagnostics, Span span, const char *replacement,
                       const char *format, ...) PRINTF_LIKE(4, 5);

/* Warnings are shown like errors, but fail nothing. */
void report_warning(Diagnostics *diagnostics, Place place, const char *format, ...)
    PRINTF_LIKE(3, 4);
void report_file_warning(Diagnostics *diagnostics, const char *path, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Adds to the last error or warning. */
void report_note(Diagnostics *diagnostics, Place place, const char *format, ...) PRINTF_LIKE(3, 4);

bool diagnostics_has_error_at(const Diagnostics *diagnostics, Place place);

/* Whether there are so many errors that a reader should stop looking for more. */
bool diagnostics_flooded(const Diagnostics *diagnostics);

/* Listing. */

/* Both count from 1, and a column counts characters. A column of 0 is not known. */
typedef struct LineColumn {
    uint32_t line, column;
} LineColumn;

typedef struct Diagnostic {
    Severity severity;
    const char *path;      /* NULL if it is about no file */
    LineColumn start, end; /* `end` is just past what it is about; all 0 if it has no place */
    Span span;             /* the same, among the diagnostics' sources */

    /* These two are printable UTF-8 with no line end. "..." marks where a long one was cut. */
    const char *message;
    const char *source_line; /* the line of `start`; NULL if it has no place */
    uint32_t caret;          /* the offset of `start` in source_line, in bytes */

    const char *replacement; /* what was probably meant from start to end; or NULL */
    const struct Diagnostic *notes;
    size_t note_count;
} Diagnostic;

/* It owns all that it points to, and so may outlive the diagnostics. */
typedef struct DiagnosticList {
    Diagnostic *items; /* the errors and warnings, in source order */
    size_t count;
    bool flooded; /* the search for errors was given up, and no warning is listed */
    size_t warnings_left_out;
    Arena arena;
} DiagnosticList;

DiagnosticList diagnostics_list(const Diagnostics *diagnostics);
void diagnostic_list_free(DiagnosticList *list);

/* Printing. */

/* "error", "warning" or "note". */
const char *severity_name(Severity severity);

/* Appends "path:line:column: error: message", the source line and a caret, and then the notes. */
void diagnostic_format(const Diagnostic *diagnostic, bool color, Buffer *text);

/* Appends all of them; or of a flood, the first few. */
void diagnostics_format(const Diagnostics *diagnostics, bool color, Buffer *text);

/* Prints to stderr, frees everything and leaves it empty. Returns the exit status: 1 if there was
 * an error, else 0. */
int diagnostics_finish(Diagnostics *diagnostics);
void diagnostics_free(Diagnostics *diagnostics);

#endif
