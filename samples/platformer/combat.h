/* What happens when the boxes of the fox, the foes and their shots meet. */
#ifndef PLATFORMER_COMBAT_H
#define PLATFORMER_COMBAT_H

#include "quest.h"

enum {
    HIT_STOP_STEPS = 5,
    PARRY_TURNS = 36, /* of slow motion, when a shot is struck back */
    FINISH_TURNS = 100,
};

/* Takes in a foe that announced itself, or gives one that was started again its health back. */
void enlist_foe(Quest *quest, acc_world *level, acc_object object, int32_t health);

/* The foe that an object is, is part of, or was shot by. NULL if there is none. */
Foe *foe_of(Quest *quest, const acc_world *level, acc_object object);

/* Acts on the overlaps of the last step. */
void combat_step(Quest *quest, acc_world *level);

#endif
