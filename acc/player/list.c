/* The list at the side: the events, or in the atlas the named sprites. */
#include "acc/player/player.h"

#include <ctype.h>
#include <strings.h>

static uint32_t item_count(const Player *player) {
    if (player->tab == TAB_ATLAS)
        return acc_sequence_count(live_build_sprites(&player->build));
    return player->event.playback.program
               ? acc_name_count(player->event.playback.program, ACC_EVENTS)
               : 0;
}

const char *event_label(const Player *player, uint32_t event) {
    const char *name = acc_name(player->event.playback.program, ACC_EVENTS, event);
    return *name ? name : "(top of the script)";
}

static const char *item_name(const Player *player, uint32_t item) {
    return player->tab == TAB_ATLAS ? acc_sequence_at(live_build_sprites(&player->build), item).name
                                    : event_label(player, item);
}

static int64_t selected_item(const Player *player) {
    return player->tab == TAB_ATLAS ? atlas_selected(player)
                                    : (int64_t)player->event.playback.run.event.number;
}

static bool passes_filter(const Player *player, uint32_t item) {
    const char *name = item_name(player, item);
    while (*name && strncasecmp(name, field_text(&player->filter), player->filter.text.count) != 0)
        name++;
    return *name;
}

/* Such as walk_3, of the sequence walk. */
static bool is_numbered_part(acc_sequence part, acc_sequence whole) {
    size_t length = strlen(part.name);
    return part.count == 1 && (uint32_t)(part.first - whole.first) < whole.count && length > 0 &&
           isdigit((unsigned char)part.name[length - 1]);
}

typedef ARRAY(uint32_t) Rows;

/* The items that are listed, in order. The numbered parts of sequences would bury all else, so only
 * a search brings them up. */
static Rows list_rows(const Player *player) {
    Rows rows = {0};
    int64_t selected = selected_item(player);
    acc_sequence whole = {0};
    for (uint32_t item = 0, count = item_count(player); item < count; item++) {
        bool is_listed = true;
        if (player->filter.text.count > 0) {
            is_listed = passes_filter(player, item);
        } else if (player->tab == TAB_ATLAS) {
            acc_sequence sequence = acc_sequence_at(live_build_sprites(&player->build), item);
            is_listed = item == selected || !is_numbered_part(sequence, whole);
            whole = sequence.count > 1 ? sequence : whole;
        }
        if (is_listed)
            ARRAY_PUSH(&rows, item);
    }
    return rows;
}

void list_select(Player *player, uint32_t item, bool fires) {
    if (item >= item_count(player))
        return;
    if (player->tab == TAB_ATLAS) {
        atlas_select(player, item);
    } else if (fires) {
        if (!playback_fire(&player->event.playback, item))
            notify(player, "The object has ended, so there is nothing to fire at");
        else if (player->event.fitting == FIT_NEVER)
            player->event.fitting = FIT_IF_NEEDED;
        return;
    } else {
        if (item != selected_item(player))
            player->selection = (Selection){0};
        playback_start(&player->event.playback, item);
        player->event.fitting = FIT_ALWAYS;
    }
    player->scroll_to_selection = true;
}

/* Selects the nearest row from that item on. */
static void select_from(Player *player, int64_t item, int direction, bool fires) {
    Rows rows = list_rows(player);
    for (size_t i = 0; i < rows.count; i++) {
        uint32_t row = rows.items[direction > 0 ? i : rows.count - 1 - i];
        if ((row - item) * direction >= 0) {
            list_select(player, row, fires);
            break;
        }
    }
    free(rows.items);
}

void list_step(Player *player, int direction) {
    select_from(player, selected_item(player) + direction, direction, false);
}

void list_select_first(Player *player, bool fires) {
    select_from(player, 0, 1, fires);
}

static void click_row(void *context, const Gesture *gesture) {
    Player *player = context;
    if (gesture->phase == PRESSED)
        list_select(player, gesture->index, gesture->alternate);
}

static void click_fire(void *context, const Gesture *gesture) {
    Player *player = context;
    if (gesture->phase == PRESSED)
        list_select(player, gesture->index, true);
}

enum { SEARCH_ICON_ROOM = 20 };

static void click_filter(void *context, const Gesture *gesture) {
    Player *player = context;
    if (gesture->phase == PRESSED)
        typing_start(player, TYPING_FILTER);
    field_point(&player->filter, &player->ui, gesture, SEARCH_ICON_ROOM);
}

