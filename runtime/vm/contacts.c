/* Finds an object's boxes, and those by which two objects met. */
#include "runtime/format/hints.h"
#include "runtime/vm/transform.h"

#include <acc.h>

/* The first box from `index` on that has the kind, while the boxes are the object's; or NULL. */
static const acc_box *box_from(const acc_world *world, size_t index, acc_object object,
                               uint32_t kind) {
    const acc_box *boxes = world->boxes.items;
    for (; index < world->boxes.count && boxes[index].object.id == object.id; index++)
        if (boxes[index].kind == kind)
            return &boxes[index];
    return NULL;
}

static const acc_box *next_box(const acc_world *world, const acc_box *box) {
    return box_from(world, (size_t)(box - world->boxes.items) + 1, box->object, box->kind);
}

/* The boxes are in the order of their objects' ids. */
COLD const acc_box *acc_find_box(const acc_world *world, acc_object object, uint32_t kind) {
    if (!world)
        return NULL;
    size_t low = 0, high = world->boxes.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (world->boxes.items[middle].object.id < object.id)
            low = middle + 1;
        else
            high = middle;
    }
    return box_from(world, low, object, kind);
}

COLD acc_contact acc_contact_of(const acc_world *world, acc_pair pair, uint32_t kind_a,
                                uint32_t kind_b) {
    const acc_box *first_b = acc_find_box(world, pair.b, kind_b);
    for (const acc_box *a = acc_find_box(world, pair.a, kind_a); a; a = next_box(world, a)) {
        for (const acc_box *b = first_b; b; b = next_box(world, b)) {
            acc_rect overlap = acc_rect_intersect(a->rect, b->rect);
            if (overlap.left < overlap.right && overlap.top < overlap.bottom)
                return (acc_contact){a->rect, b->rect, overlap};
        }
    }
    return (acc_contact){.a = {0}};
}
