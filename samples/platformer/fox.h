/* How the fox moves. Lengths are in pixels of the art, and times in steps. */
#ifndef PLATFORMER_FOX_H
#define PLATFORMER_FOX_H

#include <acc.h>

enum {
    COYOTE_STEPS = 6, /* a jump still works for this long after the fox has run off an edge */
    BUFFER_STEPS = 7, /* a press that comes too early is kept for this long */
    SAFE_STEPS = 90,  /* after it is hurt */
};

/* What the player does in one turn. All but the first two are presses, true for that turn alone. */
typedef struct Controls {
    int32_t run; /* -1, 0 or 1 */
    bool jump_held;
    bool jump, strike;
    bool confirm, pause;
    int32_t menu; /* -1 for up, 1 for down */
} Controls;

typedef struct Fox {
    acc_object object;
    acc_point at, velocity; /* of its feet */
    int32_t facing;
    bool grounded;
    uint32_t slashes; /* so far, which tells one slash from the next */

    /* What the player asks for. */
    int32_t run;
    bool jump_held;

    /* These count down to 0. */
    int32_t jump_wanted, strike_wanted, coyote, safe;
} Fox;

/* Stands the fox there, at rest. */
void fox_place(Fox *fox, acc_world *level, acc_point at);

/* Call this in every turn, so that no press is lost while the level is slow or the fox frozen. */
void fox_listen(Fox *fox, Controls controls);

/* Call this before each step of the level. The fox stays between the sides of `bounds`. */
void fox_step(Fox *fox, acc_world *level, acc_rect bounds);

/* Throws the fox away from what hurt it. */
void fox_hurt(Fox *fox, acc_world *level, float from_x);

#endif
