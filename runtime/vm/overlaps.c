/* Finds the pairs of objects whose boxes overlap.
 *
 * The boxes of the second kind go into an index, which each box of the first kind then asks. A grid
 * is the quickest index for the usual case, of many boxes of about one size. But no grid suits
 * sizes that differ widely, or a dense heap that others only come close to. So the search counts
 * the boxes that it tries in vain, and past a limit goes on with a tree, which suits any boxes. */
#include "runtime/vm/box_index.h"
#include "runtime/vm/state.h"

enum { TRIES_FOR_EACH_BOX = 48, TRIES_FOR_EACH_FIND = 8 };

/* Copies the boxes of one kind that have an area and a live object, and gives their number. */
NEVER_INLINE static uint32_t gather(const acc_world *world, uint32_t kind, IndexedBox *gathered) {
    /* Boxes and objects are both in order of age, so one pass over each pairs them up. */
    State *state = world->state;
    const acc_box *boxes = world->boxes.items;
    uint32_t count = 0;
    for (uint32_t box = 0, owner = 0, next = 0; box < world->boxes.count; box++) {
        uint64_t id = boxes[box].object.id;
        owner = id == boxes[owner].object.id ? owner : box;
        if (boxes[box].kind != kind || !acc_rects_overlap(boxes[box].rect, boxes[box].rect))
            continue;
        while (next < state->stored && acc_object_at(state, next)->id < id)
            next++;
        const Object *object = acc_object_at(state, next);
        if (next < state->stored && object->id == id && !object->ended)
            gathered[count++] = (IndexedBox){boxes[box].rect, owner};
    }
    return count;
}

size_t acc_overlaps(acc_world *world, uint32_t kind_a, uint32_t kind_b, acc_pair *pairs,
                    size_t capacity) {
    if (!acc_state_of(world) || world->boxes.count == 0)
        return 0;
    size_t room = world->boxes.count;
    IndexedBox *askers = world->scratch, *indexed = askers + room;
    uint32_t *found = (uint32_t *)(indexed + room);
    /* For each owner, one more than the last owner that it was paired with. */
    uint32_t *met_by = memset(found + room, 0, room * sizeof *met_by);
    uint32_t asker_count = gather(world, kind_a, askers);
    BoxIndex index = {.boxes = indexed, .count = asker_count, .memory = met_by + room};
    if (kind_a != kind_b)
        index.count = gather(world, kind_b, indexed);
    else
        memcpy(indexed, askers, asker_count * sizeof *askers);
    if (asker_count == 0 || index.count == 0)
        return 0;

    acc_build_grid(&index);
    uint64_t allowed = TRIES_FOR_EACH_BOX * ((uint64_t)asker_count + index.count);
    bool has_tree = false;
    size_t count = 0;
    for (const IndexedBox *asker = askers; asker < askers + asker_count; asker++) {
        if (UNLIKELY(index.tries > allowed) && !has_tree) {
            acc_build_tree(&index);
            has_tree = true;
        }
        uint32_t finds = has_tree ? acc_ask_tree(&index, asker->rect, found)
                                  : acc_ask_grid(&index, asker->rect, found);
        allowed += TRIES_FOR_EACH_FIND * (uint64_t)finds;
        for (uint32_t i = 0, a = asker->owner; i < finds; i++) {
            uint32_t b = found[i];
            if ((kind_a == kind_b ? b <= a : b == a) || met_by[b] == a + 1)
                continue;
            met_by[b] = a + 1;
            if (pairs && count < capacity)
                pairs[count] =
                    (acc_pair){world->boxes.items[a].object, world->boxes.items[b].object};
            count++;
        }
    }
    return count;
}
