/* Lays out sprites.txt as a table, and textures.txt as one path a line. */
#include "acc/art/option_readers.h"
#include "acc/editor/draft.h"
#include "grammar/list.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\f\v"

/* A line of sprites.txt is a row of up to three cells. The second is its files, its rectangle or a
 * mark's sprites. Rows line up with all others of their kind in the paragraph. */
typedef enum Column { COLUMN_NAME, COLUMN_SOURCE, COLUMN_OPTIONS, COLUMN_COUNT } Column;
typedef enum Table { TABLE_SPRITES, TABLE_FONTS, TABLE_MARKS, TABLE_SETTINGS, TABLE_COUNT } Table;

typedef struct Row {
    size_t line; /* in the draft */
    Table table;
    Buffer cells[COLUMN_COUNT];
} Row;

typedef struct ListPrinter {
    Draft *draft;
    char *scanned; /* the source's text with all spaces plain */
    Place next;    /* the start of the first line that is not laid out yet */
    Place end;     /* of the last value */
    ARRAY(Row) rows;
} ListPrinter;

static const char *scanned_at(const ListPrinter *printer, Place place) {
    return printer->scanned + (place - printer->draft->source->start);
}

/* Ends the last line with whatever comment follows the place, and goes on to the next. */
static void finish_line(ListPrinter *printer, Place place) {
    place += (Place)strspn(scanned_at(printer, place), BLANKS ",");
    if (*scanned_at(printer, place) != '\n')
        draft_add_comment(printer->draft, place);
    printer->next = place + (Place)strcspn(scanned_at(printer, place), "\n") + 1;
}

/* Lays out the comments and blank lines above the line that holds a place. */
static void catch_up(ListPrinter *printer, Place place) {
    const Source *source = printer->draft->source;
    while (printer->next < source->start + source->size) {
        const char *line = scanned_at(printer, printer->next);
        size_t length = strcspn(line, "\n");
        if (printer->next + length >= place)
            return;
        if (strspn(line, BLANKS ",") == length) {
            draft_add_blank_line(printer->draft);
            printer->next += (Place)length + 1;
        } else {
            draft_add_line(printer->draft);
            finish_line(printer, printer->next);
        }
    }
}

/* A comma stays, since a `pack` line needs it. So does a double space before an option or between
 * its numbers, with which people group them, as in `ticks 4  at 6 -20  4 -18`. */
static void append_value(ListPrinter *printer, Row *row, Column column, const ListValue *value) {
    Buffer *cell = &row->cells[column];
    const char *gap = scanned_at(printer, printer->end), *typed = scanned_at(printer, value->place);
    size_t spaces = 0;
    while (typed - spaces > gap && typed[-1 - (ptrdiff_t)spaces] != ',')
        spaces++;
    bool has_comma = typed - spaces > gap;
    bool may_group =
        column == COLUMN_OPTIONS && row->table != TABLE_SETTINGS && cell->count > 0 &&
        (is_option_word(value) || (value->kind == LIST_NUMBER && value[-1].kind == LIST_NUMBER));
    if (cell->count > 0)
        buffer_format(cell, "%s%s%s", has_comma ? "," : "", spaces > 0 || !has_comma ? " " : "",
                      spaces > 1 && may_group ? " " : "");
    size_t length = (size_t)value->length + (value->kind == LIST_STRING ? 2 : 0);
    buffer_append(cell, source_at(printer->draft->source, value->place), length);
    printer->end = value->place + (Place)length;
}

static Row row_of(ListPrinter *printer, const ListLine *line) {
    Row row = {.line = printer->draft->lines.count,
               .table = line->kind == LINE_FONT       ? TABLE_FONTS
                        : line->kind == LINE_MARK     ? TABLE_MARKS
                        : line->kind == LINE_SETTINGS ? TABLE_SETTINGS
                                                      : TABLE_SPRITES};
    printer->end = printer->next;
    if (row.table != TABLE_SPRITES) {
        /* `font`, `mark` and `pack` are of one length. */
        Place word = printer->next + (Place)strspn(scanned_at(printer, printer->next), BLANKS ",");
        append_value(printer, &row, COLUMN_NAME, &(ListValue){LIST_WORD, word, NULL, 4});
    }
    if (line->name.kind != LIST_NOTHING && line->kind != LINE_SETTINGS)
        append_value(printer, &row, COLUMN_NAME, &line->name);
    for (size_t i = 0; line->kind == LINE_RECTANGLE && i < COUNT_OF(line->rectangle); i++)
        append_value(printer, &row, COLUMN_SOURCE, &line->rectangle[i]);
    if (line->path.kind != LIST_NOTHING)
        append_value(printer, &row, COLUMN_SOURCE, &line->path);
    for (size_t i = 0; i < line->more_paths.count; i++)
        append_value(printer, &row, COLUMN_SOURCE, &line->more_paths.items[i]);
    for (size_t i = 0; i < line->options.count; i++)
        append_value(printer, &row, COLUMN_OPTIONS, &line->options.items[i]);
    return row;
}

