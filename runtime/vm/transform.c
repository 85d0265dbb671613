/* Products of transforms. */
#include "runtime/vm/transform.h"

#include "runtime/vm/arithmetic.h"

/* These products wait for each other, and most transforms have no turn, which spares half of them.
 */
ALWAYS_INLINE Position transform_point(const Transform *transform, double x, double y) {
    double u = transform->sx * x, v = transform->sy * y;
    if (UNLIKELY(transform->skew != 0))
        u += transform->skew * y;
    if (transform->rot == 0)
        return (Position){transform->x + u, transform->y + v};
    double cosine = transform->direction.x, sine = transform->direction.y;
    return (Position){transform->x + (cosine * u - sine * v),
                      transform->y + (sine * u + cosine * v)};
}

NEVER_INLINE Position acc_transform_point(const Transform *transform, double x, double y) {
    return transform_point(transform, x, y);
}

/* The angle of a unit vector, as exactly as a float can hold it. acc_atan2 takes five times as
 * long.
 */
static double angle_of(Position unit) {
    double across = fabs(unit.x), down = fabs(unit.y);
    bool is_steep = down > across;
    /* This is the tangent of half the angle to the nearest axis, for which the series is short. */
    double t = (is_steep ? across : down) / (1 + (is_steep ? down : across));
    double t2 = t * t, t4 = t2 * t2, sum = 0;
    static const double terms[] = {2.0 / 21, 2.0 / 23, 2.0 / 17, 2.0 / 19, 2.0 / 13, 2.0 / 15,
                                   2.0 / 9,  2.0 / 11, 2.0 / 5,  2.0 / 7,  2.0 / 1,  2.0 / 3};
    for (const double *pair = terms; pair < terms + sizeof terms / sizeof *terms; pair += 2)
        sum = sum * t4 + (pair[0] - pair[1] * t2);
    double angle = is_steep ? ACC_PI / 2 - t * sum : t * sum;
    angle = unit.x < 0 ? ACC_PI - angle : angle;
    return unit.y < 0 ? -angle : angle;
}

/* The scales and skew of a transform: a triangular matrix. */
typedef struct Stretch {
    double sx, sy, skew;
} Stretch;

/* A turn followed by an uneven stretch is also another stretch followed by another turn, which is
 * their QR decomposition. Changes the stretch and gives that turn. `sx` keeps its sign. */
NEVER_INLINE static double swap_with_turn(Stretch *stretch, double rot) {
    acc_point turn = acc_direction((float)rot);
    Position across = {stretch->sx * turn.x + stretch->skew * turn.y, stretch->sy * turn.y};
    Position down = {stretch->skew * turn.x - stretch->sx * turn.y, stretch->sy * turn.x};
    double sx = copysign(sqrt(across.x * across.x + across.y * across.y), stretch->sx);
    Position unit = sx == 0 ? (Position){1, 0} : (Position){across.x / sx, across.y / sx};
    *stretch = (Stretch){sx, unit.x * down.y - unit.y * down.x, unit.x * down.x + unit.y * down.y};
    return angle_of(unit);
}

NEVER_INLINE void acc_compose(const Transform *outer, Transform *inner) {
    Position place = transform_point(outer, inner->x, inner->y);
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

NEVER_INLINE static bool transform_any_draw(const Transform *outer, acc_draw *draw) {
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

/* Most draws get no shear, and then each of their numbers can be worked out apart. */
bool acc_transform_draw(const Transform *outer, acc_draw *draw) {
    if (UNLIKELY(outer->skew != 0 || (draw->rot != 0 && fabs(outer->sx) != fabs(outer->sy))))
        return transform_any_draw(outer, draw);
    Position place = transform_point(outer, draw->x, draw->y);
    float x = (float)place.x, y = (float)place.y;
    float sx = (float)(draw->sx * outer->sx), sy = (float)(draw->sy * outer->sy);
    float rot = (float)(outer->sx == outer->sy ? outer->rot + draw->rot : outer->rot - draw->rot);
    draw->x = x;
    draw->y = y;
    draw->sx = sx;
    draw->sy = sy;
    draw->rot = rot;
    if (outer->color != ACC_WHITE)
        draw->color = acc_tint(outer->color, draw->color);
    return !isunordered(0 * x * y, 0 * sx * sy * rot);
}

bool acc_transform_bounds(const Transform *transform, double x1, double y1, double x2, double y2,
                          acc_rect *bounds) {
    float left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    /* While the sides stay upright, two corners are enough. */
    for (int i = 0; i < 4; i += transform->rot == 0 && transform->skew == 0 ? 3 : 1) {
        Position corner = transform_point(transform, i & 1 ? x2 : x1, i & 2 ? y2 : y1);
        float x = (float)corner.x, y = (float)corner.y;
        if (UNLIKELY(isnan(0 * x * y)))
            return false;
        left = x < left ? x : left;
        top = y < top ? y : top;
        right = x > right ? x : right;
        bottom = y > bottom ? y : bottom;
    }
    *bounds = (acc_rect){left, top, right, bottom};
    return true;
}
