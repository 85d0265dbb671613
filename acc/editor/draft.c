/* Gathers formatted lines, and writes them with the comments of neighbours in one column. */
#include "acc/editor/draft.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    COMMENT_GAP = 4,
    WIDEST_ALIGNED = 72, /* a wider line would push its neighbours' comments out of sight */
    TAB_STOP = 8,
};

size_t text_width(const char *text, size_t length) {
    size_t width = 0;
    for (size_t i = 0; i < length;) {
        int32_t character = 0;
        utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)text + i, (utf8proc_ssize_t)(length - i), &character);
        width += size < 0            ? 1
                 : character == '\t' ? TAB_STOP - width % TAB_STOP
                                     : (size_t)utf8proc_charwidth(character);
        i += size < 0 ? 1 : (size_t)size;
    }
    return width;
}

DraftLine *draft_add_line(Draft *draft) {
    ARRAY_PUSH(&draft->lines, (DraftLine){0});
    return &draft->lines.items[draft->lines.count - 1];
}

void draft_add_blank_line(Draft *draft) {
    if (draft->lines.count > 0 && !is_blank_line(&draft->lines.items[draft->lines.count - 1]))
        draft_add_line(draft);
}

static size_t typed_column(const Source *source, const char *at) {
    const char *start = source_line_start(source, at);
    return text_width(start, (size_t)(at - start));
}

/* Whether a comment on a line of its own was typed under the one above, and not merely indented so
 * that it came to lie there: as deep as the code below it, or by tabs where the other has none. */
static bool continues_comment(const Source *source, const char *above, const char *comment) {
    size_t column = typed_column(source, comment);
    if (column != typed_column(source, above) || (comment[-1] == '\t' && above[-1] != '\t'))
        return false;
    if (source_line_start(source, above) + strspn(source_line_start(source, above), " \t") == above)
        return true; /* that one goes on with a third, so the code below has been looked at */
    const char *next = comment;
    while (*next == '#' || strncmp(next, "//", 2) == 0) {
        next += strcspn(next, "\n");
        next += strspn(next, " \t\n");
    }
    return !*next || typed_column(source, next) != column;
}

void draft_add_comment(Draft *draft, Place start) {
    const Source *source = draft->source;
    DraftLine *line = &draft->lines.items[draft->lines.count - 1];
    const DraftLine *above = draft->lines.count > 1 ? line - 1 : NULL;
    line->comment = (Span){start, start + (Place)strcspn(source_at(source, start), "\n")};
    line->comment_trails =
        line->code.count > 0 || (above && above->comment_trails &&
                                 continues_comment(source, source_at(source, above->comment.start),
                                                   source_at(source, start)));
}

static size_t code_width(const DraftLine *line) {
    return line->code.count ? line->indent + text_width(line->code.items, line->code.count) : 0;
}

/* Comments line up within a run of lines, which ends at a blank line, at a change of indent, and
 * after a closing brace. Gives the line after the run that starts at `first`. */
static const DraftLine *run_end(const DraftLine *first, const DraftLine *end) {
    const DraftLine *line = first + 1;
    bool is_alone = first->code.count == 0 || (first->code.count == 1 && *first->code.items == '}');
    while (!is_alone && line < end && !is_blank_line(line) &&
           (line->code.count == 0 || line->indent == first->indent))
        line++;
    return line;
}

/* The widest code that has a comment. */
static size_t run_width(const DraftLine *line, const DraftLine *end) {
    size_t widest = 0;
    for (; line < end; line++) {
        size_t width = line->comment_trails ? code_width(line) : 0;
        if (width <= WIDEST_ALIGNED)
            widest = MAX(widest, width);
    }
    return widest;
}

static void append_spaces(Buffer *text, size_t count) {
    buffer_format(text, "%*s", (int)count, "");
}

void draft_write(const Draft *draft, const char *line_end, Buffer *text) {
    const DraftLine *lines = draft->lines.items, *next_run = lines;
    size_t count = draft->lines.count, widest = 0, column = 0;
    count -= count > 0 && is_blank_line(&lines[count - 1]);
    for (size_t i = 0; i < count; i++) {
        const DraftLine *line = &lines[i];
        if (line == next_run) {
            next_run = run_end(line, lines + count);
            widest = run_width(line, next_run);
        }
        if (line->code.count > 0 || (line->comment.start && !line->comment_trails))
            append_spaces(text, line->indent);
        buffer_append(text, line->code.items, line->code.count);
        if (line->comment_trails) {
            size_t width = code_width(line);
            if (line->code.count > 0)
                column = MAX(widest, width) + COMMENT_GAP;
            append_spaces(text, column - width);
        }
        if (line->comment.start)
            buffer_append(text, source_at(draft->source, line->comment.start),
                          line->comment.end - line->comment.start);
        buffer_append(text, line_end, strlen(line_end));
    }
}

void draft_free(Draft *draft) {
    for (size_t i = 0; i < draft->lines.count; i++)
        free(draft->lines.items[i].code.items);
    free(draft->lines.items);
}
