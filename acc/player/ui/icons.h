/* Icons and discs. They are drawn from strokes, and so are sharp at any size. */
#ifndef ACC_PLAYER_UI_ICONS_H
#define ACC_PLAYER_UI_ICONS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum Icon {
    ICON_PLAY,
    ICON_PAUSE,
    ICON_FIRST,
    ICON_BACK,
    ICON_FORWARD,
    ICON_LAST,
    ICON_MINUS,
    ICON_PLUS,
    ICON_SEARCH,
    ICON_FIRE,
    ICON_CUE,
    ICON_TICK,
    ICON_DROP,
    ICON_CLOSE,
} Icon;

enum { MAX_GLYPH_SIDE = 128 };

/* How much of each pixel a glyph covers. `left` and `top` are measured from the drawing position,
 * which for a letter is on the baseline. */
typedef struct Coverage {
    int width, height, left, top;
    float advance;
    uint8_t rows[MAX_GLYPH_SIDE][MAX_GLYPH_SIDE];
} Coverage;

/* These two fill a square of `side` pixels whose top left corner is at the drawing position. */
void icon_draw(Icon icon, int side, Coverage *coverage);
void disc_draw(int side, Coverage *coverage);

#endif
