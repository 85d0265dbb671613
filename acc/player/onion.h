/* Onion skin: the draws of nearby frames, as ghosts among those of the frame on show. */
#ifndef ACC_PLAYER_ONION_H
#define ACC_PLAYER_ONION_H

#include "base/memory.h"

#include <acc.h>

enum { MAX_GHOSTS = 4 };

typedef struct Ghost {
    const acc_world *world; /* which tracks its draws */
    uint32_t color;
} Ghost;

/* Room for the result. Empty when zeroed. */
typedef struct Onion {
    ARRAY(acc_draw) draws;
    ARRAY(acc_rect) clips;
} Onion;

/* Gives the world's draws with ghosts of whatever differs in the other worlds, or with ghosts of
 * one object if `only` names one. The list is good until the next call. */
acc_draw_list onion_merge(Onion *onion, const acc_world *world, const Ghost *ghosts, size_t count,
                          acc_object only);
void onion_free(Onion *onion);

#endif
