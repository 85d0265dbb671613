/* One game of Foxfire, from the title to the dawn. It needs no window.
 *
 * It runs two worlds. The level can be paused or slowed, while the interface takes a step in every
 * turn. */
#ifndef PLATFORMER_QUEST_H
#define PLATFORMER_QUEST_H

#include "camera.h"

enum { FULL_HEARTS = 5, MAX_FOES = 64, SLOWNESS = 4 /* turns for a step, in slow motion */ };

typedef enum Phase {
    TITLE,
    PLAYING,
    TALKING,
    FALLEN,  /* into the water, or out of hearts */
    WINNING, /* from the last blow until the sun is up */
    WON,
    /* These two are for the caller to act on. */
    STARTING_OVER,
    QUITTING,
} Phase;

/* The user value of a foe, and so of its parts and shots, is its place in Quest.foes plus 1. */
typedef struct Foe {
    acc_object object;
    int32_t health, full_health;
    uint32_t last_slash; /* that hit it, so that none hits twice */
} Foe;

/* There are no pointers in here, so a copy of it and of the worlds' states is a snapshot. */
typedef struct Quest {
    Phase phase;
    Fox fox;
    Camera camera;
    int32_t hearts, embers;
    acc_point lantern; /* where the fox comes back after a fall */

    uint32_t foe_count;
    Foe foes[MAX_FOES];
    acc_object boss;
    bool in_lair, met_boss;

    int32_t step_turns; /* how many turns the level's last step lasts: more in slow motion */
    int32_t turn;       /* how many of those have gone by, so 0 just after a step */
    int32_t slow_turns; /* of slow motion that are left */

    /* In the interface. The game is paused while the menu is alive. */
    acc_object status, dialogue, menu;
    int32_t row; /* of the menu */
} Quest;

/* Both worlds must be empty. */
void quest_start(Quest *quest, acc_world *level, acc_world *overlay);

/* Call this 60 times a second. */
void quest_turn(Quest *quest, acc_world *level, acc_world *overlay, Controls controls);

/* How far the level is through its last step, at a fraction of the way through the turn. */
float quest_level_fraction(const Quest *quest, float turn_fraction);

/* What a fair player would do in the next turn. */
Controls pilot(const Quest *quest, const acc_world *level, const acc_world *overlay);

#endif
