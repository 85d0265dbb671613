/* What floats over the viewport: the errors and warnings of the build or the run, and notices. */
#include "acc/player/player.h"
#include "acc/run/frames.h"
#include "base/clock.h"

#include <utf8proc.h>

enum { NOTICE_SECONDS = 4 };

/* ---- Errors and warnings ---- */

typedef struct Row {
    const char *text;
    size_t length;
    uint32_t color;
    bool is_caret; /* then `text` is what precedes the caret on the row above, and is not drawn */
} Row;

typedef struct Layout {
    ARRAY(Row) rows;
    uint32_t columns;
    Arena text;
} Layout;

/* Steps over one character, and gives the columns that it takes. */
static uint32_t skip_character(const char **text) {
    int32_t character = 0;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)*text, -1, &character);
    *text += MAX(length, 1);
    return character == '\t' ? TAB_CELLS : (uint32_t)MAX(utf8proc_charwidth(character), 1);
}

/* A long text is broken at spaces, where it has them. */
static void add_wrapped(Layout *layout, const char *text, uint32_t color) {
    while (*text) {
        const char *end = text, *after_space = NULL;
        for (uint32_t used = 0; *end && used < layout->columns;) {
            used += skip_character(&end);
            after_space = end[-1] == ' ' ? end : after_space;
        }
        end = *end && after_space ? after_space : end;
        ARRAY_PUSH(&layout->rows, (Row){text, (size_t)(end - text), color, false});
        text = end;
    }
}

/* A long line loses its start, so that the caret stays in view and under its place. */
static void add_source_line(Layout *layout, const char *line, const char *caret, uint32_t color) {
    uint32_t column = 0;
    for (const char *next = line; next < caret;)
        column += skip_character(&next);
    while (column > layout->columns * 3 / 4)
        column -= skip_character(&line);
    ARRAY_PUSH(&layout->rows, (Row){line, strlen(line), COLOR_TEXT, false});
    ARRAY_PUSH(&layout->rows, (Row){line, (size_t)(caret - line), color, true});
}

static void add_diagnostic(Layout *layout, const Diagnostic *diagnostic) {
    static const uint32_t colors[] = {[SEVERITY_ERROR] = COLOR_ERROR,
                                      [SEVERITY_WARNING] = COLOR_CUE,
                                      [SEVERITY_NOTE] = COLOR_DIM};
    uint32_t color = colors[diagnostic->severity];
    Buffer heading = {0};
    buffer_format(&heading, "%s", diagnostic->path ? diagnostic->path : "acc");
    if (diagnostic->start.line)
        buffer_format(&heading, ":%u", diagnostic->start.line);
    if (diagnostic->start.column)
        buffer_format(&heading, ":%u", diagnostic->start.column);
    buffer_format(&heading, ": %s: %s", severity_name(diagnostic->severity), diagnostic->message);
    add_wrapped(layout, arena_text(&layout->text, heading.items, heading.count), color);
    free(heading.items);
    const char *line = diagnostic->source_line;
    if (line)
        add_source_line(layout, line, line + diagnostic->caret, color);
}

static void add_faults(Layout *layout, const Playback *playback) {
    for (size_t i = 0; i < playback->lookahead.faults.count; i++) {
        const FaultRecord *record = &playback->lookahead.faults.items[i];
        acc_source_line place = acc_source_of(playback->program, record->fault.code_offset);
        char *message = fault_message(&record->fault, record->frame);
        add_diagnostic(
            layout,
            &(Diagnostic){.path = place.file, .start.line = place.line, .message = message});
        free(message);
    }
}

/* The faults of the last good build are left out while a later one is broken. Gives whether there
 * is an error among the rows. */
static bool lay_out(Layout *layout, const Player *player) {
    const LiveBuild *build = &player->build;
    bool failed = live_build_failed(build);
    if (live_build_load_error(build))
        add_wrapped(layout, live_build_load_error(build), COLOR_ERROR);
    if (!failed)
        add_faults(layout, &player->event.playback);
    bool has_error = failed || layout->rows.count > 0;
    if (failed || !player->warnings_dismissed)
        for (size_t i = 0; i < build->outcome.diagnostics.count; i++)
            add_diagnostic(layout, &build->outcome.diagnostics.items[i]);
    if (!has_error && layout->rows.count > 0)
        add_wrapped(layout, "Esc closes this", COLOR_FAINT);
    return has_error;
}

static void draw_row(Ui *ui, acc_rect rect, Row row) {
    uint32_t cell = ui_code(ui, rect, 0, row.is_caret ? 0 : row.color, row.text, row.length);
    if (row.is_caret)
        ui_code(ui, rect, cell, row.color, "^", 1);
}

static void draw_panel(Player *player, acc_rect room, const Layout *layout, uint32_t border) {
    Ui *ui = &player->ui;
    float height = layout->rows.count * CODE_HEIGHT;
    float most = height_of(room) / (player->build.assets ? 2 : 1);
    acc_rect card = cut_bottom(&room, floorf(fminf(height + 22, most)));
    ui_card(ui, card, border);
    card = inset(card, 4, 11);
    float top = ui_scroll_begin(ui, &player->messages_scroll, card, height);
    for (size_t i = 0; i < layout->rows.count; i++, top += CODE_HEIGHT)
        if (top + CODE_HEIGHT > card.top && top < card.bottom)
            draw_row(ui, (acc_rect){card.left + 10, top, card.right, top + CODE_HEIGHT},
                     layout->rows.items[i]);
    ui_clip(ui, ui->window);
}

/* ---- Notices ---- */

void notify(Player *player, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&text, format, arguments);
    va_end(arguments);
    free(player->notice);
    player->notice = text.items;
    player->notice_until = clock_now() + (int64_t)NOTICE_SECONDS * CLOCK_SECOND;
}

/* Advice on the options of a command, which follows a semicolon, is of no use in the window. */
void notify_of_error(Player *player, const char *about, Diagnostics *diagnostics) {
    DiagnosticList list = diagnostics_list(diagnostics);
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i].severity != SEVERITY_ERROR)
            continue;
        const char *message = list.items[i].message;
        size_t length = strstr(message, " --") ? strcspn(message, ";") : strlen(message);
        notify(player, "%s: %.*s", about, (int)length, message);
        break;
    }
    diagnostic_list_free(&list);
    diagnostics_free(diagnostics);
}

void notice_clear(Player *player) {
    free(player->notice);
    player->notice = NULL;
}

static void draw_notice(Ui *ui, acc_rect viewport, const char *notice) {
    float width = fminf(ui_text_width(ui, FACE_BODY, notice) + 28, width_of(viewport) - 16);
    acc_rect card = around((acc_point){centre_of(viewport).x, viewport.top + 28}, width, 32);
    ui_card(ui, card, COLOR_CONTROL);
    ui_text(ui, inset(card, 8, 0), (Style){FACE_BODY, COLOR_TEXT, ACC_CENTER}, "%s", notice);
}

void draw_messages(Player *player, acc_rect viewport) {
    acc_rect room = inset(viewport, 12, 12);
    float columns = (width_of(room) - 40) / ui_cell_width(&player->ui);
    Layout layout = {.columns = (uint32_t)fmaxf(columns, 8)};
    bool has_error = lay_out(&layout, player);
    if (layout.rows.count > 0)
        draw_panel(player, room, &layout, has_error ? COLOR_ERROR : COLOR_CUE);
    free(layout.rows.items);
    arena_free(&layout.text);
    if (player->notice)
        draw_notice(&player->ui, viewport, player->notice);
}
