/* What the player does in each turn of the app's loop. */
#include "acc/player/inbox.h"
#include "acc/player/player.h"
#include "base/clock.h"

#define EXPORT_POLL_SECONDS 0.05

void player_reload(Player *player) {
    bool first_build = !player->build.assets;
    if (!live_build_reload(&player->build, player->app))
        return;
    const acc_program *program = acc_assets_program(player->build.assets);
    bool first_events = program && acc_name_count(program, ACC_EVENTS) > 0 &&
                        player->event.playback.event_names.count == 0;
    /* `acc play` checks the options itself, but cannot if its first build fails. */
    Diagnostics diagnostics = {0};
    if (first_events && !run_check(&player->event.playback.run, program, &diagnostics))
        notify_of_error(player, "In the options", &diagnostics);
    RunChanges changes = playback_load(&player->event.playback, program);
    if (changes.dropped_fire && !first_events)
        notify(player, "%s has gone, so it is no longer fired", changes.dropped_fire);
    free(changes.dropped_fire);
    player->event.fitting = first_events || changes.other_event ? FIT_ALWAYS : FIT_IF_NEEDED;
    player->scroll_to_selection |= changes.other_event;
    if (changes.restarted)
        player->selection = (Selection){0};
    selection_carry_over(&player->selection, &player->event.playback);
    inputs_check_typed(player);
    sequence_load(player);
    atlas_show_page(player, player->atlas.page);
    if (first_build && !program)
        switch_tab(player, TAB_ATLAS);
}

/* Lines are not compared, since an edit above a warning does not make it news. */
static bool says_the_same(const BuildMessage *a, const BuildMessage *b) {
    bool same = a->diagnostics.count == b->diagnostics.count;
    for (size_t i = 0; same && i < a->diagnostics.count; i++)
        same = strcmp(a->diagnostics.items[i].message, b->diagnostics.items[i].message) == 0;
    return same;
}

static void read_inbox(Player *player) {
    for (BuildMessage message; inbox_take_message(&message);) {
        BuildState state = message.state;
        if (state != BUILD_STARTED && !says_the_same(&player->build.outcome, &message)) {
            player->messages_scroll.offset = 0;
            player->warnings_dismissed = false;
        }
        live_build_receive(&player->build, message);
        player->source.first_rows.count = 0;
        if (state == BUILD_SUCCEEDED)
            player_reload(player);
    }
    if (inbox_take_folder_change() && !player->build.in_progress)
        player_reload(player);
}

static void advance(Player *player, Playback *playback) {
    bool was_cut = playback->was_cut;
    playback_tick(playback);
    if (playback->was_cut && !was_cut)
        notify(player, "No end in sight, so this plays again after frame %u", playback->length - 1);
}

static void update(acc_app *app, void *context) {
    Player *player = context;
    player->looking_ahead = false;
    read_inbox(player);
    if (inbox_input_ended())
        acc_app_quit(app);
    if (inbox_take_backdrop_change())
        backdrop_reload(player);
    if (shown_preview(player))
        advance(player, &shown_preview(player)->playback);
    export_follow(player);
    if (clock_now() >= player->notice_until)
        notice_clear(player);
}

static void use_mouse(acc_app *app, void *context, const acc_mouse_event *event) {
    (void)app;
    Player *player = context;
    acc_point cursor = {event->cursor.x / player->ui.scale, event->cursor.y / player->ui.scale};
    if (event->action == ACC_MOUSE_DOWN && !contains(player->field_rect, cursor))
        typing_stop(player, true);
    ui_mouse(&player->ui, event);
}

static void use_dropped_file(acc_app *app, void *context, const char *path) {
    (void)app;
    backdrop_choose(context, path);
}

static void draw(acc_app *app, void *context) {
    (void)app;
    Player *player = context;
    Preview *preview = shown_preview(player);
    player->looking_ahead = playback_look_ahead(&(preview ? preview : &player->event)->playback);
    bool takes_screenshot = player->wants_screenshot && !player->export;
    if (takes_screenshot)
        notice_clear(player);
    player->field_rect = (acc_rect){0};
    draw_window(player);
    if (takes_screenshot)
        save_screenshot(player);
    player->wants_screenshot &= !takes_screenshot;
}

/* The title says enough to be of use on a task bar, while the window is behind the editor. */
static void update_title(Player *player) {
    const Preview *preview = shown_preview(player);
    const Run *run = preview && preview->playback.program ? &preview->playback.run : NULL;
    bool failed =
        live_build_failed(&player->build) || player->event.playback.lookahead.faults.count > 0;
    char frame[32] = "";
    if (run && preview->playback.paused)
        snprintf(frame, sizeof frame, ", frame %u", preview->playback.frame);
    const char *view = player->tab == TAB_ATLAS ? (run ? run->event.name : "atlas")
                       : run                    ? event_label(player, run->event.number)
                                                : "";
    char *title = text_format("%s%s%s%s%s - acc", failed ? "(error) " : "", player->name,
                              *view ? ": " : "", view, frame);
    if (!player->title || strcmp(title, player->title) != 0)
        acc_app_set_title(player->app, title);
    free(player->title);
    player->title = title;
}

static void finish(acc_app *app, void *context) {
    Player *player = context;
    use_waiting_digit(player);
    update_title(player);
    const Preview *preview = shown_preview(player);
    bool moving = preview && preview->playback.program && !preview->playback.paused;
    double notice_seconds = (double)(player->notice_until - clock_now()) / CLOCK_SECOND;
    if (moving || player->looking_ahead || glyphs_overflowed(player->ui.glyphs))
        return;
    acc_app_rest(app, player->export   ? EXPORT_POLL_SECONDS
                      : player->notice ? fmax(notice_seconds, 0.001)
                                       : 0);
}

acc_state player_state(Player *player) {
    return (acc_state){.context = player,
                       .update = update,
                       .key = press_key,
                       .text = type_text,
                       .compose = compose_text,
                       .mouse = use_mouse,
                       .drop = use_dropped_file,
                       .draw = draw,
                       .finish = finish};
}
