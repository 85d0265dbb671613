/* What the keys and buttons do. The help is made from the same table. */
#include "acc/player/player.h"

enum { SLOWEST = -4, FASTEST = 3, LONG_STEP = 10, WIDEST_SPACING = 16 };

/* While the atlas shows only its page, that of the sequence, for when it opens. */
static Playback *playback_in_use(Player *player) {
    return player->tab == TAB_ATLAS ? &player->sequence.preview.playback : &player->event.playback;
}

/* In the atlas this also opens a lone sprite, which a click only finds on its page. */
static void toggle_pause(Player *player, int argument, bool alternate) {
    (void)argument, (void)alternate;
    if (shown_preview(player)) {
        playback_in_use(player)->paused ^= true;
    } else if (atlas_selected(player) != ACC_NOT_FOUND) {
        player->sequence.is_open = true;
        playback_in_use(player)->paused = false;
    }
}

/* A step is a frame of an event, a sprite of a sequence, or a page of the atlas. */
static void step(Player *player, int direction, bool alternate) {
    int64_t distance = alternate ? LONG_STEP * direction : direction;
    if (!shown_preview(player)) {
        atlas_show_page(player, player->atlas.page + distance);
        return;
    }
    Playback *playback = playback_in_use(player);
    playback->paused = true;
    playback_seek(playback, player->tab == TAB_ATLAS ? sequence_frame_beside(player, distance)
                                                     : playback->frame + distance);
}

/* From the last frame of a timeline with no end, it goes to the last of one twice as long. */
static void go_to_end(Player *player, int last, bool alternate) {
    (void)alternate;
    Playback *playback = playback_in_use(player);
    playback->paused = true;
    playback_seek(playback, playback->frame + last);
    playback_seek(playback, last ? playback->length - 1 : 0);
}

static void change_speed(Player *player, int change, bool alternate) {
    (void)alternate;
    Playback *playback = playback_in_use(player);
    playback->speed = (int)clamp(playback->speed + change, SLOWEST, FASTEST);
}

/* The other end stays, unless it lies on the wrong side. */
static void set_loop_end(Player *player, int is_last, bool alternate) {
    (void)alternate;
    Playback *playback = playback_in_use(player);
    FrameRange old = playback_range(playback), shown = shown_frames(player, playback->frame);
    if (is_last)
        playback->loop = (FrameRange){old.start < shown.end ? old.start : 0, shown.end};
    else
        playback->loop =
            (FrameRange){shown.start, old.end > shown.start ? old.end : playback->length};
}

static void clear_loop(Player *player, int argument, bool alternate) {
    (void)argument, (void)alternate;
    playback_in_use(player)->loop = (FrameRange){0};
}

static void step_in_list(Player *player, int direction, bool alternate) {
    (void)alternate;
    list_step(player, direction);
}

static void restart(Player *player, int argument, bool alternate) {
    (void)argument;
    if (player->tab == TAB_PREVIEW)
        list_select(player, player->event.playback.run.event.number, alternate);
    else
        sequence_start(player);
}

static void find(Player *player, int argument, bool alternate) {
    (void)argument, (void)alternate;
    typing_start(player, TYPING_FILTER);
}

static void change_seed(Player *player, int argument, bool alternate) {
    (void)argument;
    uint64_t *seed = &player->event.playback.run.seed;
    *seed = alternate ? *seed - (*seed > 0) : *seed + 1;
    playback_changed(&player->event.playback);
}

static void reset_inputs(Player *player, int argument, bool alternate) {
    (void)argument, (void)alternate;
    inputs_reset(player);
}

static void zoom(Player *player, int direction, bool alternate) {
    (void)alternate;
    Camera *camera = shown_camera(player);
    camera->manual = true;
    if (direction == 0)
        camera->zoom = 1;
    else
        camera_step_zoom(camera, direction, centre_of(camera->rect));
}

static void fit(Player *player, int argument, bool alternate) {
    (void)argument, (void)alternate;
    shown_camera(player)->manual = false;
    if (player->tab == TAB_ATLAS)
        player->atlas.camera.manual = false; /* which may lie beside a sequence */
    if (shown_preview(player))
        shown_preview(player)->fitting = FIT_ALWAYS;
}

