/* Gathers formatted lines, and writes them with the comments of each paragraph in one column. */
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

/* The column in which a place was typed. */
static size_t typed_column(const Source *source, Place place) {
    const char *at = source_at(source, place), *start = at;
    while (start > source->text && start[-1] != '\n')
        start--;
    return text_width(start, (size_t)(at - start));
}

void draft_add_comment(Draft *draft, Place start) {
    const Source *source = draft->source;
    DraftLine *line = &draft->lines.items[draft->lines.count - 1];
    const DraftLine *above = draft->lines.count > 1 ? line - 1 : NULL;
    line->comment = (Span){start, start + (Place)strcspn(source_at(source, start), "\n")};
    line->comment_trails = line->code.count > 0 || (above && above->comment_trails &&
                                                    typed_column(source, above->comment.start) ==
                                                        typed_column(source, start));
}

static size_t code_width(const DraftLine *line) {
    return line->code.count ? line->indent + text_width(line->code.items, line->code.count) : 0;
}

/* The widest code that has a comment, from this line to the next blank one. */
static size_t paragraph_width(const DraftLine *line, const DraftLine *end) {
    size_t widest = 0;
    for (; line < end && !is_blank_line(line); line++) {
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
    const DraftLine *lines = draft->lines.items;
    size_t count = draft->lines.count, paragraph = 0, column = 0;
    count -= count > 0 && is_blank_line(&lines[count - 1]);
    for (size_t i = 0; i < count; i++) {
        const DraftLine *line = &lines[i];
        if (i == 0 || is_blank_line(line - 1))
            paragraph = paragraph_width(line, lines + count);
        if (line->code.count > 0 || (line->comment.start && !line->comment_trails))
            append_spaces(text, line->indent);
        buffer_append(text, line->code.items, line->code.count);
        if (line->comment_trails) {
            size_t width = code_width(line);
            if (line->code.count > 0)
                column = MAX(paragraph, width) + COMMENT_GAP;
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
