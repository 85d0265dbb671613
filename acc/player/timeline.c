/* The timeline and the buttons above it. */
#include "acc/player/player.h"
#include "acc/run/sequence_program.h"

enum { RULER_HEIGHT = 18 };

static float frame_to_x(acc_rect track, const Playback *playback, double frame) {
    return track.left + width_of(track) * (float)(frame / playback->length);
}

FrameRange shown_frames(const Player *player, uint32_t frame) {
    if (player->tab == TAB_PREVIEW)
        return (FrameRange){frame, frame + 1};
    const acc_sprites *sprites = live_build_sprites(&player->build);
    uint32_t index = sequence_index(player, frame);
    return (FrameRange){sequence_frame_of(sprites, player->sequence.sprites, index),
                        sequence_frame_of(sprites, player->sequence.sprites, index + 1)};
}

static uint32_t x_to_frame(acc_rect track, const Playback *playback, float x) {
    double along = (x - track.left) / width_of(track);
    return (uint32_t)clamp(along * playback->length, 0, playback->length - 1.0);
}

/* A drag chooses the frames to loop, and a click all of them. */
static void drag_loop(const Player *player, Playback *playback, const Gesture *gesture) {
    uint32_t from = x_to_frame(gesture->rect, playback, gesture->pressed_at.x);
    uint32_t to = x_to_frame(gesture->rect, playback, gesture->cursor.x);
    playback->loop = (FrameRange){0};
    if (gesture->is_drag)
        playback->loop = (FrameRange){shown_frames(player, MIN(from, to)).start,
                                      shown_frames(player, MAX(from, to)).end};
}

static void scrub(void *context, const Gesture *gesture) {
    Player *player = context;
    if (!shown_preview(player))
        return;
    Playback *playback = &shown_preview(player)->playback;
    if (gesture->phase != SCROLLED && gesture->alternate) {
        drag_loop(player, playback, gesture);
        return;
    }
    playback->paused = true;
    if (gesture->phase == SCROLLED)
        playback_seek(playback, playback->frame - (int64_t)gesture->steps);
    else
        playback_seek(playback, x_to_frame(gesture->rect, playback, gesture->cursor.x));
}

static void draw_ruler(Ui *ui, acc_rect ruler, const Playback *playback) {
    static const uint32_t steps[] = {1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 18000};
    size_t i = 0;
    while (i + 1 < COUNT_OF(steps) && width_of(ruler) * steps[i] / playback->length < 44)
        i++;
    for (uint32_t frame = 0; frame < playback->length; frame += steps[i]) {
        acc_rect label = ruler;
        label.left = frame_to_x(ruler, playback, frame);
        ui_fill(ui, inset(cut_left(&label, 1), 0, 3), COLOR_CONTROL);
        cut_left(&label, 4);
        if (width_of(label) > 36)
            ui_text(ui, label, (Style){FACE_SMALL, COLOR_FAINT, ACC_LEFT}, "%u", frame);
    }
}

/* A bar is as tall as the number of draws in its frame, or the most in its frames. */
static void draw_bars(Ui *ui, acc_rect track, const Playback *playback) {
    const Lookahead *lookahead = &playback->lookahead;
    uint32_t step = (uint32_t)ceilf(playback->length / fmaxf(width_of(track), 1));
    float gap = width_of(track) >= 5 * playback->length ? 1 : 0;
    uint32_t known = (uint32_t)MIN(lookahead->frames.count, playback->length);
    for (uint32_t first = 0; first < known; first += step) {
        FrameRecord most = {0};
        for (uint32_t frame = first; frame < MIN(first + step, known); frame++) {
            most.draws = MAX(most.draws, lookahead->frames.items[frame].draws);
            most.has_cue |= lookahead->frames.items[frame].has_cue;
        }
        float share = most.draws / (float)MAX(lookahead->most_draws, 2);
        acc_rect bar = {frame_to_x(track, playback, first),
                        track.bottom - (most.draws ? 3 + (height_of(track) - 18) * share : 1),
                        frame_to_x(track, playback, MIN(first + step, known)) - gap, track.bottom};
        ui_fill(ui, bar, first <= playback->frame ? 0xff3d62a3 : COLOR_CONTROL);
        if (most.has_cue)
            ui_icon(ui, (acc_point){centre_of(bar).x, track.top + 8}, ICON_CUE, COLOR_CUE);
    }
}

