/* Lays out the window, and draws the bars along its top and bottom. */
#include "acc/player/player.h"

enum {
    TOOLBAR_HEIGHT = 44,
    STATUS_HEIGHT = 26,
    TIMELINE_HEIGHT = 104,
    TABS_WIDTH = 216,
    LEAST_VIEWPORT_WIDTH = 360,
    LEAST_SIDE_WIDTH = 180, /* the source pane is hidden if it would be narrower */
};

typedef acc_rect Cut(acc_rect *rect, float size);

/* Cuts a panel off one side of `rest`, with a line between them. */
static acc_rect cut_panel(Ui *ui, acc_rect *rest, Cut *cut, float size) {
    acc_rect panel = cut(rest, size);
    ui_fill(ui, panel, COLOR_PANEL);
    ui_fill(ui, cut(rest, 1), COLOR_EDGE);
    return panel;
}

static void click_tab(void *context, const Gesture *gesture) {
    Player *player = context;
    if (gesture->phase == PRESSED)
        switch_tab(player, gesture->index);
}

static void draw_tabs(Player *player, acc_rect rect) {
    static const char *const labels[TAB_COUNT] = {"Preview", "Atlas"};
    Ui *ui = &player->ui;
    ui_round(ui, rect, 6, COLOR_RECESS);
    rect = inset(rect, 2, 2);
    float width = width_of(rect) / TAB_COUNT;
    for (Tab tab = 0; tab < TAB_COUNT; tab++) {
        acc_rect half = cut_left(&rect, width);
        bool hovered = ui_hotspot(ui, (Hotspot){.rect = half,
                                                .handle = click_tab,
                                                .index = tab,
                                                .tip = bindings[DO_TAB].help,
                                                .key = bindings[DO_TAB].label});
        if (tab == player->tab)
            ui_round(ui, half, 4, COLOR_CONTROL);
        uint32_t color = hovered || tab == player->tab ? COLOR_TEXT : COLOR_DIM;
        ui_text(ui, half, (Style){FACE_BODY, color, ACC_CENTER}, "%s", labels[tab]);
    }
}

static void draw_toolbar(Player *player, acc_rect bar) {
    draw_tabs(player, inset(cut_left(&bar, TABS_WIDTH), 8, 8));
    bar = inset(bar, 8, 0);
    text_button(player, cut_right(&bar, 30), DO_HELP, false, "?");
    text_button(player, cut_right(&bar, 38), DO_FIT, false, "Fit");
    icon_button(player, cut_right(&bar, 26), DO_ZOOM_IN, ICON_PLUS);
    char zoom[16];
    snprintf(zoom, sizeof zoom, "%.0f%%", shown_camera(player)->zoom * 100);
    text_button(player, cut_right(&bar, 54), DO_ACTUAL_SIZE, false, zoom);
    icon_button(player, cut_right(&bar, 26), DO_ZOOM_OUT, ICON_MINUS);
    draw_menus(player, bar);
}

static void draw_counts(Player *player, acc_rect *bar) {
    Ui *ui = &player->ui;
    const acc_world *world =
        player->tab == TAB_PREVIEW ? playback_world(&player->event.playback) : NULL;
    if (!world)
        return;
    Style style = {FACE_SMALL, COLOR_DIM, ACC_RIGHT};
    uint32_t objects = acc_object_count(world), draws = world->draws.count;
    ui_text(ui, cut_right(bar, 80), style, "%u draw%s", draws, draws == 1 ? "" : "s");
    ui_text(ui, cut_right(bar, 86), style, "%u object%s", objects, objects == 1 ? "" : "s");
    acc_source_line place = playback_line(&player->event.playback);
    if (place.line > 0)
        bar->right -= ui_text(ui, *bar, style, "%s:%u", place.file, place.line) + 12;
}

/* Says what the control under the cursor does, or where in the picture the cursor is. */
static void draw_hint(Player *player, acc_rect bar) {
    Ui *ui = &player->ui;
    const Camera *camera = shown_camera(player);
    if (ui->hovered.tip) {
        ui_text(ui, bar, (Style){FACE_SMALL, COLOR_TEXT, ACC_LEFT},
                ui->hovered.key ? "%s  (%s)" : "%s", ui->hovered.tip, ui->hovered.key);
    } else if (contains(camera->rect, ui->cursor) && player->build.assets) {
        acc_point point = camera_to_world(camera, ui->cursor);
        ui_text(ui, bar, (Style){FACE_SMALL, COLOR_DIM, ACC_LEFT}, "x %.0f   y %.0f",
                floorf(point.x), floorf(point.y));
    }
}

static void draw_status(Player *player, acc_rect bar) {
    Ui *ui = &player->ui;
    const LiveBuild *build = &player->build;
    bar = inset(bar, 14, 0);
    draw_counts(player, &bar);
    bool failed = live_build_failed(build);
    uint32_t color = build->in_progress ? COLOR_CUE : failed ? COLOR_ERROR : COLOR_GOOD;
    ui_round(ui, around(centre_of(cut_left(&bar, 8)), 8, 8), 4, color);
    cut_left(&bar, 8);
    const char *state = build->in_progress ? "Building"
                        : !failed          ? "Up to date"
                        : build->assets    ? "Showing the last good build"
                                           : "Waiting for a good build";
    ui_text(ui, cut_left(&bar, TABS_WIDTH - 16), (Style){FACE_SMALL, COLOR_DIM, ACC_LEFT}, "%s",
            state);
    draw_hint(player, bar);
}