static void next_background(Player *player, int argument, bool alternate) {
    (void)argument;
    player->background =
        (player->background + (alternate ? BACKGROUND_COUNT - 1 : 1)) % BACKGROUND_COUNT;
}

static void toggle(Player *player, int which, bool alternate) {
    (void)alternate;
    player->shows[which] ^= true;
}

static void space_ghosts(Player *player, int argument, bool alternate) {
    (void)argument, (void)alternate;
    player->onion_spacing = player->onion_spacing < WIDEST_SPACING ? 2 * player->onion_spacing : 1;
    player->shows[SHOW_ONION] = true;
}

static void toggle_onion(Player *player, int which, bool alternate) {
    (alternate ? space_ghosts : toggle)(player, which, false);
}

static void toggle_backdrop(Player *player, int which, bool alternate) {
    if (player->backdrop.path)
        toggle(player, which, alternate);
    else
        notify(player, "Drop a picture on the window, or give --backdrop");
}

static void close_detail(Player *player, int argument, bool alternate) {
    (void)argument, (void)alternate;
    if (player->tab == TAB_ATLAS)
        player->sequence.is_open = false;
    else
        player->selection = (Selection){0};
}

void switch_tab(Player *player, Tab tab) {
    player->scroll_to_selection = true;
    field_set(&player->filter, "", false);
    player->tab = tab;
}

static void next_tab(Player *player, int argument, bool alternate) {
    (void)argument, (void)alternate;
    switch_tab(player, (player->tab + 1) % TAB_COUNT);
}

static void ask_for_screenshot(Player *player, int argument, bool alternate) {
    (void)argument, (void)alternate;
    player->wants_screenshot = true;
}

static void start_export(Player *player, int argument, bool alternate) {
    (void)argument, (void)alternate;
    export_start(player);
}

const Binding bindings[ACTION_COUNT] = {
    [DO_PAUSE] = {toggle_pause, 0, ACC_KEY_SPACE, "", "Space", "Pause or play"},
    [DO_BACK] = {step, -1, ACC_KEY_LEFT, ",", "Left", "Step back; ten with Shift"},
    [DO_FORWARD] = {step, 1, ACC_KEY_RIGHT, ".", "Right", "Step forward; ten with Shift"},
    [DO_FIRST] = {go_to_end, false, ACC_KEY_HOME, "", "Home", "Go to the first frame"},
    [DO_LAST] = {go_to_end, true, ACC_KEY_END, "", "End", "Go to the last frame"},
    [DO_SLOWER] = {change_speed, -1, 0, "[", "[", "Play slower"},
    [DO_FASTER] = {change_speed, 1, 0, "]", "]", "Play faster"},
    [DO_LOOP_FROM] = {set_loop_end, false, 0, "<", "<", "Loop from this frame"},
    [DO_LOOP_TO] = {set_loop_end, true, 0, ">", ">", "Loop up to this frame"},
    [DO_LOOP_ALL] = {clear_loop, 0, 'x', "", "X", "End the loop, and play all"},
    [DO_PREVIOUS] = {step_in_list, -1, ACC_KEY_UP, "", "Up", "Start the previous event"},
    [DO_NEXT] = {step_in_list, 1, ACC_KEY_DOWN, "", "Down", "Start the next event"},
    [DO_RESTART] = {restart, 0, ACC_KEY_ENTER, "", "Enter", "Start again, without the fires"},
    [DO_FIND] = {find, 0, 0, "/", "/", "Find by name"},
    [DO_SEED] = {change_seed, 0, 'n', "", "N", "Next seed; previous with Shift"},
    [DO_RESET] = {reset_inputs, 0, 'r', "", "R", "Reset the inputs"},
    [DO_ZOOM_OUT] = {zoom, -1, 0, "-", "-", "Zoom out"},
    [DO_ZOOM_IN] = {zoom, 1, 0, "+=", "+", "Zoom in"},
    [DO_ACTUAL_SIZE] = {zoom, 0, 'z', "", "Z", "Zoom to 100%"},
    [DO_FIT] = {fit, 0, 'f', "", "F", "Fit what is drawn"},
    [DO_BACKGROUND] = {next_background, 0, 'g', "", "G", "Change the background"},
    [DO_ORIGIN] = {toggle, SHOW_ORIGIN, 'o', "", "O", "Show the origin"},
    [DO_BOUNDS] = {toggle, SHOW_BOUNDS, 'b', "", "B", "Show the sprites' bounds"},
    [DO_BOXES] = {toggle, SHOW_BOXES, 'c', "", "C", "Show boxes and marks"},
    [DO_DATA] = {toggle, SHOW_DATA, 'd', "", "D", "Show data points"},
    [DO_GRID] = {toggle, SHOW_GRID, 'p', "", "P", "Show a pixel grid"},
    [DO_ONION] = {toggle_onion, SHOW_ONION, 'k', "", "K", "Show nearby frames as ghosts"},
    [DO_ONION_SPACING] = {space_ghosts, 0, 0, "", "Shift+K", "Space the ghosts further apart"},
    [DO_BACKDROP] = {toggle_backdrop, SHOW_BACKDROP, 'u', "", "U", "Show the backdrop picture"},
    [DO_SOURCE] = {toggle, SHOW_SOURCE, 'l', "", "L", "Show the source"},
    [DO_CLOSE] = {close_detail, 0, 0, "", "Esc", "Close this"},
    [DO_TAB] = {next_tab, 0, ACC_KEY_TAB, "", "Tab", "Switch to the atlas and back"},
    [DO_EXPORT] = {start_export, 0, 'e', "", "E", "Export what is playing"},
    [DO_SCREENSHOT] = {ask_for_screenshot, 0, 's', "", "S", "Save a screenshot"},
    [DO_HELP] = {toggle, SHOW_HELP, ACC_KEY_F1, "?", "?", "List the keys"},
};

