/* What is drawn over the picture to explain it. */
#include "acc/player/player.h"
#include "acc/run/bounds.h"

enum { CUE_FRAMES = 45, MAX_CUES_SHOWN = 8 };

acc_rect draw_tag(Ui *ui, acc_point corner, uint32_t color, const char *text) {
    acc_rect plate = {corner.x, corner.y, corner.x + ui_text_width(ui, FACE_SMALL, text) + 12,
                      corner.y + 18};
    ui_round(ui, plate, 4, faded(COLOR_RECESS, (color >> 24) / 300.0));
    ui_text(ui, plate, (Style){FACE_SMALL, color, ACC_CENTER}, "%s", text);
    return plate;
}

static void draw_cross(Ui *ui, acc_point centre, float reach, uint32_t color) {
    ui_line(ui, (acc_point){centre.x - reach, centre.y}, (acc_point){centre.x + reach, centre.y},
            color);
    ui_line(ui, (acc_point){centre.x, centre.y - reach}, (acc_point){centre.x, centre.y + reach},
            color);
}

void draw_area(Ui *ui, acc_rect rect, uint32_t color) {
    ui_fill(ui, rect, faded(color, 0.15));
    ui_outline(ui, rect, color);
}

uint32_t color_of_kind(uint32_t kind) {
    static const uint32_t colors[] = {COLOR_ERROR, COLOR_CUE, COLOR_FIRE, 0xff5fe0e6};
    return colors[kind % COUNT_OF(colors)];
}

/* The axes stay at the world's origin, and the small cross goes where the first object does. */
static void draw_origin(Ui *ui, const Camera *camera, Playback *playback) {
    draw_cross(ui, camera_to_window(camera, 0, 0), 1e5F, 0x50c0c0c0);
    acc_object_info object;
    if (!playback_inspect(playback, &object))
        object = (acc_object_info){0};
    acc_point origin = camera_to_window(camera, object.x, object.y);
    draw_cross(ui, (acc_point){origin.x + 1, origin.y + 1}, 7, 0x80000000);
    draw_cross(ui, origin, 7, 0xe0ffffff);
}

static void outline_draw(Ui *ui, const Camera *camera, const acc_world *world, uint32_t draw,
                         float shift, uint32_t color) {
    acc_patch polygon = draw_polygon(world, &world->draws.items[draw], MEASURE_WHOLE_IMAGES);
    acc_point corners[ACC_MOST_CORNERS];
    for (uint32_t i = 0; i < polygon.count; i++) {
        acc_vector corner = polygon.corners[i].screen;
        corners[i] = camera_to_window(camera, corner.x, corner.y);
        corners[i] = (acc_point){corners[i].x + shift, corners[i].y + shift};
    }
    for (uint32_t i = 0; i < polygon.count; i++)
        ui_line(ui, corners[i], corners[(i + 1) % polygon.count], color);
}

static void draw_bounds(Ui *ui, const Camera *camera, const acc_world *world) {
    for (uint32_t i = 0; i < world->draws.count; i++)
        outline_draw(ui, camera, world, i, 0, COLOR_GOOD);
    for (uint32_t i = 0; i < world->draws.clips.count; i++)
        ui_outline(ui, inset(camera_rect_to_window(camera, world->draws.clips.items[i]), -1, -1),
                   COLOR_TEXT);
}

static void draw_boxes(Ui *ui, const Camera *camera, const acc_world *world) {
    for (uint32_t i = 0; i < world->boxes.count; i++) {
        const acc_box *box = &world->boxes.items[i];
        acc_rect rect = camera_rect_to_window(camera, box->rect);
        uint32_t color = color_of_kind(box->kind);
        draw_area(ui, rect, color);
        if (world->boxes.count <= 16 || contains(rect, ui->cursor))
            draw_tag(ui, (acc_point){rect.left, rect.top - 20}, color,
                     acc_name(world->program, ACC_BOX_KINDS, box->kind));
    }
}

static void draw_data(Ui *ui, const Camera *camera, const Playback *playback) {
    for (uint32_t slot = 0; slot < DATA_SLOTS; slot++) {
        const DatumRecord *datum = lookahead_datum(&playback->lookahead, slot, playback->frame);
        if (!datum)
            continue;
        acc_point point = camera_to_window(camera, datum->x, datum->y);
        draw_cross(ui, point, 5, COLOR_CUE);
        char text[48];
        bool hovered = contains(around(point, 16, 16), ui->cursor);
        snprintf(text, sizeof text, hovered ? "%u: %d, %d" : "%u", slot, datum->x, datum->y);
        draw_tag(ui, (acc_point){point.x + 4, point.y - 22}, COLOR_CUE, text);
    }
}

