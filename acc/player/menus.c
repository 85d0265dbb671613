/* The View and Export menus, which drop from the toolbar. */
#include "acc/player/player.h"

enum { MENU_WIDTH = 216, PADDING = 6, RULE_HEIGHT = 9, SWATCH_WIDTH = 22 };

/* ---- Backgrounds ---- */

static void click_swatch(void *context, const Gesture *gesture) {
    Player *player = context;
    player->background = gesture->index;
}

static void draw_swatch(Player *player, acc_rect rect, uint32_t index) {
    Ui *ui = &player->ui;
    bool hovered = ui_hotspot(ui, (Hotspot){.rect = rect,
                                            .handle = click_swatch,
                                            .index = index,
                                            .tip = bindings[DO_BACKGROUND].help,
                                            .key = bindings[DO_BACKGROUND].label});
    bool selected = index == player->background;
    acc_point centre = centre_of(rect);
    float ring = selected ? 18 : 16;
    ui_round(ui, around(centre, ring, ring), 5,
             selected  ? COLOR_TEXT
             : hovered ? COLOR_DIM
                       : COLOR_CONTROL);
    ui_round(ui, around(centre, 14, 14), 3,
             index == CHECKERBOARD ? COLOR_CONTROL : player->backgrounds[index]);
    for (int side = -1; index == CHECKERBOARD && side <= 1; side += 2)
        ui_fill(ui, around((acc_point){centre.x + 3 * side, centre.y + 3 * side}, 6, 6), COLOR_DIM);
}

/* ---- Rows ---- */

/* Leaves room for a tick on the left, and names the key on the right. */
static void draw_row(Ui *ui, Hotspot hotspot, bool is_ticked, const char *label) {
    acc_rect row = hotspot.rect;
    if (ui_hotspot(ui, hotspot))
        ui_round(ui, row, 5, COLOR_HOVER);
    acc_rect tick = cut_left(&row, 28);
    if (is_ticked)
        ui_icon(ui, centre_of(tick), ICON_TICK, COLOR_ACCENT);
    cut_right(&row, 10);
    if (hotspot.key)
        row.right -=
            ui_text(ui, row, (Style){FACE_SMALL, COLOR_FAINT, ACC_RIGHT}, "%s", hotspot.key);
    ui_text(ui, row, (Style){FACE_BODY, COLOR_TEXT, ACC_LEFT}, "%s", label);
}

static void draw_toggle(Player *player, acc_rect *menu, Action action, const char *label) {
    draw_row(&player->ui, action_hotspot(cut_top(menu, ROW_HEIGHT), action),
             player->shows[bindings[action].argument], label);
}

static void draw_rule(Ui *ui, acc_rect *menu) {
    ui_fill(ui, inset(cut_top(menu, RULE_HEIGHT), 4, 4), COLOR_EDGE);
}

/* Gives the room inside. */
static acc_rect draw_card(Ui *ui, acc_rect button, int rows, int rules) {
    acc_rect card = {button.left, button.bottom - 4, button.left + MENU_WIDTH, 0};
    card.bottom = card.top + rows * ROW_HEIGHT + rules * RULE_HEIGHT + 2 * PADDING;
    ui_card(ui, card, COLOR_CONTROL);
    ui_hotspot(ui, (Hotspot){.rect = card});
    return inset(card, PADDING, PADDING);
}

/* ---- The menus ---- */