static void draw_fires(Player *player, acc_rect track) {
    const Playback *playback = &player->event.playback;
    for (size_t i = 0; i < playback->run.fires.count; i++) {
        const Fire *fire = &playback->run.fires.items[i];
        if (fire->frame >= playback->length)
            continue;
        acc_rect rest = track;
        rest.left = frame_to_x(track, playback, fire->frame);
        if (i + 1 < playback->run.fires.count && fire[1].frame > fire->frame)
            rest.right = fminf(frame_to_x(track, playback, fire[1].frame), rest.right);
        ui_fill(&player->ui, cut_left(&rest, 2), COLOR_FIRE);
        ui_text(&player->ui, inset(cut_top(&rest, 16), 7, 0),
                (Style){FACE_SMALL, COLOR_FIRE, ACC_LEFT}, "%s",
                event_label(player, fire->event.number));
    }
}

/* A sequence has a cell for each sprite, as wide as its duration. */
static void draw_cells(Player *player, acc_rect track, const Playback *playback) {
    const acc_sprites *sprites = live_build_sprites(&player->build);
    acc_sequence sequence = player->sequence.sprites;
    uint32_t shown = sequence_index(player, playback->frame);
    for (uint32_t i = 0;
         i < sequence.count && sequence_frame_of(sprites, sequence, i) < playback->length; i++) {
        acc_rect cell = inset(track, 0, 4);
        cell.left = frame_to_x(track, playback, sequence_frame_of(sprites, sequence, i));
        cell.right = fminf(frame_to_x(track, playback, sequence_frame_of(sprites, sequence, i + 1)),
                           track.right);
        cell.right -= width_of(cell) >= 4 ? 2 : 0;
        ui_fill(&player->ui, cell, i == shown ? COLOR_SELECTED : COLOR_HOVER);
        if (width_of(cell) >= 26)
            ui_text(&player->ui, cell,
                    (Style){FACE_SMALL, i == shown ? COLOR_TEXT : COLOR_DIM, ACC_CENTER}, "%u", i);
    }
}

/* The frames outside the loop are dimmed. */
static void draw_loop(Ui *ui, acc_rect track, const Playback *playback) {
    FrameRange range = playback_range(playback);
    float left = frame_to_x(track, playback, range.start),
          right = frame_to_x(track, playback, range.end);
    ui_fill(ui, (acc_rect){track.left, track.top, left, track.bottom}, faded(COLOR_PANEL, 0.7));
    ui_fill(ui, (acc_rect){right, track.top, track.right, track.bottom}, faded(COLOR_PANEL, 0.7));
    ui_outline(ui, (acc_rect){left, track.top, fmaxf(right, left + 2), track.bottom}, COLOR_ACCENT);
}

static void draw_track(Player *player, acc_rect track, const Playback *playback) {
    Ui *ui = &player->ui;
    ui_hotspot(ui, (Hotspot){.rect = track,
                             .handle = scrub,
                             .scrolls = true,
                             .tip = "Drag to scrub; right-drag to loop a part"});
    float x = frame_to_x(track, playback, playback->frame + 0.5), top = track.top;
    draw_ruler(ui, cut_top(&track, RULER_HEIGHT), playback);
    ui_fill(ui, track, COLOR_RECESS);
    if (player->tab == TAB_ATLAS) {
        draw_cells(player, track, playback);
    } else {
        draw_bars(ui, track, playback);
        draw_fires(player, track);
    }
    if (playback_loops(playback))
        draw_loop(ui, track, playback);
    ui_fill(ui, (acc_rect){x - 1, top + RULER_HEIGHT - 2, x + 1, track.bottom}, COLOR_TEXT);
    ui_round(ui, around((acc_point){x, top + RULER_HEIGHT - 2}, 8, 8), 4, COLOR_TEXT);
}

