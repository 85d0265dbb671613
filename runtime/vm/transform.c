/* Products of transforms. */
#include "runtime/vm/transform.h"

#include "runtime/vm/arithmetic.h"

Position acc_transform_point(const Transform *transform, double x, double y) {
    double u = transform->sx * x + transform->skew * y, v = transform->sy * y;
    double cosine = transform->direction.x, sine = transform->direction.y;
    return (Position){transform->x + (cosine * u - sine * v),
                      transform->y + (sine * u + cosine * v)};
}

/* The scales and skew of a transform: a triangular matrix. */
typedef struct Stretch {
    double sx, sy, skew;
} Stretch;

/* A turn followed by an uneven stretch is also another stretch followed by another turn, which is
 * their QR decomposition. Changes the stretch and gives that turn. `sx` keeps its sign. */
static double swap_with_turn(Stretch *stretch, double rot) {
    acc_point turn = acc_direction((float)rot);
    Position across = {stretch->sx * turn.x + stretch->skew * turn.y, stretch->sy * turn.y};
    Position down = {stretch->skew * turn.x - stretch->sx * turn.y, stretch->sy * turn.x};
    double sx = copysign(sqrt(across.x * across.x + across.y * across.y), stretch->sx);
    Position unit = sx == 0 ? (Position){1, 0} : (Position){across.x / sx, across.y / sx};
    *stretch = (Stretch){sx, unit.x * down.y - unit.y * down.x, unit.x * down.x + unit.y * down.y};
    return acc_atan2(unit.y, unit.x);
}

void acc_compose(const Transform *outer, Transform *inner) {
    Position place = acc_transform_point(outer, inner->x, inner->y);
    Stretch stretch = {outer->sx, outer->sy, outer->skew};
    double rot = inner->rot;
    if (rot != 0 && (stretch.skew != 0 || fabs(stretch.sx) != fabs(stretch.sy)))
        rot = swap_with_turn(&stretch, rot);
    else if (stretch.sx != stretch.sy)
        rot = -rot;
    inner->x = place.x;
    inner->y = place.y;
    inner->sx *= stretch.sx;
    inner->skew = stretch.sx * inner->skew + stretch.skew * inner->sy;
    inner->sy *= stretch.sy;
    inner->rot = outer->rot + rot;
    inner->color = acc_tint(outer->color, inner->color);
}

bool acc_transform_draw(const Transform *outer, acc_draw *draw) {
    Transform whole = {.x = draw->x,
                       .y = draw->y,
                       .sx = draw->sx,
                       .sy = draw->sy,
                       .rot = draw->rot,
                       .color = draw->color};
    acc_compose(outer, &whole);
    draw->x = (float)whole.x;
    draw->y = (float)whole.y;
    draw->sx = (float)whole.sx;
    draw->sy = (float)whole.sy;
    draw->rot = (float)whole.rot;
    draw->color = whole.color;
    /* A draw with no height shows nothing, whatever its shear. */
    draw->shear = whole.skew == 0 || draw->sy == 0 ? 0 : (float)(whole.skew / whole.sy);
    return !isnan(0 * draw->x * draw->y * draw->sx * draw->sy * draw->rot * draw->shear);
}

acc_rect acc_transform_bounds(const Transform *transform, double x1, double y1, double x2,
                              double y2) {
    acc_rect bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    float check = 0;
    for (int i = 0; i < 4; i++) {
        Position corner = acc_transform_point(transform, i & 1 ? x2 : x1, i & 2 ? y2 : y1);
        float x = (float)corner.x, y = (float)corner.y;
        check = check * x * y;
        bounds =
            (acc_rect){x < bounds.left ? x : bounds.left, y < bounds.top ? y : bounds.top,
                       x > bounds.right ? x : bounds.right, y > bounds.bottom ? y : bounds.bottom};
    }
    bounds.left += check;
    return bounds;
}
