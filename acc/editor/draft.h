/* The lines of a file that is being formatted, before their comments are lined up. */
#ifndef ACC_EDITOR_DRAFT_H
#define ACC_EDITOR_DRAFT_H

#include "acc/editor/tokens.h"
#include "base/diagnostics.h"

typedef struct DraftLine {
    size_t indent; /* in spaces */
    Buffer code;
    Span comment;        /* or zeroed */
    bool comment_trails; /* it follows code, or goes on with the comment above, which does */
} DraftLine;

/* Set `source` and `hidden`, and leave `lines` zero. */
typedef struct Draft {
    const Source *source;
    HiddenStatements hidden; /* by the macros of the project's other files */
    ARRAY(DraftLine) lines;
} Draft;

/* Adds a source's lines, or reports its syntax errors. */
typedef void LayOut(Draft *draft, Diagnostics *diagnostics);
LayOut lay_out_script, lay_out_sprites, lay_out_textures;

/* The result is good until the next line is added. */
DraftLine *draft_add_line(Draft *draft);

/* Adds nothing at the start of the file, or after another blank line. */
void draft_add_blank_line(Draft *draft);

/* Ends the last line with the comment that starts at this place. */
void draft_add_comment(Draft *draft, Place start);

static inline bool is_blank_line(const DraftLine *line) {
    return line->code.count == 0 && line->comment.start == NO_PLACE;
}

/* In the columns of a terminal, where a Hangul syllable takes two. */
size_t text_width(const char *text, size_t length);

void draft_write(const Draft *draft, const char *line_end, Buffer *text);
void draft_free(Draft *draft);

#endif