static void draw_filter(Player *player, acc_rect rect) {
    Ui *ui = &player->ui;
    bool focused = player->typing == TYPING_FILTER;
    ui_hotspot(ui, (Hotspot){.rect = rect,
                             .handle = click_filter,
                             .tip = bindings[DO_FIND].help,
                             .key = bindings[DO_FIND].label});
    if (focused) {
        player->field_rect = rect;
        draw_field(ui, rect, &player->filter, SEARCH_ICON_ROOM);
    } else {
        draw_idle_field(ui, rect, field_text(&player->filter), false, SEARCH_ICON_ROOM);
    }
    ui_icon(ui, centre_of(cut_left(&rect, 28)), ICON_SEARCH, COLOR_FAINT);
    if (!focused && player->filter.text.count == 0)
        ui_text(ui, rect, (Style){FACE_BODY, COLOR_FAINT, ACC_LEFT}, "Find");
}

static void draw_row(Player *player, acc_rect row, uint32_t item, bool selected, bool running) {
    Ui *ui = &player->ui;
    bool events = player->tab == TAB_PREVIEW;
    acc_sequence sequence = acc_sequence_at(live_build_sprites(&player->build), item);
    const char *tip = events               ? "Click to start this event; right-click to fire it"
                      : sequence.count > 1 ? "Click to play this sequence"
                                           : "Click to find this sprite; Space then shows it alone";
    bool hovered =
        ui_hotspot(ui, (Hotspot){.rect = row, .handle = click_row, .index = item, .tip = tip});
    acc_rect whole = inset(row, 0, 1);
    acc_rect end = cut_right(&row, events ? 26 : sequence.count > 1 ? 48 : 6);
    bool on_bolt =
        events && ui_hotspot(ui, (Hotspot){.rect = end,
                                           .handle = click_fire,
                                           .index = item,
                                           .tip = "Fire this event at the running object"});
    if (selected || hovered || on_bolt)
        ui_round(ui, whole, 5, selected ? COLOR_SELECTED : COLOR_HOVER);

    Style number = {FACE_SMALL, selected ? COLOR_ACCENT : COLOR_FAINT, ACC_RIGHT};
    ui_text(ui, cut_left(&row, events && item < 1000 ? 26 : 40), number, "%u",
            events ? item : sequence.first);
    cut_left(&row, 10);
    ui_name(ui, row, running ? COLOR_FIRE : COLOR_TEXT, item_name(player, item));
    if (events && (hovered || on_bolt || running))
        ui_icon(ui, centre_of(end), ICON_FIRE, on_bolt || running ? COLOR_FIRE : COLOR_FAINT);
    if (!events && sequence.count > 1)
        ui_text(ui, inset(end, 5, 0), number, "x%u", sequence.count);
}

void draw_list(Player *player, acc_rect panel) {
    uint32_t count = item_count(player);
    acc_rect heading =
        ui_heading(&player->ui, &panel, player->tab == TAB_ATLAS ? "SPRITES" : "EVENTS");
    ui_text(&player->ui, heading, (Style){FACE_SMALL, COLOR_FAINT, ACC_RIGHT}, "%u",
            player->tab == TAB_ATLAS ? acc_sprite_count(live_build_sprites(&player->build))
                                     : count);
    draw_filter(player, inset(cut_top(&panel, ROW_HEIGHT + 2), 8, 0));
    panel = inset(panel, 0, 6);

    Scroll *scroll = &player->list_scrolls[player->tab];
    int64_t selected = selected_item(player);
    Rows rows = list_rows(player);
    for (size_t i = 0; i < rows.count; i++) {
        /* The selected row also stays in view when the list gets less room. */
        float top = (float)i * ROW_HEIGHT, bottom = top + ROW_HEIGHT;
        bool was_in_view = top >= scroll->offset && bottom <= scroll->offset + scroll->height;
        if (rows.items[i] == selected && (player->scroll_to_selection || was_in_view))
            scroll_reveal(scroll, top, bottom, height_of(panel));
    }
    /* With no rows yet, the request waits for the first good build. */
    player->scroll_to_selection &= count == 0;

    acc_object_info info;
    bool fired = player->tab == TAB_PREVIEW && playback_inspect(&player->event.playback, &info) &&
                 info.event != selected;
    float top = ui_scroll_begin(&player->ui, scroll, panel, rows.count * ROW_HEIGHT);
    for (size_t i = (size_t)(panel.top - top) / ROW_HEIGHT; i < rows.count; i++) {
        acc_rect row = {panel.left + 8, top + i * ROW_HEIGHT, panel.right - 8,
                        top + (i + 1) * ROW_HEIGHT};
        if (row.top >= panel.bottom)
            break;
        draw_row(player, row, rows.items[i], rows.items[i] == selected,
                 fired && rows.items[i] == info.event);
    }
    ui_clip(&player->ui, player->ui.window);
    free(rows.items);
}