/* Esc closes whatever is passing, and only after that the selection or the sequence. */
static void escape(Player *player) {
    bool has_warnings = !player->warnings_dismissed && player->build.outcome.diagnostics.count > 0;
    if (player->typing || player->shows[SHOW_HELP] || player->menu || has_warnings ||
        player->filter.text.count > 0) {
        typing_stop(player, false);
        player->shows[SHOW_HELP] = false;
        player->menu = MENU_NONE;
        player->warnings_dismissed = true;
        switch_tab(player, player->tab);
    } else if (player->export) {
        export_cancel(player);
    } else {
        close_detail(player, 0, false);
    }
}

void use_waiting_digit(Player *player) {
    if (player->digit.key)
        list_select(player, player->digit.key - '0', player->digit.modifiers & ACC_SHIFT);
    player->digit.key = 0;
}

void press_key(acc_app *app, void *context, const acc_key_event *event) {
    Player *player = context;
    bool alternate = event->modifiers & ACC_SHIFT;
    bool repeats = player->typing ? event->key != ACC_KEY_ENTER || alternate
                                  : event->key >= ACC_KEY_LEFT && event->key <= ACC_KEY_DOWN;
    if (!event->down || (event->repeat && !repeats) || event->modifiers & ACC_ALT)
        return;
    use_waiting_digit(player);
    if (event->modifiers & ACC_CONTROL) {
        if (event->key == 'q')
            acc_app_quit(app);
        typing_press(player, event);
    } else if (event->key == ACC_KEY_ESCAPE) {
        escape(player);
    } else if (player->typing) {
        typing_press(player, event);
    } else if (event->key >= '0' && event->key <= '9') {
        player->digit = *event;
    } else {
        for (const Binding *binding = bindings; binding < bindings + ACTION_COUNT; binding++)
            if (binding->key && binding->key == event->key)
                binding->run(player, binding->argument, alternate);
    }
}

void type_text(acc_app *app, void *context, const char *text) {
    (void)app;
    Player *player = context;
    if (player->typing) {
        typing_add(player, text, false);
        return;
    }
    for (const Binding *binding = bindings; binding < bindings + ACTION_COUNT; binding++)
        if (strpbrk(text, binding->typed)) {
            player->digit.key = 0;
            binding->run(player, binding->argument, false);
        }
}

void compose_text(acc_app *app, void *context, const char *text) {
    (void)app;
    typing_add(context, text, true);
}
