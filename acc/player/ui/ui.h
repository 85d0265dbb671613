/* An immediate-mode toolkit. The whole interface is drawn anew in each frame, through a draw list,
 * and the toolkit remembers which parts of it answer to the mouse. It knows nothing of the player.
 * Positions are in units that are pixels on an ordinary display. */
#ifndef ACC_PLAYER_UI_UI_H
#define ACC_PLAYER_UI_UI_H

#include "acc/player/ui/geometry.h"
#include "acc/player/ui/glyphs.h"
#include "acc/player/ui/icons.h"
#include "base/memory.h"

#define COLOR_PANEL 0xff1c1e26U
#define COLOR_RECESS 0xff14151bU
#define COLOR_EDGE 0xff2d303cU
#define COLOR_HOVER 0xff2a2d39U
#define COLOR_CONTROL 0xff3a3e4eU
#define COLOR_SELECTED 0xff2c4470U
#define COLOR_TEXT 0xffe4e6eeU
#define COLOR_DIM 0xff9499abU
#define COLOR_FAINT 0xff70768aU
#define COLOR_ACCENT 0xff62a0ffU
#define COLOR_GOOD 0xff5fd39aU
#define COLOR_CUE 0xffffc857U
#define COLOR_FIRE 0xffd08cffU
#define COLOR_ERROR 0xffff7078U
#define COLOR_PICKED 0xffffa94dU
#define COLOR_SHADOW 0xa0000000U /* under a mark, so that it shows on art of its own colour */

enum { TAB_CELLS = 4 };

typedef enum Phase { PRESSED, DRAGGED, RELEASED, SCROLLED } Phase;

typedef struct Gesture {
    Phase phase;
    acc_rect rect;  /* of the hotspot */
    uint32_t index; /* of the hotspot */
    acc_point cursor, moved;
    acc_point pressed_at;
    float notches;     /* of the wheel, away from the user */
    int steps;         /* whole notches; a touchpad's small movements add up to them */
    bool alternate;    /* begun with the right button or Shift */
    bool double_click; /* a double click */
    bool is_drag;      /* since the press, the cursor has gone further than a hand trembles */
} Gesture;

typedef void Handler(void *context, const Gesture *gesture);

/* A part of the window that answers to the mouse. A press goes to the topmost hotspot under the
 * cursor, which then gets the drag and the release. */
typedef struct Hotspot {
    acc_rect rect;
    Handler *handle; /* NULL for one that only shields what lies beneath */
    void *context;   /* for the handler; NULL for the one that ui_open was given */
    uint32_t index;
    const char *tip, *key; /* for the status bar, or NULL */
    acc_rect reach;        /* ui_hotspot sets it to the part of `rect` that is not clipped */
    bool scrolls;          /* the wheel goes to the topmost of these */
} Hotspot;

typedef struct Ui {
    acc_app *app;
    void *context;
    Glyphs *glyphs;
    float scale;
    acc_rect window, clip;
    ARRAY(acc_draw) draws;
    ARRAY(Hotspot) hotspots;
    Buffer text; /* where ui_text formats */
    acc_point cursor;
    Hotspot hovered, held;
    uint32_t held_button;
    acc_point pressed_at;
    bool held_alternate, is_drag;
    float wheel; /* what is left over from whole notches */
} Ui;

/* False if the computer has no font. Close it either way. */
bool ui_open(Ui *ui, acc_app *app, void *context);
void ui_close(Ui *ui);

/* Call it before drawing each frame. */
void ui_begin(Ui *ui);

/* Draws what has been added, and clips what follows, hotspots too. */
void ui_clip(Ui *ui, acc_rect clip);

acc_rect ui_pixels(const Ui *ui, acc_rect rect);

void ui_fill(Ui *ui, acc_rect rect, uint32_t color);
void ui_round(Ui *ui, acc_rect rect, float radius, uint32_t color);
void ui_line(Ui *ui, acc_point from, acc_point to, uint32_t color);
void ui_outline(Ui *ui, acc_rect rect, uint32_t color);
void ui_icon(Ui *ui, acc_point centre, Icon icon, uint32_t color);

/* A box with a border and a shadow, which floats over the rest. */
void ui_card(Ui *ui, acc_rect rect, uint32_t border);

typedef struct Style {
    Face face;
    uint32_t color;
    uint8_t align; /* ACC_LEFT, ACC_CENTER or ACC_RIGHT */
} Style;

/* One line, in the middle of the rectangle's height, cut short if too wide. Gives its width. */
float ui_text(Ui *ui, acc_rect rect, Style style, const char *format, ...) PRINTF_LIKE(4, 5);
float ui_text_width(Ui *ui, Face face, const char *text);

/* Moves past one character, and gives its width. */
float ui_advance(Ui *ui, Face face, const char **text);

/* A name that is too wide loses its middle, since names often differ only at the end. */
void ui_name(Ui *ui, acc_rect rect, uint32_t color, const char *name);

/* Code is drawn on a grid of cells, so that a caret lines up; a wide character takes two. This
 * draws `length` bytes, starting at a cell of the row, and gives the next free cell. */
uint32_t ui_code(Ui *ui, acc_rect row, uint32_t cell, uint32_t color, const char *text,
                 size_t length);
float ui_cell_width(Ui *ui);

/* Moves past one character of code that starts in that cell, and gives the next free cell. */
uint32_t ui_code_advance(Ui *ui, uint32_t cell, const char **text);

/* Adds a hotspot, and tells whether the mouse is on it or holds it. */
bool ui_hotspot(Ui *ui, Hotspot hotspot);

/* Hands an event to the hotspots of the last frame. */
void ui_mouse(Ui *ui, const acc_mouse_event *event);

static inline uint32_t faded(uint32_t color, double opacity) {
    return (uint32_t)((color >> 24) * clamp(opacity, 0, 1)) << 24 | (color & 0xffffff);
}

#endif