/* Cues fade by frames, not by the clock, so a paused or scrubbed frame shows its own. */
static void draw_cues(Ui *ui, acc_rect rect, const Playback *playback) {
    acc_point corner = {rect.left + 10, rect.top + 10};
    int shown = 0;
    for (size_t i = playback->lookahead.cues.count; i-- > 0 && shown < MAX_CUES_SHOWN;) {
        const CueRecord *record = &playback->lookahead.cues.items[i];
        if (record->frame > playback->frame)
            continue;
        uint32_t age = playback->frame - record->frame;
        if (age >= CUE_FRAMES)
            break;
        char *text = text_format("%s  %g", acc_name(playback->program, ACC_CUES, record->cue.cue),
                                 record->cue.value);
        uint32_t color = faded(COLOR_CUE, 2 - 2.0 * age / CUE_FRAMES);
        corner.y = draw_tag(ui, corner, color, text).bottom + 3;
        free(text);
        shown++;
    }
}

/* The other draws of its statement, such as the rest of a text or a panel, are outlined faintly. */
static void draw_selection(Ui *ui, const Camera *camera, const acc_world *world,
                           const Selection *selection) {
    for (uint32_t i = 0; i < world->draws.count; i++) {
        acc_draw_origin origin = acc_origin_of(world, i);
        if (origin.object.id == selection->origin.object.id &&
            origin.code_offset == selection->origin.code_offset)
            outline_draw(ui, camera, world, i, 0, faded(COLOR_PICKED, 0.3));
    }
    int32_t draw = selection_find(selection, world);
    if (draw != ACC_NOT_FOUND) {
        outline_draw(ui, camera, world, (uint32_t)draw, 1, COLOR_SHADOW);
        outline_draw(ui, camera, world, (uint32_t)draw, 0, COLOR_PICKED);
    }
}

/* Where single pixels are too small to outline, the cells are 8 or 64 pixels wide, and so on. Every
 * eighth line is stronger. */
void draw_grid(Ui *ui, const Camera *camera) {
    enum { GROUP = 8, SMALLEST_CELL = 4 };
    double cell = 1;
    while (cell * camera->zoom < SMALLEST_CELL * camera->scale)
        cell *= GROUP;
    acc_rect area = ui->clip;
    acc_point first = camera_to_world(camera, (acc_point){area.left, area.top});
    int lines =
        (int)(fmaxf(width_of(area), height_of(area)) * camera->scale / (cell * camera->zoom));
    uint32_t strong = 0x50a0a0a0,
             weak = faded(0x30a0a0a0, cell * camera->zoom / camera->scale / 10);
    float thickness = 1 / camera->scale;
    for (int i = 0; i <= lines; i++) {
        double column = ceil(first.x / cell) + i, row = ceil(first.y / cell) + i;
        acc_point at = camera_to_window(camera, column * cell, row * cell);
        ui_fill(ui, (acc_rect){at.x, area.top, at.x + thickness, area.bottom},
                fmod(column, GROUP) == 0 ? strong : weak);
        ui_fill(ui, (acc_rect){area.left, at.y, area.right, at.y + thickness},
                fmod(row, GROUP) == 0 ? strong : weak);
    }
}

void draw_overlays(Player *player, Preview *preview) {
    Ui *ui = &player->ui;
    const Camera *camera = &preview->camera;
    Playback *playback = &preview->playback;
    const acc_world *world = playback_world(playback);
    if (player->shows[SHOW_ORIGIN])
        draw_origin(ui, camera, playback);
    if (player->shows[SHOW_BOUNDS])
        draw_bounds(ui, camera, world);
    if (preview == &player->sequence.preview) {
        draw_sequence_overlay(player, camera->rect);
        return;
    }
    if (player->shows[SHOW_BOXES])
        draw_boxes(ui, camera, world);
    if (player->shows[SHOW_DATA])
        draw_data(ui, camera, playback);
    if (has_selection(player))
        draw_selection(ui, camera, world, &player->selection);
    draw_cues(ui, camera->rect, playback);
}
