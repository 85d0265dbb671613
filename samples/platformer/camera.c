/* The camera moves in steps, as the level does, and is blended between them, as the draws are. */
#include "camera.h"

#include <math.h>

static const float LEAD = 32, FOX_HEIGHT_ON_SCREEN = 128;

static float lerp(float from, float to, float fraction) {
    return from + (to - from) * fraction;
}

static acc_point target_of(const Camera *camera, const Fox *fox, acc_rect bounds) {
    float x = fox->at.x + camera->lead - WIDTH / 2.0f, y = fox->at.y - FOX_HEIGHT_ON_SCREEN;
    return (acc_point){fminf(fmaxf(x, bounds.left), bounds.right - WIDTH),
                       fminf(fmaxf(y, bounds.top), bounds.bottom - HEIGHT)};
}

void camera_cut(Camera *camera, const Fox *fox, acc_rect bounds) {
    *camera = (Camera){.lead = LEAD};
    camera->steady = camera->before = camera->now = target_of(camera, fox, bounds);
}

void camera_follow(Camera *camera, const Fox *fox, acc_rect bounds) {
    camera->lead = lerp(camera->lead, LEAD * (float)fox->facing, 0.03f);
    acc_point target = target_of(camera, fox, bounds);
    camera->steady.x = lerp(camera->steady.x, target.x, 0.1f);
    camera->steady.y = lerp(camera->steady.y, target.y, 0.05f);

    camera->shake = fabsf(camera->shake) > 0.2f ? -0.8f * camera->shake : 0;
    camera->before = camera->now;
    camera->now =
        (acc_point){camera->steady.x + camera->shake / 2, camera->steady.y + camera->shake};
}

acc_view camera_view(const Camera *camera, const acc_world *level, float fraction,
                     acc_point offsets[ACC_LAYERS]) {
    float x = lerp(camera->before.x, camera->now.x, fraction);
    float y = lerp(camera->before.y, camera->now.y, fraction);
    for (int layer = 0; layer < ACC_LAYERS; layer++)
        offsets[layer] = (acc_point){-x, -y};

    /* scenery.txt says, with `setdata`, which layers scroll at another pace, in percent. */
    for (uint32_t i = 0; i < level->data.count; i++) {
        const acc_datum *pace = &level->data.items[i];
        offsets[pace->slot] = (acc_point){-x * (float)pace->x / 100, -y * (float)pace->y / 100};
    }
    return (acc_view){.zoom = ZOOM, .layer_offsets = offsets};
}
