/* Text as draws of glyphs, for the `text` statement and for the host alike. */
#ifndef ACC_VM_TEXT_H
#define ACC_VM_TEXT_H

#include <acc.h>

typedef struct acc_text_pen {
    const acc_sprites *sprites;
    uint32_t font;
    uint8_t align;
    acc_draw model; /* each glyph's draw is this one, with its sprite and moved to its place */
} acc_text_pen;

/* Adds the glyphs at the end of the list, whatever their layer. False if the font lacks one. */
bool acc_append_text(acc_draw_list *list, const acc_text_pen *pen, const char *text);

enum { ACC_MAX_NUMBER_WIDTH = 30, ACC_MAX_DECIMALS = 9, ACC_MAX_NUMBER_TEXT = 32 };

typedef struct acc_number_format {
    uint8_t width, decimals;
    bool pads_with_zeros;
} acc_number_format;

/* Rounds half away from zero. Gives text within `room`, or NULL for more than 18 digits. */
const char *acc_format_number(double value, acc_number_format format,
                              char room[ACC_MAX_NUMBER_TEXT]);

#endif
