/* A frozen object runs its next frame in each step, and is then put back. So do its attached
 * children. For the length of the step, all of these are said to be held. */
#ifndef ACC_VM_FREEZE_H
#define ACC_VM_FREEZE_H

#include "runtime/vm/state.h"

/* Before the objects run: marks those to be held, and copies them to `world->held`. */
void acc_hold_frozen(const acc_world *world);

/* After they have run. */
void acc_put_back_held(const acc_world *world);

#endif
