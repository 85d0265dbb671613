/* Foxfire in a window: its controls, its sounds and its picture. */
#ifndef PLATFORMER_GAME_H
#define PLATFORMER_GAME_H

#include "../common/host.h"
#include "quest.h"

typedef struct Game {
    Host host;
    Quest quest;
    const char *title; /* of the window */
} Game;

/* Sets up the host, and gives the state for host_run. */
acc_state game_state(Game *game);

#endif
