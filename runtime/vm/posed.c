/* Hands each parent's pose down to its children, and notes each object's depth.
 *
 * A parent is older than its children, and so steps before them. It leaves its Mount in the world's
 * scratch memory, at its own index. */
#include "runtime/vm/posed.h"

#include "runtime/vm/groups.h"
#include "runtime/vm/order.h"
#include "runtime/vm/tracker.h"

static Mount *mount_of(const Machine *machine, uint32_t link) {
    return (Mount *)machine->world->scratch + (link - 1);
}

bool acc_begin_posed(RUNNING) {
    /* Its parent has just ended it, or it has just been spawned and is not attached. */
    if (object->ended || object->born == machine->state->tick + 1)
        return false;
    uint32_t parent = acc_read_extras(machine->state, object)->parent;
    if (parent)
        machine->mount = mount_of(machine, parent);
    machine->pose_changed = true;
    acc_choose_path(machine, object);
    return true;
}

void acc_finish_posed(RUNNING, const acc_draw *first_draw) {
    State *state = machine->state;
    const Extras *extras = acc_read_extras(state, object);
    machine->group_count = 0;
    float depth = acc_depth_in_world(machine, object);
    const acc_draw *draws = machine->world->draws.items;
    if (depth != 0 && machine->next_draw != first_draw)
        acc_note_depth(machine->world->spans, (uint32_t)(first_draw - draws),
                       (uint32_t)(machine->next_draw - draws), depth);
    if (extras->youngest_child) {
        Mount *mount = mount_of(machine, extras->link);
        mount->depth = depth;
        mount->transform = *acc_own_space(machine, object);
        mount->is_mirrored = acc_is_mirrored(machine, object);
    }
    if (extras->parent && machine->world->tracker)
        acc_track_object(machine, object);
    if (extras->parent && !object->ended && acc_linked_object(state, extras->parent)->ended)
        acc_end_object(state, object);

    object->is_posed = extras->parent || extras->youngest_child || !acc_has_plain_pose(extras) ||
                       extras->depth != 0;
    machine->mount = &acc_blank_mount;
    machine->plain_end = machine->unposed_end;
}