/* It names the frames, and a click on it ends the loop. */
static void draw_loop_button(Player *player, acc_rect *row, const Playback *playback) {
    FrameRange range = playback_range(playback);
    char label[48];
    snprintf(label, sizeof label, "Loop %u to %u", range.start, range.end - 1);
    float width = roundf(ui_text_width(&player->ui, FACE_BODY, label)) + 38;
    if (width > width_of(*row))
        return;
    acc_rect button = cut_right(row, width);
    uint32_t color = ui_button(&player->ui, action_hotspot(button, DO_LOOP_ALL), true);
    button = inset(button, 10, 0);
    ui_icon(&player->ui, centre_of(cut_right(&button, 12)), ICON_CLOSE, COLOR_DIM);
    ui_text(&player->ui, button, (Style){FACE_BODY, color, ACC_LEFT}, "%s", label);
}

static void draw_transport(Player *player, acc_rect row, const Playback *playback) {
    Ui *ui = &player->ui;
    bool is_wide = width_of(row) > 460;
    if (is_wide)
        icon_button(player, cut_left(&row, 30), DO_FIRST, ICON_FIRST);
    icon_button(player, cut_left(&row, 30), DO_BACK, ICON_BACK);
    icon_button(player, cut_left(&row, 42), DO_PAUSE, playback->paused ? ICON_PLAY : ICON_PAUSE);
    icon_button(player, cut_left(&row, 30), DO_FORWARD, ICON_FORWARD);
    if (is_wide)
        icon_button(player, cut_left(&row, 30), DO_LAST, ICON_LAST);

    char seed[32];
    snprintf(seed, sizeof seed, "Seed %llu", (unsigned long long)playback->run.seed);
    if (player->tab == TAB_PREVIEW)
        text_button(player, cut_right(&row, ui_text_width(ui, FACE_BODY, seed) + 20), DO_SEED,
                    false, seed);
    cut_right(&row, 8);
    icon_button(player, cut_right(&row, 26), DO_FASTER, ICON_PLUS);
    ui_text(ui, cut_right(&row, 42),
            (Style){FACE_BODY, playback->speed ? COLOR_ACCENT : COLOR_DIM, ACC_CENTER},
            playback->speed < 0 ? "1/%dx" : "%dx", 1 << abs(playback->speed));
    icon_button(player, cut_right(&row, 26), DO_SLOWER, ICON_MINUS);

    cut_left(&row, 14);
    int digits = snprintf(NULL, 0, "%u", playback->length - 1);
    row.left +=
        ui_text(ui, row, (Style){FACE_CODE, COLOR_TEXT, ACC_LEFT}, "%*u", digits, playback->frame);
    Style faint = {FACE_CODE, COLOR_FAINT, ACC_LEFT};
    row.left += ui_text(ui, row, faint, " / %u%s", playback->length - 1, playback->ends ? "" : "+");
    cut_right(&row, 8);
    if (playback_loops(playback))
        draw_loop_button(player, &row, playback);
    if (width_of(row) > 80)
        ui_text(ui, cut_left(&row, 80), faint, "  %.2f s",
                playback->frame / (double)ACC_STEPS_PER_SECOND);
    if (!playback->ends && width_of(row) > 100)
        ui_text(ui, row, (Style){FACE_SMALL, COLOR_FAINT, ACC_LEFT}, "No end in sight");
}

void draw_timeline(Player *player, acc_rect panel) {
    const Playback *playback = &shown_preview(player)->playback;
    if (!playback->program)
        return;
    draw_transport(player, inset(cut_top(&panel, 42), 10, 0), playback);
    cut_bottom(&panel, 10);
    draw_track(player, inset(panel, 14, 0), playback);
}
