/* Shows a sprite's marks and nine-slice borders where it lies on its page, or where it is drawn. */
#include "acc/player/player.h"
#include "runtime/format/sprites.h"
#include "runtime/render/patch.h"

typedef struct Marker {
    Ui *ui;
    const Camera *camera;
    acc_sprite sprite;
    bool on_page; /* or else drawn at (0, 0) */
} Marker;

static float rounded_pivot(float pivot) {
    return pivot - acc_pivot_shift(pivot);
}

/* From the sprite's whole image to the window. */
static acc_point point_in_window(const Marker *marker, double x, double y) {
    const acc_sprite *sprite = &marker->sprite;
    acc_vector point = marker->on_page ? acc_on_texture(sprite, x, y)
                                       : (acc_vector){x - rounded_pivot(sprite->pivot_x),
                                                      y - rounded_pivot(sprite->pivot_y)};
    return camera_to_window(marker->camera, point.x, point.y);
}

/* Marks are measured from the pivot, rounded to whole pixels. */
static acc_point mark_in_window(const Marker *marker, float x, float y) {
    return point_in_window(marker, x + rounded_pivot(marker->sprite.pivot_x),
                           y + rounded_pivot(marker->sprite.pivot_y));
}

static void draw_borders(const Marker *marker, acc_borders borders) {
    double width = marker->sprite.width, height = marker->sprite.height;
    const struct {
        uint16_t size;
        acc_vector from, to;
    } lines[] = {
        {borders.left, {borders.left, 0}, {borders.left, height}},
        {borders.top, {0, borders.top}, {width, borders.top}},
        {borders.right, {width - borders.right, 0}, {width - borders.right, height}},
        {borders.bottom, {0, height - borders.bottom}, {width, height - borders.bottom}},
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        if (lines[i].size > 0)
            ui_line(marker->ui, point_in_window(marker, lines[i].from.x, lines[i].from.y),
                    point_in_window(marker, lines[i].to.x, lines[i].to.y), COLOR_GOOD);
}

/* A rectangle's point is shown only if it is not simply its centre. */
static void draw_mark(const Marker *marker, acc_mark mark, uint32_t color) {
    acc_point a = mark_in_window(marker, mark.rect.left, mark.rect.top);
    acc_point b = mark_in_window(marker, mark.rect.right, mark.rect.bottom);
    acc_point centre = centre_of(mark.rect);
    bool has_area = width_of(mark.rect) > 0 && height_of(mark.rect) > 0;
    if (has_area) {
        acc_rect rect = {fminf(a.x, b.x), a.y, fmaxf(a.x, b.x), b.y};
        ui_outline(marker->ui, inset(rect, 1, 1), COLOR_SHADOW);
        draw_area(marker->ui, rect, color);
    }
    if (!has_area || mark.point.x != centre.x || mark.point.y != centre.y) {
        acc_point point = mark_in_window(marker, mark.point.x, mark.point.y);
        ui_round(marker->ui, around(point, 10, 10), 5, COLOR_SHADOW);
        ui_round(marker->ui, around(point, 6, 6), 3, color);
    }
}

static void draw_all(Player *player, const Camera *camera, uint32_t sprite, bool on_page) {
    const acc_sprites *sprites = live_build_sprites(&player->build);
    Marker marker = {&player->ui, camera, acc_sprite_at(sprites, sprite), on_page};
    draw_borders(&marker, acc_borders_of(sprites, sprite));
    for (uint32_t name = 0; name < acc_mark_name_count(sprites); name++)
        for (uint32_t i = 0; i < acc_mark_count(sprites, sprite, name); i++)
            draw_mark(&marker, acc_mark_at(sprites, sprite, name, i), color_of_kind(name));
}

void draw_marks(Player *player, uint32_t sprite) {
    draw_all(player, &player->atlas.camera, sprite, true);
}

void draw_marks_in_world(Player *player, const Camera *camera, uint32_t sprite) {
    draw_all(player, camera, sprite, false);
}