static void drag_edge(void *context, const Gesture *gesture) {
    Player *player = context;
    float x = gesture->cursor.x,
          width = gesture->index == SIDE_SOURCE ? player->ui.window.right - x : x;
    if (gesture->phase == DRAGGED)
        player->widths[gesture->index] = fmaxf(floorf(width), LEAST_SIDE_WIDTH);
}

/* Call it after drawing the parts on both sides of the edge, so that its hotspot lies over theirs.
 */
static void draw_resize_handle(Ui *ui, Side side, acc_rect panel) {
    acc_point centre = {side == SIDE_SOURCE ? panel.left - 1 : panel.right + 1, centre_of(panel).y};
    acc_rect grip = around(centre, 6, height_of(panel));
    if (ui_hotspot(
            ui,
            (Hotspot){.rect = grip, .handle = drag_edge, .index = side, .tip = "Drag to resize"}))
        ui_fill(ui, inset(grip, 2, 0), COLOR_ACCENT);
}

/* Until the user has dragged a panel's edge, its width suits the window. */
static float side_width(const Player *player, Side side, acc_rect rest) {
    static const struct {
        float least, share, most;
    } usual[SIDE_COUNT] = {[SIDE_EVENTS] = {TABS_WIDTH, 0, TABS_WIDTH},
                           [SIDE_SPRITES] = {TABS_WIDTH, 0.3F, 280},
                           [SIDE_SOURCE] = {412, 0.3F, 720}};
    float width = player->widths[side];
    if (width == 0)
        width = (float)clamp(usual[side].share * width_of(player->ui.window), usual[side].least,
                             usual[side].most);
    return floorf(fminf(width, width_of(rest) - LEAST_VIEWPORT_WIDTH));
}

/* Cuts off the pane on the right, if it is wanted and has room. Otherwise gives an empty one. */
static acc_rect cut_side_pane(Player *player, acc_rect *rest) {
    float width = side_width(player, SIDE_SOURCE, *rest);
    bool is_shown = player->shows[SHOW_SOURCE] && width >= LEAST_SIDE_WIDTH;
    return is_shown ? cut_panel(&player->ui, rest, cut_right, width) : (acc_rect){0};
}

static void draw_open_sequence(Player *player, acc_rect *rest) {
    Ui *ui = &player->ui;
    draw_timeline(player, cut_panel(ui, rest, cut_bottom, TIMELINE_HEIGHT));
    acc_rect pane = cut_side_pane(player, rest);
    if (width_of(pane) > 0)
        draw_page_pane(player, pane);
    draw_viewport(player, *rest);
    acc_rect close =
        around((acc_point){rest->right - 21, rest->top + 21}, ROW_HEIGHT + 2, ROW_HEIGHT);
    ui_round(ui, inset(close, 1, 0), 5, faded(COLOR_RECESS, 0.85));
    icon_button(player, close, DO_CLOSE, ICON_CLOSE);
    draw_resize_handle(ui, SIDE_SOURCE, pane);
}

/* Each tab leaves `rest` as the rectangle of its picture. */
static void draw_atlas_tab(Player *player, acc_rect *rest) {
    Ui *ui = &player->ui;
    acc_rect list = cut_panel(ui, rest, cut_left, side_width(player, SIDE_SPRITES, *rest));
    draw_list(player, list);
    if (player->sequence.is_open) {
        draw_open_sequence(player, rest);
    } else {
        draw_page_bar(player, cut_panel(ui, rest, cut_bottom, TOOLBAR_HEIGHT));
        draw_atlas(player, *rest);
    }
    draw_resize_handle(ui, SIDE_SPRITES, list);
}

/* The inspector lies under the source, or without that under the events. */
static void draw_preview_tab(Player *player, acc_rect *rest) {
    Ui *ui = &player->ui;
    acc_rect side = cut_panel(ui, rest, cut_left, side_width(player, SIDE_EVENTS, *rest));
    draw_timeline(player, cut_panel(ui, rest, cut_bottom, TIMELINE_HEIGHT));
    bool has_source = player->event.playback.program && player->build.sources.count > 0;
    acc_rect pane = has_source ? cut_side_pane(player, rest) : (acc_rect){0};
    acc_rect list = side, source = pane;
    bool shows_source = width_of(pane) > 0;
    if (has_selection(player) && (shows_source || !player->typing))
        draw_inspector(player, shows_source ? &source : &list, shows_source);
    if (height_of(list) > 0) {
        draw_inputs(player, &list);
        draw_list(player, list);
    }
    if (shows_source)
        draw_source(player, source);
    draw_viewport(player, *rest);
    draw_resize_handle(ui, SIDE_EVENTS, side);
    draw_resize_handle(ui, SIDE_SOURCE, pane);
}

void draw_window(Player *player) {
    Ui *ui = &player->ui;
    ui_begin(ui);
    acc_rect rest = ui->window;
    acc_rect toolbar = cut_panel(ui, &rest, cut_top, TOOLBAR_HEIGHT);
    draw_status(player, cut_panel(ui, &rest, cut_bottom, STATUS_HEIGHT));
    if (player->tab == TAB_ATLAS)
        draw_atlas_tab(player, &rest);
    else
        draw_preview_tab(player, &rest);
    draw_messages(player, rest);
    draw_toolbar(player, toolbar);
    if (player->shows[SHOW_HELP])
        draw_help(player);
    ui_clip(ui, ui->window);
}
