/* Buttons, sliders, headings and scrolling areas. */
#include "acc/player/ui/widgets.h"

uint32_t ui_button(Ui *ui, Hotspot hotspot, bool lit) {
    hotspot.rect = around(centre_of(hotspot.rect), width_of(hotspot.rect) - 2, ROW_HEIGHT);
    bool hovered = ui_hotspot(ui, hotspot);
    if (lit || hovered)
        ui_round(ui, hotspot.rect, 5, lit ? COLOR_SELECTED : COLOR_HOVER);
    return lit || hovered ? COLOR_TEXT : COLOR_DIM;
}

void ui_slider(Ui *ui, Hotspot hotspot, double share, uint32_t color) {
    bool hovered = ui_hotspot(ui, hotspot);
    acc_rect track = around(centre_of(hotspot.rect), width_of(hotspot.rect) - 12, 4);
    ui_round(ui, track, 2, COLOR_CONTROL);
    track.right = track.left + width_of(track) * (float)clamp(share, 0, 1);
    ui_round(ui, track, 2, color);
    float knob = hovered ? 14 : 12;
    ui_round(ui, around((acc_point){roundf(track.right), centre_of(track).y}, knob, knob), 7,
             COLOR_TEXT);
}

double slider_share(const Gesture *gesture) {
    acc_rect track = inset(gesture->rect, 6, 0);
    return (gesture->cursor.x - track.left) / width_of(track);
}

acc_rect ui_heading(Ui *ui, acc_rect *panel, const char *text) {
    acc_rect row = inset(cut_top(panel, HEADING_HEIGHT), 14, 0);
    row.left += ui_text(ui, row, (Style){FACE_SMALL, COLOR_DIM, ACC_LEFT}, "%s", text) + 8;
    return row;
}

static void turn_wheel(void *context, const Gesture *gesture) {
    Scroll *scroll = context;
    if (gesture->phase == SCROLLED)
        scroll->offset -= gesture->notches * 3 * ROW_HEIGHT;
}

static void drag_scroll_bar(void *context, const Gesture *gesture) {
    Scroll *scroll = context;
    float along = (gesture->cursor.y - gesture->rect.top) / height_of(gesture->rect);
    scroll->offset = along * scroll->content_height - height_of(gesture->rect) / 2;
}

float ui_scroll_begin(Ui *ui, Scroll *scroll, acc_rect rect, float content_height) {
    float shown = height_of(rect), hidden = content_height - shown;
    *scroll = (Scroll){roundf(clamp(scroll->offset, 0, hidden)), content_height, shown};
    ui_clip(ui, rect);
    ui_hotspot(ui,
               (Hotspot){.rect = rect, .handle = turn_wheel, .context = scroll, .scrolls = true});
    if (hidden > 0) {
        acc_rect bar = cut_right(&rect, 8);
        bool hovered =
            ui_hotspot(ui, (Hotspot){.rect = bar, .handle = drag_scroll_bar, .context = scroll});
        float thumb = fmaxf(shown * shown / content_height, 24);
        bar.top += (shown - thumb) * scroll->offset / hidden;
        ui_round(ui, inset(cut_top(&bar, thumb), 2, 2), 2, hovered ? COLOR_DIM : COLOR_CONTROL);
        ui_clip(ui, rect);
    }
    return rect.top - scroll->offset;
}

void scroll_reveal(Scroll *scroll, float top, float bottom, float height) {
    scroll->offset = fminf(fmaxf(scroll->offset, bottom - height), top);
}
