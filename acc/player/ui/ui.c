/* Shapes, text and hotspots. */
#include "acc/player/ui/ui.h"

#include "runtime/format/utf8.h"

#include <stdlib.h>

enum { MAX_SCALE = 4, TREMBLE = 3 };

bool ui_open(Ui *ui, acc_app *app, void *context) {
    *ui = (Ui){.app = app,
               .context = context,
               .glyphs = glyphs_create(app),
               .scale = 1,
               .cursor = {-1, -1}};
    return glyphs_have_font(ui->glyphs);
}

void ui_close(Ui *ui) {
    glyphs_free(ui->glyphs);
    free(ui->draws.items);
    free(ui->text.items);
    free(ui->hotspots.items);
}

static Hotspot hotspot_under_cursor(const Ui *ui, bool scrolling) {
    for (size_t i = ui->hotspots.count; i-- > 0;) {
        Hotspot hotspot = ui->hotspots.items[i];
        if (contains(hotspot.reach, ui->cursor) &&
            (!scrolling || hotspot.scrolls || !hotspot.handle))
            return hotspot;
    }
    return (Hotspot){0};
}

void ui_begin(Ui *ui) {
    acc_app_info info = acc_app_inspect(ui->app);
    ui->scale = (float)clamp(info.density, 1, MAX_SCALE);
    ui->window = ui->clip = (acc_rect){0, 0, info.width / ui->scale, info.height / ui->scale};
    acc_point cursor = acc_app_cursor(ui->app);
    ui->cursor = (acc_point){cursor.x / ui->scale, cursor.y / ui->scale};
    ui->hovered = ui->held.handle ? ui->held : hotspot_under_cursor(ui, false);
    ui->hotspots.count = 0;
    glyphs_begin(ui->glyphs, ui->scale);
}

acc_rect ui_pixels(const Ui *ui, acc_rect rect) {
    return (acc_rect){roundf(rect.left * ui->scale), roundf(rect.top * ui->scale),
                      roundf(rect.right * ui->scale), roundf(rect.bottom * ui->scale)};
}

void ui_clip(Ui *ui, acc_rect clip) {
    const acc_app_art *art = ui->draws.count > 0 ? glyphs_art(ui->glyphs) : NULL;
    acc_draw_list list = {.items = ui->draws.items, .count = (uint32_t)ui->draws.count};
    acc_app_draw(ui->app, art, &list, NULL);
    ui->draws.count = 0;
    ui->clip = clip;
    acc_rect pixels = ui_pixels(ui, clip);
    acc_app_clip(ui->app, &pixels);
}

/* ---- Shapes ---- */

static acc_draw *add_draw(Ui *ui, uint16_t sprite, float x, float y, uint32_t color) {
    ARRAY_PUSH(&ui->draws, acc_plain_draw(sprite, x, y));
    acc_draw *draw = &ui->draws.items[ui->draws.count - 1];
    draw->color = color;
    return draw;
}

static acc_draw *fill_pixels(Ui *ui, acc_rect pixels, uint32_t color) {
    acc_draw *draw = add_draw(ui, 0, 0, 0, color);
    draw->shape = ACC_SHAPE_RECT;
    draw->rect = pixels;
    return draw;
}

void ui_fill(Ui *ui, acc_rect rect, uint32_t color) {
    fill_pixels(ui, ui_pixels(ui, rect), color);
}

void ui_round(Ui *ui, acc_rect rect, float radius, uint32_t color) {
    acc_rect box = ui_pixels(ui, rect);
    radius = floorf(fminf(radius * ui->scale, fminf(width_of(box), height_of(box)) / 2));
    if (radius < 0)
        return;
    uint16_t disc = glyphs_find(ui->glyphs, FACE_DISC, (uint32_t)(2 * radius)).sprite;
    for (int corner = 0; corner < 4; corner++) {
        float x = corner & 1 ? radius : 0, y = corner & 2 ? radius : 0;
        acc_draw *draw = add_draw(ui, disc, corner & 1 ? box.right - 2 * radius : box.left,
                                  corner & 2 ? box.bottom - 2 * radius : box.top, color);
        draw->shape = ACC_SHAPE_PART;
        draw->rect = (acc_rect){x, y, x + radius, y + radius};
    }
    fill_pixels(ui, inset(cut_top(&box, radius), radius, 0), color);
    fill_pixels(ui, inset(cut_bottom(&box, radius), radius, 0), color);
    fill_pixels(ui, box, color);
}

