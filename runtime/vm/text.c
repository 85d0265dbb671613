/* The host's own text, and turning numbers into text. */
#include "runtime/vm/text.h"

#include "runtime/vm/arithmetic.h"
#include "runtime/vm/draw_list.h"
#include "runtime/vm/text_layout.h"

#include <math.h>

static float scale_of(const acc_text_style *style) {
    return style->scale != 0 ? style->scale : 1;
}

static int64_t wrap_of(const acc_text_style *style) {
    return style->wrap > 0 ? acc_wrap_width(style->wrap / fabsf(scale_of(style))) : ACC_NO_WRAP;
}

COLD acc_point acc_measure_text(const acc_sprites *sprites, const acc_text_style *style,
                                const char *text) {
    if (!style || !text)
        return (acc_point){0};
    acc_point size = acc_text_size(sprites, style->font, text, wrap_of(style));
    return (acc_point){size.x * scale_of(style), size.y * scale_of(style)};
}

/* Whole pixels keep centred text sharp. */
static float anchor_between(float from, float to, bool at_middle, bool at_end) {
    return from + (at_end ? to - from : at_middle ? (float)acc_floor((to - from) / 2) : 0);
}

COLD bool acc_add_text(acc_draw_list *list, const acc_sprites *sprites, const acc_text_style *style,
                       acc_rect area, const char *text) {
    if (!list || !style || !text)
        return false;
    uint8_t align = style->align;
    acc_draw model = acc_plain_draw(
        0, anchor_between(area.left, area.right, align & ACC_CENTER, align & ACC_RIGHT),
        anchor_between(area.top, area.bottom, align & ACC_MIDDLE, align & ACC_BOTTOM));
    model.sx = model.sy = scale_of(style);
    model.color = style->color;
    model.mode = style->mode;
    model.layer = style->layer;

    acc_layout layout;
    acc_begin_layout(&layout, sprites, style->font, text, wrap_of(style), align);
    acc_layout counted = layout;
    uint32_t count = acc_skip_glyphs(&counted);
    acc_draw_list gap = acc_open_gap(list, style->layer, count);
    return acc_place_glyphs(&layout, &model, gap.items, gap.capacity) == count && !counted.missing;
}

const char *acc_format_number(double value, acc_number_format format,
                              char room[ACC_MAX_NUMBER_TEXT]) {
    if (format.width > ACC_MAX_NUMBER_WIDTH || format.decimals > ACC_MAX_DECIMALS)
        return NULL;
    double unit = 1;
    for (int i = 0; i < format.decimals; i++)
        unit *= 10;
    double scaled = fabs(value) * unit;
    if (!(scaled < 1e18))
        return NULL;
    int64_t whole = (int64_t)scaled;
    uint64_t digits = (uint64_t)whole + (scaled - (double)whole >= 0.5);
    bool negative = value < 0 && digits > 0;

    char *end = room + ACC_MAX_NUMBER_TEXT - 1, *text = end;
    *end = '\0';
    for (int place = 0; digits > 0 || place <= format.decimals; place++, digits /= 10) {
        if (place > 0 && place == format.decimals)
            *--text = '.';
        *--text = (char)('0' + digits % 10);
    }
    while (format.pads_with_zeros && end - text < format.width - negative)
        *--text = '0';
    if (negative)
        *--text = '-';
    while (end - text < format.width)
        *--text = ' ';
    return text;
}
