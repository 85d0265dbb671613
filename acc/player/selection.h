/* Which draw the user has clicked, and how it is found again in other frames and other builds. */
#ifndef ACC_PLAYER_SELECTION_H
#define ACC_PLAYER_SELECTION_H

#include "acc/player/playback.h"

/* Zeroed, nothing is selected. The draw is the one that `origin.object` makes when it has already
 * made `repeats` draws with the same instruction in that frame. */
typedef struct Selection {
    acc_draw_origin origin;
    uint32_t repeats;

    /* As it was last seen. */
    acc_draw draw;
    uint32_t frame, line;
    uint32_t rank; /* among its object's draws */
} Selection;

/* The topmost draw below the draw `above` that paints anything within `reach` of a point of the
 * world, or ACC_NOT_FOUND. */
int32_t pick_draw(const acc_assets *assets, const acc_world *world, acc_point point, float reach,
                  uint32_t above);

/* Selects a draw of the world, which is that of `frame`. */
Selection selection_of(const acc_world *world, uint32_t frame, uint32_t draw);

/* The selected draw's place in the world's list, or ACC_NOT_FOUND. */
int32_t selection_find(const Selection *selection, const acc_world *world);

/* After a new build has moved the code: selects the draw that is most like the one last seen, or
 * nothing if its object no longer draws in that frame. */
void selection_carry_over(Selection *selection, Playback *playback);

#endif
