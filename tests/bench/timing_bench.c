/* Times tracking, blending and freezing.
 *
 * timing_bench BUILT_FOLDER FIRST KINDS OBJECTS starts objects on KINDS events, at mixed phases. It
 * prints the least seconds of a plain step, a tracked step, a blend, and a plain step with every
 * object frozen. */

#include <acc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { PHASES = 16 };

typedef struct Job {
    const acc_program *program;
    uint32_t first, kinds, objects;
} Job;

typedef enum Work { PLAIN_STEP, TRACKED_STEP, BLEND, FROZEN_STEP, WORK_COUNT } Work;

static void populate(acc_world *world, const Job *job) {
    for (uint32_t i = 0; i < job->objects; i++) {
        uint32_t hash = i * 2654435761U >> 8;
        acc_object object = acc_start(world, job->first + hash % job->kinds, 0, 0);
        acc_set_input(world, object, 0, hash % 1000 / 1000.0);
        if (i % (job->objects / PHASES + 1) == 0)
            acc_step(world);
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double measure(const Job *job, Work work) {
    acc_world_options options = {.objects = job->objects,
                                 .draws = 16 * job->objects,
                                 .redrawn = ACC_NONE_REDRAWN,
                                 .track_draws = work == TRACKED_STEP || work == BLEND};
    size_t size = acc_world_size(job->program, &options);
    void *memory = malloc(size);
    acc_world world;
    if (!acc_world_init(&world, job->program, &options, memory, size))
        abort();
    populate(&world, job);
    for (acc_object object = {1}; work == FROZEN_STEP && object.id <= job->objects; object.id++)
        acc_freeze(&world, object, ACC_FOREVER);

    double best = INFINITY;
    for (uint32_t round = 0; round < 10 + 500000 / job->objects; round++) {
        double start = now();
        acc_step(&world);
        if (work == BLEND) {
            start = now();
            acc_blend_steps(&world, 0.4F);
        }
        best = fmin(best, now() - start);
    }
    free(memory);
    return best;
}

static uint32_t number(const char *text) {
    return (uint32_t)strtoul(text, NULL, 10);
}

int main(int argc, char **argv) {
    acc_error error = {"usage: timing_bench BUILT_FOLDER FIRST KINDS OBJECTS"};
    acc_assets *assets = argc == 5 ? acc_assets_load(argv[1], &error) : NULL;
    if (!assets) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_FAILURE;
    }
    Job job = {acc_assets_program(assets), number(argv[2]), number(argv[3]), number(argv[4])};
    for (Work work = 0; work < WORK_COUNT; work++)
        printf("%.9f\n", measure(&job, work));
    acc_assets_free(assets);
    return EXIT_SUCCESS;
}
