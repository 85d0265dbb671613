/* The checks that the games share. */
#include "tests/samples/game_checks.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

acc_world *open_world(const char *game) {
    static acc_assets *assets;
    static acc_world worlds[64];
    static void *memory[64];
    static size_t count;
    acc_error error = {0};
    if (!assets)
        assets =
            acc_assets_load(format_text("%s/samples/%s/build", getenv("ACC_BUILD"), game), &error);
    ck_assert_msg(assets, "%s", error.text);
    ck_assert_uint_lt(count, sizeof worlds / sizeof *worlds);

    const acc_program *program = acc_assets_program(assets);
    acc_world_options options = {.track_draws = true};
    size_t size = acc_world_size(program, &options);
    memory[count] = malloc(size);
    ck_assert(acc_world_init(&worlds[count], program, &options, memory[count], size));
    return &worlds[count++];
}

void assert_clean_step(const acc_world *world) {
    if (world->faults.count > 0) {
        acc_source_line line = acc_source_of(world->program, world->faults.items[0].code_offset);
        ck_abort_msg("%s:%u: %s", line.file, line.line,
                     acc_fault_text(world->faults.items[0].kind));
    }
    if (world->draws.dropped || world->boxes.dropped || world->cues.dropped || world->data.dropped)
        ck_abort_msg("a list of the world is full");
}

uint32_t count_draws_of(const acc_world *world, uint32_t sprite) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->draws.count; i++)
        count +=
            world->draws.items[i].shape != ACC_SHAPE_RECT && world->draws.items[i].sprite == sprite;
    return count;
}

void assert_events_play_alone(const char *game) {
    const acc_program *program = open_world(game)->program;
    for (uint32_t event = 0; event < acc_name_count(program, ACC_EVENTS); event++) {
        acc_world *world = open_world(game);
        acc_start(world, event, 0, 0);
        bool shows = false;
        for (int frame = 0; frame < 600; frame++) {
            acc_step(world);
            assert_clean_step(world);
            for (uint32_t i = 0; frame < 10 && i < world->draws.count; i++)
                shows |= world->draws.items[i].color >> 24 > 0x40;
        }
        ck_assert_msg(shows, "%s begins with nothing to see", acc_name(program, ACC_EVENTS, event));
    }
}

static uint64_t hash_frames(acc_world *world, void *rules, int frames,
                            void (*step)(void *, acc_world *)) {
    uint64_t hash = 0;
    for (int frame = 0; frame < frames; frame++) {
        step(rules, world);
        hash = XXH64(world->draws.items, world->draws.count * sizeof(acc_draw), hash);
    }
    return hash;
}

void assert_snapshot_replays(const char *game, acc_world *world, void *rules, size_t size,
                             int frames, void (*step)(void *rules, acc_world *world)) {
    size_t state_size = acc_state_size(world);
    char *saved = malloc(size + state_size);
    memcpy(saved, rules, size);
    memcpy(saved + size, world->state, state_size);
    uint64_t first = hash_frames(world, rules, frames, step);
    ck_assert_uint_ne(hash_frames(world, rules, frames, step), first);

    acc_world *worlds[] = {world, open_world(game)};
    for (int i = 0; i < 2; i++) {
        memcpy(rules, saved, size);
        memcpy(worlds[i]->state, saved + size, state_size);
        ck_assert_uint_eq(hash_frames(worlds[i], rules, frames, step), first);
    }
    free(saved);
}
