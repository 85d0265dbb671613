/* The viewport: the event or sequence that is playing, and what the mouse does there. */
#include "acc/player/player.h"

Preview *shown_preview(Player *player) {
    if (player->tab == TAB_PREVIEW)
        return &player->event;
    return player->sequence.is_open ? &player->sequence.preview : NULL;
}

Camera *shown_camera(Player *player) {
    Preview *preview = shown_preview(player);
    return preview ? &preview->camera : &player->atlas.camera;
}

/* ---- The mouse ---- */

/* A second click in the same place goes on to the draw beneath. False if nothing is there. */
static bool select_at(Player *player, acc_point cursor) {
    enum { REACH = 2 }; /* so that thin strokes and sparks can be hit */
    Playback *playback = &player->event.playback;
    const Camera *camera = &player->event.camera;
    const acc_world *world = playback_world(playback);
    if (!world)
        return false;
    acc_point point = camera_to_world(camera, cursor);
    float reach = REACH * camera->scale / camera->zoom;
    int32_t selected = selection_find(&player->selection, world), draw = ACC_NOT_FOUND;
    if (selected != ACC_NOT_FOUND && contains(around(player->last_pick, 6, 6), cursor))
        draw = pick_draw(player->build.assets, world, point, reach, (uint32_t)selected);
    if (draw == ACC_NOT_FOUND)
        draw = pick_draw(player->build.assets, world, point, reach, world->draws.count);
    player->last_pick = cursor;
    player->selection = draw == ACC_NOT_FOUND
                            ? (Selection){0}
                            : selection_of(world, playback->frame, (uint32_t)draw);
    player->inspector_scroll.offset = player->inspector_height = 0;
    player->source.line = 0;
    return draw != ACC_NOT_FOUND;
}

static void use_viewport(void *context, const Gesture *gesture) {
    Player *player = context;
    Camera *camera = shown_camera(player);
    bool is_click = gesture->phase == RELEASED && !gesture->is_drag && !gesture->alternate;
    if (is_click && player->tab == TAB_PREVIEW && select_at(player, gesture->cursor))
        return;
    if (gesture->phase == DRAGGED && gesture->alternate && backdrop_is_shown(player))
        backdrop_move(player, camera, gesture->moved);
    else
        camera_handle(camera, gesture);
}

/* ---- The camera ---- */

/* An event that reaches across all of the game's screen is shown as the game shows it. Any other
 * is something that the game will place, and is shown whole. */
bool fills_screen(const Player *player, acc_area bounds) {
    return player->screen.right > 0 && bounds.right >= player->screen.right &&
           bounds.bottom >= player->screen.bottom;
}

/* The camera is fitted to an event when it starts, and after that only if it must be. If it
 * followed every edit, a sprite that was moved would seem to stay where it was. */
static void fit_camera(const Player *player, Preview *preview) {
    Camera *camera = &preview->camera;
    const Lookahead *lookahead = &preview->playback.lookahead;
    if (preview->fitting == FIT_NEVER || lookahead->frames.count == 0)
        return;
    acc_area bounds = lookahead->search.ended ? lookahead->bounds : lookahead->early_bounds;
    bool fills = fills_screen(player, bounds);
    acc_area subject = fills ? acc_area_of(player->screen) : bounds;
    bool is_whole = lookahead->search.ended || lookahead->frames.count >= lookahead->early_frames;
    if (!camera_would_show(camera, subject) ||
        (is_whole &&
         (fills != fills_screen(player, camera->subject) || camera_would_dwarf(camera, subject))))
        preview->fitting = FIT_ALWAYS;
    if (preview->fitting == FIT_ALWAYS)
        camera->subject = subject;
    if (is_whole && lookahead_is_done(lookahead))
        preview->fitting = FIT_NEVER;
}

/* ---- Drawing ---- */

/* The frame that many ghosts before or after the one on show, or -1. A sequence's ghosts are its
 * neighbouring sprites, round and round. */
static int64_t ghost_frame(const Player *player, const Preview *preview, int distance) {
    if (preview == &player->sequence.preview)
        return 2 * abs(distance) > player->sequence.sprites.count
                   ? -1
                   : (int64_t)sequence_frame_beside(player, distance);
    const Playback *playback = &preview->playback;
    int64_t frame = playback->frame + (int64_t)distance * player->onion_spacing;
    return frame < (playback->ends ? playback->length : LONGEST_RUN) ? frame : -1;
}

static acc_draw_list with_ghosts(Player *player, Preview *preview) {
    static const struct {
        int distance;
        uint32_t color;
    } skins[MAX_GHOSTS] = {{-2, 0x38ff6058}, {2, 0x3848e8b0}, {-1, 0x70ff6058}, {1, 0x7048e8b0}};
    Ghost ghosts[MAX_GHOSTS];
    size_t count = 0;
    for (size_t i = 0; i < MAX_GHOSTS; i++) {
        int64_t frame = ghost_frame(player, preview, skins[i].distance);
        if (frame >= 0)
            ghosts[count++] = (Ghost){playback_side_world(&preview->playback, i, (uint32_t)frame),
                                      skins[i].color};
    }
    acc_object only = has_selection(player) ? player->selection.origin.object : (acc_object){0};
    return onion_merge(&player->onion, playback_world(&preview->playback), ghosts, count, only);
}

static void explain_empty_view(Player *player, acc_rect rect) {
    Style style = {FACE_BODY, COLOR_DIM, ACC_CENTER};
    ui_fill(&player->ui, rect, COLOR_RECESS);
    if (player->tab == TAB_ATLAS)
        ui_text(&player->ui, rect, style, "There is no sprite named %s any more.",
                player->atlas.selected);
    else if (player->build.assets)
        ui_text(&player->ui, rect, style, "There is no event to play. Write one in obj.txt.");
}

void draw_viewport(Player *player, acc_rect rect) {
    Ui *ui = &player->ui;
    Preview *preview = shown_preview(player);
    Camera *camera = &preview->camera;
    fit_camera(player, preview);
    camera_place(camera, ui, rect);
    const acc_world *world = playback_world(&preview->playback);
    if (!world) {
        explain_empty_view(player, rect);
        return;
    }
    acc_rect covered = rect;
    if (fills_screen(player, camera->subject)) {
        ui_fill(ui, rect, COLOR_RECESS);
        covered = camera_rect_to_window(camera, player->screen);
    }
    ui_hotspot(ui, (Hotspot){.rect = rect, .handle = use_viewport, .scrolls = true});
    draw_background(player, rect, covered);
    if (backdrop_is_shown(player))
        draw_backdrop(player, camera);
    acc_view view = camera_view(camera);
    acc_draw_list draws = player->shows[SHOW_ONION] ? with_ghosts(player, preview) : world->draws;
    page_art_draw(&player->build.art, player->app, &draws, &view);
    if (player->shows[SHOW_GRID])
        draw_grid(ui, camera);
    ui_clip(ui, rect);
    draw_overlays(player, preview);
    ui_clip(ui, ui->window);
}
