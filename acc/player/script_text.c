/* A line of a script, tinted, and wrapped so that all of it can be read. */
#include "acc/player/player.h"

#include <ctype.h>

enum { HANGING_INDENT = 4 };

static bool in_word(char character) {
    return isalnum((unsigned char)character) || character == '_' || character & 0x80;
}

/* Gives the length and the colour of what the text begins with. This only tints: it knows no
 * instruction, and takes a statement's first word for one. */
static size_t next_token(const char *text, bool opens_statement, uint32_t *color) {
    size_t length = 1;
    *color = COLOR_DIM;
    if (*text == '#' || strncmp(text, "//", 2) == 0) {
        *color = COLOR_FAINT;
        length = strcspn(text, "\n");
    } else if (*text == '"') {
        *color = COLOR_GOOD;
        length += strcspn(text + 1, "\"\n");
        length += text[length] == '"';
    } else if (in_word(*text)) {
        while (in_word(text[length]))
            length++;
        char after = text[length + strspn(text + length, " \t")];
        *color = isdigit((unsigned char)*text)      ? 0xffe8b77f
                 : !opens_statement || after == '=' ? COLOR_TEXT
                 : after == ':'                     ? COLOR_FIRE
                                                    : 0xff82b4ff;
    }
    return length;
}

/* How a line is broken into rows. The pane is narrow, so the line's own indent is halved. */
typedef struct Wrapping {
    Ui *ui;
    const char *text; /* after the indent */
    uint32_t columns;
    uint32_t first_indent, later_indent;
} Wrapping;

static Wrapping wrapping_of(Ui *ui, const char *line, float width) {
    uint32_t columns = (uint32_t)fmaxf(width / ui_cell_width(ui), 16), indent = 0;
    while (isblank((unsigned char)*line))
        indent = ui_code_advance(ui, indent, &line);
    indent = MIN(DIVIDE_UP(indent, 2), columns / 3);
    return (Wrapping){ui, line, columns, indent, indent + HANGING_INDENT};
}

/* Where the row that starts at `text`, in that cell, ends: after a space, if it has one. Spaces may
 * hang over the edge. */
static const char *row_end(const Wrapping *wrapping, const char *text, uint32_t cell) {
    const char *after_space = NULL;
    while (*text != '\n') {
        const char *character = text;
        cell = ui_code_advance(wrapping->ui, cell, &text);
        if (isblank((unsigned char)*character))
            after_space = text;
        else if (cell > wrapping->columns)
            return after_space ? after_space : character;
    }
    return text;
}

uint32_t script_line_rows(Ui *ui, const char *line, float width) {
    Wrapping wrapping = wrapping_of(ui, line, width);
    uint32_t rows = 1;
    for (line = row_end(&wrapping, wrapping.text, wrapping.first_indent); *line != '\n'; rows++)
        line = row_end(&wrapping, line, wrapping.later_indent);
    return rows;
}

void draw_script_line(Ui *ui, acc_rect rect, const char *line) {
    Wrapping wrapping = wrapping_of(ui, line, width_of(rect));
    acc_rect row = {rect.left, rect.top, rect.right, rect.top + CODE_HEIGHT};
    uint32_t cell = wrapping.first_indent, color = 0;
    line = wrapping.text;
    const char *end_of_row = row_end(&wrapping, line, cell), *end_of_token = line;
    for (bool opens_statement = true; *line != '\n' && row.top < ui->clip.bottom;) {
        if (line >= end_of_token) {
            end_of_token = line + next_token(line, opens_statement, &color);
            if (!isblank((unsigned char)*line))
                opens_statement = *line == '{' || *line == '}';
        }
        if (line >= end_of_row) {
            row = (acc_rect){row.left, row.bottom, row.right, row.bottom + CODE_HEIGHT};
            cell = wrapping.later_indent;
            end_of_row = row_end(&wrapping, line, cell);
        }
        const char *end = MIN(end_of_token, end_of_row);
        if (row.bottom > ui->clip.top)
            cell = ui_code(ui, row, cell, color, line, (size_t)(end - line));
        line = end;
    }
}
