/* A camera that follows the fox, with parallax and shake. */
#ifndef PLATFORMER_CAMERA_H
#define PLATFORMER_CAMERA_H

#include "fox.h"

#include "assets.h"

enum { WIDTH = ACC_CONST_WIDTH, HEIGHT = ACC_CONST_HEIGHT /* in pixels of the art */, ZOOM = 3 };

/* Each point is a top left corner of the picture. */
typedef struct Camera {
    acc_point steady;      /* without the shake */
    acc_point before, now; /* with it, at the last two steps */
    float lead;            /* how far it looks ahead of the fox */
    float shake;           /* in pixels. It changes sides at each step, and dies away */
} Camera;

/* Jumps to the fox. */
void camera_cut(Camera *camera, const Fox *fox, acc_rect bounds);

/* Call this at each step of the level. */
void camera_follow(Camera *camera, const Fox *fox, acc_rect bounds);

/* The view at a fraction of the way through the last step. It points to `offsets`. */
acc_view camera_view(const Camera *camera, const acc_world *level, float fraction,
                     acc_point offsets[ACC_LAYERS]);

#endif
