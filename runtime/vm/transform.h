/* Affine transforms with a colour, as groups and poses are. */
#ifndef ACC_VM_TRANSFORM_H
#define ACC_VM_TRANSFORM_H

#include <acc.h>

/* A point (u, v) becomes (sx u + skew v, sy v), which is rotated and then moved by (x, y).
 *
 * This is a matrix in the factors that a draw has. So the usual products, of plain moves, turns and
 * even scales, take no trigonometry, and give back exactly the scales and angles that were written.
 */
typedef struct Transform {
    double x, y, sx, sy, skew, rot;
    acc_point direction; /* of `rot` */
    uint32_t color;
} Transform;

typedef struct Position {
    double x, y;
} Position;

/* The cosine and sine of an angle. Those of a quarter turn are exact. */
acc_point acc_direction(float angle);

Position acc_transform_point(const Transform *transform, double x, double y);

/* Makes `inner` the transform that does as it did, and then as `outer` does. Its direction is
 * left for the caller to set, since a draw needs none. */
void acc_compose(const Transform *outer, Transform *inner);

/* Does the same to a draw. False if one of its numbers is then not finite. */
bool acc_transform_draw(const Transform *outer, acc_draw *draw);

/* Gives the upright bounds of a rectangle's corners. False if one of them is not finite. */
bool acc_transform_bounds(const Transform *transform, double x1, double y1, double x2, double y2,
                          acc_rect *bounds);

/* What two rectangles share. If that is nothing, then left >= right or top >= bottom. */
static inline acc_rect acc_rect_intersect(acc_rect a, acc_rect b) {
    return (acc_rect){a.left > b.left ? a.left : b.left, a.top > b.top ? a.top : b.top,
                      a.right < b.right ? a.right : b.right,
                      a.bottom < b.bottom ? a.bottom : b.bottom};
}

#endif
