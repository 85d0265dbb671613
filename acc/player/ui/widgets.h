/* Controls that are built from the shapes, text and hotspots of ui.h. */
#ifndef ACC_PLAYER_UI_WIDGETS_H
#define ACC_PLAYER_UI_WIDGETS_H

#include "acc/player/ui/ui.h"

enum { HEADING_HEIGHT = 36, ROW_HEIGHT = 26, CODE_HEIGHT = 17 };

/* Draws a button's background, and gives the colour for its label or icon. */
uint32_t ui_button(Ui *ui, Hotspot hotspot, bool lit);

/* `share` is how far along its track the knob is, from 0 to 1. */
void ui_slider(Ui *ui, Hotspot hotspot, double share, uint32_t color);

/* The share of a slider's track that lies left of the cursor. It is not clamped. */
double slider_share(const Gesture *gesture);

/* Cuts a heading off the top of a panel, and gives the room to the right of its text. */
acc_rect ui_heading(Ui *ui, acc_rect *panel, const char *text);

/* The state of one scrolling area, which is at its top when zeroed. */
typedef struct Scroll {
    float offset, content_height;
    float height; /* of the area, when it was last drawn */
} Scroll;

/* Clips to `rect`, and lets the user scroll content of that height in it. Gives the y at which the
 * content starts. End it with another ui_clip. */
float ui_scroll_begin(Ui *ui, Scroll *scroll, acc_rect rect, float content_height);

/* Scrolls as little as will show the content from `top` to `bottom` in an area of that height. */
void scroll_reveal(Scroll *scroll, float top, float bottom, float height);

#endif