static void draw_view_menu(Player *player, acc_rect button) {
    Ui *ui = &player->ui;
    acc_rect menu = draw_card(ui, button, 10, 3);
    draw_toggle(player, &menu, DO_ORIGIN, "Origin");
    draw_toggle(player, &menu, DO_BOUNDS, "Bounds");
    draw_toggle(player, &menu, DO_BOXES, "Boxes and marks");
    draw_toggle(player, &menu, DO_DATA, "Data points");
    draw_toggle(player, &menu, DO_GRID, "Pixel grid");
    draw_rule(ui, &menu);
    draw_toggle(player, &menu, DO_ONION, "Onion skin");
    char spacing[32];
    snprintf(spacing, sizeof spacing, "Spacing: %u frame%s", player->onion_spacing,
             player->onion_spacing == 1 ? "" : "s");
    draw_row(ui, action_hotspot(cut_top(&menu, ROW_HEIGHT), DO_ONION_SPACING), false, spacing);
    draw_rule(ui, &menu);
    draw_toggle(player, &menu, DO_BACKDROP, "Backdrop");
    acc_rect swatches = inset(cut_top(&menu, ROW_HEIGHT), 10, 0);
    ui_text(ui, swatches, (Style){FACE_SMALL, COLOR_FAINT, ACC_RIGHT}, "%s",
            bindings[DO_BACKGROUND].label);
    cut_left(&swatches, 15);
    for (uint32_t index = 0; index < BACKGROUND_COUNT; index++)
        draw_swatch(player, cut_left(&swatches, SWATCH_WIDTH), index);
    draw_rule(ui, &menu);
    draw_toggle(player, &menu, DO_SOURCE, player->tab == TAB_ATLAS ? "Page beside" : "Source");
}

static void click_export(void *context, const Gesture *gesture) {
    Player *player = context;
    if (gesture->phase != PRESSED)
        return;
    player->export_choice = gesture->index;
    player->menu = MENU_NONE;
    export_start(player);
}

static void click_export_zoom(void *context, const Gesture *gesture) {
    Player *player = context;
    player->shows[EXPORT_AT_ZOOM] ^= gesture->phase == PRESSED;
}

static void draw_export_menu(Player *player, acc_rect button) {
    Ui *ui = &player->ui;
    acc_rect menu = draw_card(ui, button, EXPORT_CHOICE_COUNT + 1, 1);
    for (uint32_t i = 0; i < EXPORT_CHOICE_COUNT; i++) {
        Hotspot hotspot = {.rect = cut_top(&menu, ROW_HEIGHT),
                           .handle = click_export,
                           .index = i,
                           .tip = export_choices[i].tip,
                           .key = i == player->export_choice ? bindings[DO_EXPORT].label : NULL};
        draw_row(ui, hotspot, false, export_choices[i].label);
    }
    draw_rule(ui, &menu);
    char label[48];
    snprintf(label, sizeof label, "At this zoom, %.0f%%", shown_camera(player)->zoom * 100);
    Hotspot hotspot = {.rect = menu,
                       .handle = click_export_zoom,
                       .tip = "Without this, an export has the art's own size"};
    draw_row(ui, hotspot, player->shows[EXPORT_AT_ZOOM], label);
}

/* With MENU_NONE for its index, this is a press anywhere else. */
static void click_menu(void *context, const Gesture *gesture) {
    Player *player = context;
    if (gesture->phase == PRESSED)
        player->menu = player->menu == gesture->index ? MENU_NONE : gesture->index;
}

void draw_menus(Player *player, acc_rect bar) {
    static const struct {
        const char *label, *tip;
        void (*draw)(Player *player, acc_rect button);
    } menus[MENU_COUNT] = {
        [MENU_VIEW] = {"View", "Overlays, onion skin and backgrounds", draw_view_menu},
        [MENU_EXPORT] = {"Export", "Save what is playing in the current folder", draw_export_menu},
    };
    Ui *ui = &player->ui;
    if (player->menu != MENU_NONE)
        ui_hotspot(ui, (Hotspot){.rect = ui->window, .handle = click_menu, .index = MENU_NONE});
    for (Menu menu = MENU_VIEW; menu < MENU_COUNT; menu++) {
        acc_rect button =
            cut_left(&bar, roundf(ui_text_width(ui, FACE_BODY, menus[menu].label)) + 38);
        Hotspot hotspot = {
            .rect = button, .handle = click_menu, .index = menu, .tip = menus[menu].tip};
        uint32_t color = ui_button(ui, hotspot, player->menu == menu);
        acc_rect label = inset(button, 10, 0);
        ui_icon(ui, centre_of(cut_right(&label, 12)), ICON_DROP, color);
        ui_text(ui, label, (Style){FACE_BODY, color, ACC_LEFT}, "%s", menus[menu].label);
        if (player->menu == menu)
            menus[menu].draw(player, button);
    }
}