void ui_line(Ui *ui, acc_point from, acc_point to, uint32_t color) {
    float half = floorf(ui->scale) / 2, dx = to.x - from.x, dy = to.y - from.y;
    acc_draw *draw =
        fill_pixels(ui, (acc_rect){-half, -half, hypotf(dx, dy) * ui->scale + half, half}, color);
    draw->x = roundf(from.x * ui->scale - half) + half;
    draw->y = roundf(from.y * ui->scale - half) + half;
    draw->rot = atan2f(dy, dx);
}

void ui_outline(Ui *ui, acc_rect rect, uint32_t color) {
    acc_rect box = ui_pixels(ui, rect);
    acc_rect (*const sides[])(acc_rect *, float) = {cut_top, cut_bottom, cut_left, cut_right};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        fill_pixels(ui, sides[i](&box, floorf(ui->scale)), color);
}

void ui_icon(Ui *ui, acc_point centre, Icon icon, uint32_t color) {
    acc_rect box = ui_pixels(ui, around(centre, ICON_SIDE, ICON_SIDE));
    add_draw(ui, glyphs_find(ui->glyphs, FACE_ICON, icon).sprite, box.left, box.top, color);
}

void ui_card(Ui *ui, acc_rect rect, uint32_t border) {
    ui_round(ui, (acc_rect){rect.left - 2, rect.top - 1, rect.right + 2, rect.bottom + 4}, 9,
             0x38000000);
    ui_round(ui, rect, 7, border);
    ui_round(ui, inset(rect, 1, 1), 6, COLOR_PANEL);
}

/* ---- Text ---- */

static float baseline_of(const Ui *ui, acc_rect rect, Face face) {
    const float capital_height = 0.72F;
    return roundf((centre_of(rect).y + face_size(face) * capital_height / 2) * ui->scale);
}

static Glyph next_glyph(Ui *ui, Face face, const char **text) {
    uint32_t character = acc_utf8_read(text);
    return glyphs_find(ui->glyphs, face, MAX(character, ' '));
}

float ui_advance(Ui *ui, Face face, const char **text) {
    return next_glyph(ui, face, text).advance / ui->scale;
}

float ui_text_width(Ui *ui, Face face, const char *text) {
    float width = 0;
    while (*text)
        width += next_glyph(ui, face, &text).advance;
    return width / ui->scale;
}

/* Draws up to the pixel column `limit`, and gives the pen's place. */
static float add_glyphs(Ui *ui, acc_point pen, float limit, Style style, const char *text) {
    while (*text) {
        Glyph glyph = next_glyph(ui, style.face, &text);
        if (pen.x + glyph.advance > limit)
            break;
        add_draw(ui, glyph.sprite, roundf(pen.x), pen.y, style.color);
        pen.x += glyph.advance;
    }
    return pen.x;
}

static float add_aligned(Ui *ui, acc_rect rect, Style style, const char *text) {
    float width = ui_text_width(ui, style.face, text), spare = width_of(rect) - width;
    float share = style.align == ACC_CENTER ? 0.5F : style.align == ACC_RIGHT ? 1 : 0;
    acc_point pen = {roundf((rect.left + fmaxf(spare, 0) * share) * ui->scale),
                     baseline_of(ui, rect, style.face)};
    if (spare > -0.5F) {
        add_glyphs(ui, pen, INFINITY, style, text);
        return width;
    }
    float room = (rect.right - ui_text_width(ui, style.face, "...")) * ui->scale;
    pen.x = add_glyphs(ui, pen, room, style, text);
    return add_glyphs(ui, pen, rect.right * ui->scale + 1, style, "...") / ui->scale - rect.left;
}

float ui_text(Ui *ui, acc_rect rect, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ui->text.count = 0;
    buffer_format_list(&ui->text, format, arguments);
    va_end(arguments);
    return add_aligned(ui, rect, style, ui->text.items);
}

