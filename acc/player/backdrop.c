/* What lies behind the picture: the background colour, and the user's backdrop. */
#include "acc/art/import/kinds.h"
#include "acc/pack/pack.h"
#include "acc/player/inbox.h"
#include "acc/player/player.h"
#include "base/path.h"

enum { SQUARE = 12 };

static void draw_checkerboard(Ui *ui, acc_rect rect) {
    for (int row = 0; rect.top + row * SQUARE < rect.bottom; row++) {
        for (int column = row % 2; rect.left + column * SQUARE < rect.right; column += 2) {
            float left = rect.left + column * SQUARE, top = rect.top + row * SQUARE;
            ui_fill(ui, (acc_rect){left, top, left + SQUARE, top + SQUARE}, 0xff5c5f69);
        }
    }
}

void draw_background(Player *player, acc_rect rect, acc_rect covered) {
    Ui *ui = &player->ui;
    ui_clip(ui, overlap(rect, covered));
    bool checkered = player->background == CHECKERBOARD;
    acc_app_clear(player->app, checkered ? 0xff484b54 : player->backgrounds[player->background]);
    if (checkered)
        draw_checkerboard(ui, rect);
    ui_clip(ui, ui->clip);
}

char *backdrop_read(Player *player, const char *path) {
    Backdrop *backdrop = &player->backdrop;
    acc_image image = {0};
    const char *warning = NULL;
    acc_stamp stamp = {0};
    acc_file_stamp(path, &stamp);
    char *problem = image_load(&(PackImage){.path = path}, &image, &warning);
    if (problem)
        return problem;
    inbox_watch_backdrop(path, stamp);
    char *copy = text_format("%s", path);
    acc_app_drop(player->app, backdrop->art);
    backdrop_free(backdrop);
    *backdrop = (Backdrop){
        .path = copy, .image = image, .corner = backdrop->corner, .is_placed = backdrop->is_placed};
    return NULL;
}

static bool read_or_notify(Player *player, const char *path) {
    char *problem = backdrop_read(player, path);
    bool is_read = !problem;
    if (problem)
        notify(player, "%s: %s", path_name(path), problem);
    free(problem);
    return is_read;
}

void backdrop_choose(Player *player, const char *path) {
    if (!read_or_notify(player, path))
        return;
    player->backdrop.is_placed = false;
    player->shows[SHOW_BACKDROP] = true;
}

void backdrop_reload(Player *player) {
    read_or_notify(player, player->backdrop.path);
}

bool backdrop_is_shown(const Player *player) {
    return player->shows[SHOW_BACKDROP] && player->backdrop.path;
}

/* An event that keeps to the right of its origin and below it is taken to be in the screen's
 * coordinates. Any other is something that the game will place. */
acc_point backdrop_corner(const Player *player, const Camera *camera) {
    const Backdrop *backdrop = &player->backdrop;
    if (backdrop->is_placed)
        return (acc_point){roundf(backdrop->corner.x), roundf(backdrop->corner.y)};
    if (camera->subject.left >= -1 && camera->subject.top >= -1)
        return (acc_point){0, 0};
    return (acc_point){-floorf(backdrop->image.width / 2.0F),
                       -floorf(backdrop->image.height / 2.0F)};
}

void backdrop_move(Player *player, const Camera *camera, acc_point distance) {
    Backdrop *backdrop = &player->backdrop;
    if (!backdrop->is_placed)
        backdrop->corner = backdrop_corner(player, camera);
    backdrop->is_placed = true;
    backdrop->corner.x += distance.x * camera->scale / camera->zoom;
    backdrop->corner.y += distance.y * camera->scale / camera->zoom;
}

void draw_backdrop(Player *player, const Camera *camera) {
    Backdrop *backdrop = &player->backdrop;
    acc_error error;
    if (!backdrop->art) {
        picture_init(&backdrop->picture, &backdrop->image);
        backdrop->art =
            acc_app_load_images(player->app, &backdrop->picture.table, &backdrop->image, &error);
    }
    if (!backdrop->art) {
        notify(player, "%s: %s", path_name(backdrop->path), error.text);
        player->shows[SHOW_BACKDROP] = false;
        return;
    }
    acc_view view = camera_view(camera);
    acc_draw draw = picture_draw(backdrop_corner(player, camera), &view);
    acc_app_draw(player->app, backdrop->art, &(acc_draw_list){.items = &draw, .count = 1}, &view);
}

void backdrop_free(Backdrop *backdrop) {
    free(backdrop->path);
    free(backdrop->image.pixels);
}
