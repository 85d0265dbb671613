/* Zoom and pan: which part of the world, or of an atlas page, a rectangle of the window shows. */
#ifndef ACC_PLAYER_CAMERA_H
#define ACC_PLAYER_CAMERA_H

#include "acc/player/ui/ui.h"
#include "runtime/render/quad.h"

enum { CLOSEST_FIT = 2 };

typedef struct Camera {
    acc_point centre; /* in the world */
    float zoom;       /* pixels of the display to one of the world */
    bool manual;      /* the user has moved it; until then it is fitted to `subject` */
    acc_area subject;
    float closest; /* the greatest zoom that fitting gives, on an ordinary display */
    acc_rect rect; /* as of the last frame */
    float scale;   /* the interface's */
} Camera;

/* Call for each frame, before the others. */
void camera_place(Camera *camera, const Ui *ui, acc_rect rect);

/* Whether, when fitted to its subject, it shows all of an area; and whether it shows the area at
 * less than half the size that it could. */
bool camera_would_show(const Camera *camera, acc_area area);
bool camera_would_dwarf(const Camera *camera, acc_area area);

/* The world's origin lies on a whole pixel, so that unscaled sprites are exact. */
acc_view camera_view(const Camera *camera);

acc_point camera_to_window(const Camera *camera, double x, double y);
acc_rect camera_rect_to_window(const Camera *camera, acc_rect rect);
acc_point camera_to_world(const Camera *camera, acc_point point);

/* Goes to the next greater or lesser zoom, about a point of the window. */
void camera_step_zoom(Camera *camera, int direction, acc_point anchor);

/* Dragging pans, the wheel zooms, and a double click fits. */
void camera_handle(Camera *camera, const Gesture *gesture);

#endif
