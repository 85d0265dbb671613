/* Times one of the calls that a game makes after a step.
 *
 * calls_bench BUILT_FOLDER OBJECTS overlaps|batches starts that many objects on event 0, and prints
 * the seconds of the quickest call and the count of what it made. It uses only what version 0.1
 * had, so that it can be built against an earlier acc too. */

#include <acc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void measure(acc_world *world, const acc_sprites *sprites, bool overlaps) {
    size_t room = world->draws.capacity, count = 0;
    acc_vertex *vertices = malloc(room * ACC_VERTICES_PER_DRAW * sizeof *vertices);
    acc_batch *batches = malloc(room * sizeof *batches);
    acc_pair *pairs = malloc(room * sizeof *pairs);
    uint32_t last_kind = acc_name_count(world->program, ACC_BOX_KINDS) - 1;
    double best = INFINITY;
    double began = now();
    for (int call = 0; call < 200 && now() - began < 0.5; call++) {
        acc_step(world);
        double start = now();
        size_t made = overlaps ? acc_overlaps(world, 0, last_kind, pairs, room)
                               : acc_make_batches(sprites, &world->draws, NULL, vertices, batches);
        best = fmin(best, now() - start);
        count = call == 0 ? made : count;
    }
    printf("%.9f %zu\n", best, count);
    free(vertices);
    free(batches);
    free(pairs);
}

int main(int argc, char **argv) {
    acc_error error = {"usage: calls_bench BUILT_FOLDER OBJECTS overlaps|batches"};
    acc_assets *assets = argc == 4 ? acc_assets_load(argv[1], &error) : NULL;
    if (!assets) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_FAILURE;
    }
    const acc_program *program = acc_assets_program(assets);
    acc_world_options options = {.objects = (uint32_t)strtoul(argv[2], NULL, 10)};
    size_t size = acc_world_size(program, &options);
    void *memory = malloc(size);
    acc_world world;
    bool made = acc_world_init(&world, program, &options, memory, size);
    for (uint32_t i = 0; made && i < options.objects; i++)
        acc_start(&world, 0, 0, 0);
    if (made)
        measure(&world, acc_assets_sprites(assets), strcmp(argv[3], "overlaps") == 0);
    free(memory);
    acc_assets_free(assets);
    return made ? EXIT_SUCCESS : EXIT_FAILURE;
}
