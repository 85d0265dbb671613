/* A sample game's built art in a world, with no window. */
#ifndef ACC_TESTS_SAMPLES_GAME_CHECKS_H
#define ACC_TESTS_SAMPLES_GAME_CHECKS_H

#include "tests/support/support.h"

#include <acc.h>

/* A new, empty world with the options that the games have. It lasts until the test ends. */
acc_world *open_world(const char *game);

/* Fails if the last step had a fault or dropped anything. */
void assert_clean_step(const acc_world *world);

uint32_t count_draws_of(const acc_world *world, uint32_t sprite);

/* Starts each event alone, as the player does, and fails unless it is clean and shows something. */
void assert_events_play_alone(const char *game);

/* Plays `frames` frames with `step`, and again in this world and another from a copy of `rules`
 * and of the world's state. Fails unless the draw lists come out the same. */
void assert_snapshot_replays(const char *game, acc_world *world, void *rules, size_t size,
                             int frames, void (*step)(void *rules, acc_world *world));

#endif
