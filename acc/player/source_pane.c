/* The source pane: the script, with the line of the selected draw, or else the one at which the
 * first object began this frame. */
#include "acc/player/player.h"

static void show_file(SourcePane *pane, const char *name) {
    if (pane->file && strcmp(pane->file, name) == 0)
        return;
    source_pane_free(pane);
    *pane = (SourcePane){.file = text_format("%s", name)};
}

static void wrap_lines(Ui *ui, SourcePane *pane, const SourceText *source, float width) {
    if (pane->first_rows.count == source->lines.count && pane->width == width)
        return;
    pane->width = width;
    pane->first_rows.count = 0;
    uint32_t rows = 0;
    for (size_t i = 0; i + 1 < source->lines.count; i++) {
        ARRAY_PUSH(&pane->first_rows, rows);
        rows += script_line_rows(ui, source->text + source->lines.items[i], width);
    }
    ARRAY_PUSH(&pane->first_rows, rows);
}

/* Lines count from 0 here. */
static float top_of(const SourcePane *pane, size_t line) {
    return (float)pane->first_rows.items[MIN(line, pane->first_rows.count - 1)] * CODE_HEIGHT;
}

/* The script moves only when the marked line leaves the view, so that it can be read. */
static void follow_line(SourcePane *pane, uint32_t line, float height) {
    float top = top_of(pane, line - 1), bottom = top_of(pane, line), offset = pane->scroll.offset;
    bool in_view = top >= offset && bottom <= offset + height;
    if (line != pane->line && !in_view)
        pane->scroll.offset =
            top - CODE_HEIGHT * floorf(fmaxf(height - (bottom - top), 0) / CODE_HEIGHT / 2);
    pane->line = line;
}

void draw_source(Player *player, acc_rect panel) {
    Ui *ui = &player->ui;
    SourcePane *pane = &player->source;
    bool is_selected = has_selection(player);
    acc_source_line marked =
        is_selected ? selected_line(player) : playback_line(&player->event.playback);
    const SourceText *source = live_build_source(&player->build, marked.file);
    marked.line = source ? marked.line : 0;
    if (!source && pane->file)
        source = live_build_source(&player->build, pane->file);
    source = source ? source : &player->build.sources.items[0];
    show_file(pane, source->name);
    acc_rect heading = ui_heading(ui, &panel, "SOURCE");
    ui_text(ui, heading, (Style){FACE_SMALL, COLOR_FAINT, ACC_RIGHT}, "%s", source->name);

    size_t count = source->lines.count - 1;
    float gutter = ui_cell_width(ui) * snprintf(NULL, 0, "%3zu", count) + 6;
    acc_rect code = {panel.left + gutter + 12, 0, panel.right - 10, 0};
    wrap_lines(ui, pane, source, width_of(code));
    if (marked.line > 0)
        follow_line(pane, marked.line, height_of(panel));
    float top = ui_scroll_begin(ui, &pane->scroll, panel, top_of(pane, count));
    for (size_t i = 0; i < count && top + top_of(pane, i) < panel.bottom; i++) {
        code.top = top + top_of(pane, i);
        code.bottom = top + top_of(pane, i + 1);
        if (code.bottom <= panel.top)
            continue;
        uint32_t color = 0xff4c5164;
        if (i + 1 == marked.line) {
            color = is_selected ? COLOR_PICKED : COLOR_ACCENT;
            ui_fill(ui, (acc_rect){panel.left, code.top, panel.right, code.bottom},
                    is_selected ? faded(COLOR_PICKED, 0.16) : faded(COLOR_SELECTED, 0.7));
        }
        ui_text(ui, (acc_rect){panel.left, code.top, panel.left + gutter, code.top + CODE_HEIGHT},
                (Style){FACE_CODE, color, ACC_RIGHT}, "%zu", i + 1);
        draw_script_line(ui, code, source->text + source->lines.items[i]);
    }
    ui_clip(ui, ui->window);
}

void source_pane_free(SourcePane *pane) {
    free(pane->file);
    free(pane->first_rows.items);
}
