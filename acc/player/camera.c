/* The camera's arithmetic. */
#include "acc/player/camera.h"

static const float zooms[] = {1 / 32.F, 1 / 16.F, 1 / 12.F, 1 / 8.F, 1 / 6.F, 1 / 4.F, 1 / 3.F,
                              1 / 2.F,  2 / 3.F,  1,        2,       3,       4,       6,
                              8,        12,       16,       24,      32};

/* The next zoom beyond this one, or the last there is. */
static float zoom_beyond(float zoom, int direction) {
    size_t i = direction > 0 ? 0 : COUNT_OF(zooms) - 1, last = COUNT_OF(zooms) - 1 - i;
    while (i != last && (zooms[i] - zoom) * direction <= 0)
        i += direction;
    return zooms[i];
}

/* Cuts off what is too far away to be worth showing, and may be infinite. */
static acc_area within_reach(acc_area area) {
    const double farthest = 1e6;
    return acc_area_intersect(area, (acc_area){-farthest, -farthest, farthest, farthest});
}

static float fitting_zoom(const Camera *camera, acc_area area) {
    acc_rect room = inset(camera->rect, 12, 12);
    area = within_reach(area);
    double zoom =
        fmin(width_of(room) / (area.right - area.left), height_of(room) / (area.bottom - area.top));
    zoom = fmin(zoom, camera->closest) * camera->scale;
    /* Enlarging by a whole number keeps pixel art even. */
    return (float)(zoom < 1 ? fmax(zoom, zooms[0]) : floor(zoom));
}

static void fit(Camera *camera) {
    acc_area subject = within_reach(camera->subject);
    camera->zoom = fitting_zoom(camera, subject);
    camera->centre =
        (acc_point){(subject.left + subject.right) / 2, (subject.top + subject.bottom) / 2};
}

void camera_place(Camera *camera, const Ui *ui, acc_rect rect) {
    camera->rect = rect;
    camera->scale = ui->scale;
    if (!camera->manual)
        fit(camera);
}

bool camera_would_show(const Camera *camera, acc_area area) {
    Camera fitted = *camera;
    fit(&fitted);
    area = within_reach(area);
    return contains(camera->rect, camera_to_window(&fitted, area.left, area.top)) &&
           contains(camera->rect, camera_to_window(&fitted, area.right, area.bottom));
}

bool camera_would_dwarf(const Camera *camera, acc_area area) {
    return fitting_zoom(camera, area) > 2 * fitting_zoom(camera, camera->subject);
}

acc_view camera_view(const Camera *camera) {
    acc_point middle = centre_of(camera->rect);
    return (acc_view){
        .origin = {roundf(middle.x * camera->scale - camera->centre.x * camera->zoom),
                   roundf(middle.y * camera->scale - camera->centre.y * camera->zoom)},
        .zoom = camera->zoom};
}

acc_point camera_to_window(const Camera *camera, double x, double y) {
    acc_view view = camera_view(camera);
    return (acc_point){(x * view.zoom + view.origin.x) / camera->scale,
                       (y * view.zoom + view.origin.y) / camera->scale};
}

acc_rect camera_rect_to_window(const Camera *camera, acc_rect rect) {
    acc_point first = camera_to_window(camera, rect.left, rect.top);
    acc_point second = camera_to_window(camera, rect.right, rect.bottom);
    return (acc_rect){first.x, first.y, second.x, second.y};
}

acc_point camera_to_world(const Camera *camera, acc_point point) {
    acc_view view = camera_view(camera);
    return (acc_point){(point.x * camera->scale - view.origin.x) / view.zoom,
                       (point.y * camera->scale - view.origin.y) / view.zoom};
}

static void pan(Camera *camera, float x, float y) {
    camera->centre.x -= x * camera->scale / camera->zoom;
    camera->centre.y -= y * camera->scale / camera->zoom;
    camera->manual = true;
}

void camera_step_zoom(Camera *camera, int direction, acc_point anchor) {
    acc_point middle = centre_of(camera->rect);
    pan(camera, middle.x - anchor.x, middle.y - anchor.y);
    camera->zoom = zoom_beyond(camera->zoom, direction);
    pan(camera, anchor.x - middle.x, anchor.y - middle.y);
}

void camera_handle(Camera *camera, const Gesture *gesture) {
    if (gesture->phase == DRAGGED && gesture->is_drag)
        pan(camera, gesture->moved.x, gesture->moved.y);
    else if (gesture->phase == SCROLLED && gesture->steps != 0)
        camera_step_zoom(camera, gesture->steps > 0 ? 1 : -1, gesture->cursor);
    else if (gesture->phase == RELEASED && gesture->double_click && !gesture->is_drag)
        camera->manual = false;
}
