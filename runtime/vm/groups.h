/* What is in force at a statement. From the inside out, that is the open groups and clips, the
 * object's mirror, its pose, and the mirror and pose of its parent. */
#ifndef ACC_VM_GROUPS_H
#define ACC_VM_GROUPS_H

#include "runtime/vm/machine.h"

typedef enum GroupKind {
    GROUP_PLAIN,
    GROUP_UPRIGHT,  /* takes only its place from what is around it */
    GROUP_READABLE, /* undoes a mirror about its own origin, so that letters read forwards */
} GroupKind;

typedef struct Group {
    double x, y, sx, sy, rot;
    uint32_t color;
    GroupKind kind;
} Group;

/* False if a number is not finite, or if ACC_MAX_GROUPS are open. */
bool acc_open_group(RUNNING, const Group *group);

/* Leaves at most `count` open. */
void acc_close_groups(RUNNING, uint32_t count);

/* Whether an odd number of mirrors is in force. A negative scale is not a mirror. */
bool acc_is_mirrored(RUNNING);

/* Puts the draw that was built at `next_draw` through all that is in force, and keeps it. */
Outcome acc_keep_draw(RUNNING);

/* The same for several from there on. `count` includes any for which the list had no room. */
Outcome acc_keep_draws(RUNNING, uint32_t count);

/* To the world: from the object's own space, within its mirror; and from the innermost group. */
const Transform *acc_own_space(RUNNING);
const Transform *acc_in_force(RUNNING);

/* acc_direction, which remembers its last answer: an object that turns tends to move, draw and
 * place its children at one angle. */
acc_point acc_recall_direction(Machine *machine, float angle);

/* acc_compose, which also sets the direction. `outer` may be NULL. */
void acc_nest(Machine *machine, const Transform *outer, Transform *inner);

/* The object's depth added to its parent's. */
float acc_depth_in_world(RUNNING);

/* Whether the object is only moved and mirrored. */
static inline bool acc_is_plain(const Machine *machine, const Object *object) {
    return machine->origin == object;
}

/* Call this after any change to the object's pose, its parent or its groups. */
void acc_choose_path(RUNNING);

extern const Mount acc_blank_mount;

#endif