static bool add_row(void *context, const ListLine *line) {
    ListPrinter *printer = context;
    if (line->kind == LINE_BROKEN)
        return true;
    Place line_end = line->options.items[line->options.count].place;
    catch_up(printer, line_end);
    Row row = row_of(printer, line);
    /* In `art/#2` the build asks whether a comment is meant. A space would answer for the user. */
    if (line->comment_touches_path) {
        buffer_append(&row.cells[COLUMN_SOURCE], source_at(printer->draft->source, printer->end),
                      line_end - printer->end);
        printer->end = line_end;
    }
    ARRAY_PUSH(&printer->rows, row);
    /* The cells are joined later. Until then this shows that the line has code. */
    buffer_append(&draft_add_line(printer->draft)->code, " ", 1);
    finish_line(printer, printer->end);
    return true;
}

static size_t line_width(const Buffer *code) {
    return text_width(code->items, code->count);
}

/* Adds one column's cells to their lines. A cell that would start far to the right does not take
 * the others with it. */
static void append_column(DraftLine *lines, const Row *first, const Row *end, Column column) {
    static const size_t widest[COLUMN_COUNT] = {[COLUMN_SOURCE] = 24, [COLUMN_OPTIONS] = 48};
    size_t widths[TABLE_COUNT] = {0};
    for (const Row *row = first; row < end; row++) {
        size_t width = line_width(&lines[row->line].code);
        if (row->cells[column].count > 0 && width <= widest[column])
            widths[row->table] = MAX(widths[row->table], width);
    }
    for (const Row *row = first; row < end; row++) {
        Buffer *code = &lines[row->line].code;
        size_t width = line_width(code), gap = row->table == TABLE_SPRITES ? 2 : 1;
        if (row->cells[column].count > 0 && code->count > 0)
            buffer_format(code, "%*s", (int)(MAX(widths[row->table], width) - width + gap), "");
        buffer_append(code, row->cells[column].items, row->cells[column].count);
        free(row->cells[column].items);
    }
}

static bool ends_paragraph(const ListPrinter *printer, size_t row) {
    if (row + 1 == printer->rows.count)
        return true;
    for (size_t i = printer->rows.items[row].line + 1; i < printer->rows.items[row + 1].line; i++)
        if (is_blank_line(&printer->draft->lines.items[i]))
            return true;
    return false;
}

static ListPrinter printer_for(Draft *draft) {
    const Source *source = draft->source;
    ListPrinter printer = {draft, memory_zeroed(source->size + 1, 1), .next = source->start};
    source_copy_for_scanner(source, 0, source->size, printer.scanned);
    return printer;
}

void lay_out_sprites(Draft *draft, Diagnostics *diagnostics) {
    ListPrinter printer = printer_for(draft);
    list_read_sprites(draft->source, diagnostics, add_row, &printer);
    catch_up(&printer, UINT32_MAX);
    for (size_t i = 0; i < printer.rows.count; i++)
        draft->lines.items[printer.rows.items[i].line].code.count = 0;
    for (size_t first = 0, last = 0; last < printer.rows.count; last++) {
        if (!ends_paragraph(&printer, last))
            continue;
        for (Column column = 0; column < COLUMN_COUNT; column++)
            append_column(draft->lines.items, printer.rows.items + first,
                          printer.rows.items + last + 1, column);
        first = last + 1;
    }
    free(printer.rows.items);
    free(printer.scanned);
}

static bool add_texture(void *context, const ListValue *path) {
    ListPrinter *printer = context;
    catch_up(printer, path->place);
    Place start = printer->next + (Place)strspn(scanned_at(printer, printer->next), BLANKS);
    Place end = path->place + (Place)path->length;
    Place quote = end + (Place)strspn(scanned_at(printer, end), BLANKS);
    if (*scanned_at(printer, quote) == '"')
        end = quote + 1;
    buffer_append(&draft_add_line(printer->draft)->code, source_at(printer->draft->source, start),
                  end - start);
    finish_line(printer, end);
    return true;
}

void lay_out_textures(Draft *draft, Diagnostics *diagnostics) {
    ListPrinter printer = printer_for(draft);
    list_read_textures(draft->source, diagnostics, add_texture, &printer);
    catch_up(&printer, UINT32_MAX);
    free(printer.scanned);
}