void ui_name(Ui *ui, acc_rect rect, uint32_t color, const char *name) {
    Style style = {FACE_BODY, color, ACC_LEFT};
    float width = ui_text_width(ui, FACE_BODY, name), room = width_of(rect);
    const char *end = name;
    if (width > room) {
        while (*end && width > room * 0.6F)
            width -= ui_advance(ui, FACE_BODY, &end);
        rect.left += ui_text(ui, (acc_rect){rect.left, rect.top, rect.right - width, rect.bottom},
                             style, "%s", name);
    }
    ui_text(ui, rect, style, "%s", end);
}

float ui_cell_width(Ui *ui) {
    return ui_text_width(ui, FACE_CODE, "0");
}

static uint32_t cell_after(uint32_t cell, char first_byte, Glyph glyph, float step) {
    return cell + (first_byte == '\t'            ? TAB_CELLS - cell % TAB_CELLS
                   : glyph.advance > 1.3F * step ? 2
                                                 : 1);
}

/* Whole scripts are measured with this, so ASCII is not looked up. */
uint32_t ui_code_advance(Ui *ui, uint32_t cell, const char **text) {
    if (!(**text & 0x80))
        return cell_after(cell, *(*text)++, (Glyph){0}, 1);
    return cell_after(cell, 0, next_glyph(ui, FACE_CODE, text), ui_cell_width(ui) * ui->scale);
}

uint32_t ui_code(Ui *ui, acc_rect row, uint32_t cell, uint32_t color, const char *text,
                 size_t length) {
    float left = roundf(row.left * ui->scale), step = ui_cell_width(ui) * ui->scale;
    float baseline = baseline_of(ui, row, FACE_CODE);
    for (const char *end = text + length; text < end && cell * step < width_of(row) * ui->scale;) {
        char first_byte = *text;
        Glyph glyph = next_glyph(ui, FACE_CODE, &text);
        add_draw(ui, glyph.sprite, left + roundf(cell * step), baseline, color);
        cell = cell_after(cell, first_byte, glyph, step);
    }
    return cell;
}

/* ---- The mouse ---- */

bool ui_hotspot(Ui *ui, Hotspot hotspot) {
    hotspot.reach = overlap(hotspot.rect, ui->clip);
    ARRAY_PUSH(&ui->hotspots, hotspot);
    return ui->hovered.handle == hotspot.handle && ui->hovered.context == hotspot.context &&
           ui->hovered.index == hotspot.index;
}

void ui_mouse(Ui *ui, const acc_mouse_event *event) {
    acc_point cursor = {event->cursor.x / ui->scale, event->cursor.y / ui->scale};
    Gesture gesture = {
        .phase = DRAGGED,
        .cursor = cursor,
        .moved = {cursor.x - ui->cursor.x, cursor.y - ui->cursor.y},
        .notches = event->wheel.y,
        .double_click = event->clicks == 2,
    };
    ui->cursor = cursor;
    Hotspot hotspot = ui->held;
    if (event->action == ACC_MOUSE_WHEEL) {
        gesture.phase = SCROLLED;
        ui->wheel += gesture.notches;
        gesture.steps = (int)ui->wheel;
        ui->wheel -= gesture.steps;
        hotspot = hotspot_under_cursor(ui, true);
    } else if (event->action == ACC_MOUSE_DOWN && !hotspot.handle) {
        gesture.phase = PRESSED;
        hotspot = ui->held = hotspot_under_cursor(ui, false);
        ui->held_button = event->button;
        ui->pressed_at = cursor;
        ui->is_drag = false;
        ui->held_alternate = event->button == ACC_BUTTON_RIGHT || event->modifiers & ACC_SHIFT;
    } else if (event->action == ACC_MOUSE_UP && event->button == ui->held_button) {
        gesture.phase = RELEASED;
        ui->held = (Hotspot){0};
    }
    ui->is_drag |= hypotf(cursor.x - ui->pressed_at.x, cursor.y - ui->pressed_at.y) > TREMBLE;
    gesture.is_drag = ui->is_drag;
    gesture.pressed_at = ui->pressed_at;
    gesture.alternate = ui->held_alternate;
    gesture.rect = hotspot.rect;
    gesture.index = hotspot.index;
    if (hotspot.handle)
        hotspot.handle(hotspot.context ? hotspot.context : ui->context, &gesture);
}
