/* The list of keys. */
#include "acc/player/player.h"

enum { COLUMN_WIDTH = 300, KEY_WIDTH = 88, LINE_HEIGHT = 24, MARGIN = 8 };

/* A row is a heading, an action, or a key or gesture that is not in the table of bindings. With
 * `help` of its own, an action shares its row with the next one. */
typedef struct HelpRow {
    const char *heading;
    Action action;
    const char *gesture, *help;
} HelpRow;

static const HelpRow left_rows[] = {
    {.heading = "PLAYING"},
    {.action = DO_PAUSE},
    {.action = DO_BACK, .help = "Step; ten with Shift"},
    {.action = DO_FIRST, .help = "Go to the first or last frame"},
    {.action = DO_SLOWER, .help = "Play slower or faster"},
    {.action = DO_LOOP_FROM, .help = "Loop from or up to this frame"},
    {.gesture = "Right-drag", .help = "On the timeline: loop a part"},
    {.action = DO_LOOP_ALL},
    {.heading = "EVENTS AND SEQUENCES"},
    {.action = DO_PREVIOUS, .help = "Start the previous or next"},
    {.gesture = "0 to 9", .help = "Start that one; fire with Shift"},
    {.gesture = "Right-click", .help = "Fire an event in the list"},
    {.action = DO_RESTART},
    {.action = DO_FIND},
    {.action = DO_SEED},
    {.action = DO_RESET},
    {.action = DO_TAB},
    {.heading = "SAVING"},
    {.action = DO_EXPORT},
    {.action = DO_SCREENSHOT},
};

static const HelpRow right_rows[] = {
    {.heading = "THE VIEW"},
    {.gesture = "Click", .help = "Select a draw; again for the next"},
    {.gesture = "Drag, wheel", .help = "Pan, zoom"},
    {.action = DO_ZOOM_OUT, .help = "Zoom out or in"},
    {.action = DO_ACTUAL_SIZE},
    {.action = DO_FIT},
    {.action = DO_ORIGIN},
    {.action = DO_BOUNDS},
    {.action = DO_BOXES},
    {.action = DO_DATA},
    {.action = DO_GRID},
    {.action = DO_ONION},
    {.action = DO_ONION_SPACING},
    {.action = DO_BACKGROUND},
    {.action = DO_BACKDROP},
    {.gesture = "Right-drag", .help = "Move the backdrop"},
    {.action = DO_SOURCE},
    {.heading = "THE WINDOW"},
    {.gesture = "F11", .help = "Full screen"},
    {.gesture = "Ctrl+Q", .help = "Quit"},
};

static void dismiss(void *context, const Gesture *gesture) {
    Player *player = context;
    if (gesture->phase == PRESSED)
        player->shows[SHOW_HELP] = false;
}

/* Cuts the key's cap off the right of `room`. */
static void draw_cap(Ui *ui, acc_rect *room, const char *label) {
    acc_rect cap = cut_right(room, fmaxf(roundf(ui_text_width(ui, FACE_SMALL, label)) + 12, 20));
    ui_round(ui, cap, 4, COLOR_CONTROL);
    ui_text(ui, cap, (Style){FACE_SMALL, COLOR_TEXT, ACC_CENTER}, "%s", label);
    cut_right(room, 3);
}

static void draw_row(Ui *ui, acc_rect rect, const HelpRow *row) {
    acc_rect keys = inset(cut_left(&rect, KEY_WIDTH), 0, 2);
    cut_left(&rect, 7);
    if (row->heading) {
        rect.top += 4;
        ui_text(ui, rect, (Style){FACE_SMALL, COLOR_ACCENT, ACC_LEFT}, "%s", row->heading);
        return;
    }
    const Binding *binding = &bindings[row->action];
    if (row->help && !row->gesture)
        draw_cap(ui, &keys, binding[1].label);
    draw_cap(ui, &keys, row->gesture ? row->gesture : binding->label);
    ui_text(ui, rect, (Style){FACE_BODY, COLOR_DIM, ACC_LEFT}, "%s",
            row->help ? row->help : binding->help);
}

static void draw_column(Ui *ui, acc_rect column, float step, const HelpRow *rows, size_t count) {
    for (size_t i = 0; i < count; i++)
        draw_row(ui, cut_top(&column, step), &rows[i]);
}

void draw_help(Player *player) {
    Ui *ui = &player->ui;
    ui_hotspot(ui, (Hotspot){.rect = ui->window, .handle = dismiss, .scrolls = true});
    ui_fill(ui, ui->window, 0x90000000);
    float rows = (float)MAX(COUNT_OF(left_rows), COUNT_OF(right_rows));
    float step = fminf(floorf((height_of(ui->window) - 4 * MARGIN) / rows), LINE_HEIGHT);
    acc_rect card =
        around(centre_of(ui->window), 2 * (COLUMN_WIDTH + MARGIN), rows * step + 2 * MARGIN + 4);
    ui_card(ui, card, COLOR_CONTROL);
    card = inset(card, MARGIN, MARGIN);
    ui_text(ui, (acc_rect){card.left, card.top + 4, card.right - MARGIN, card.top + step},
            (Style){FACE_SMALL, COLOR_FAINT, ACC_RIGHT}, "Esc closes this");
    draw_column(ui, cut_left(&card, COLUMN_WIDTH), step, left_rows, COUNT_OF(left_rows));
    draw_column(ui, card, step, right_rows, COUNT_OF(right_rows));
}
