/* Times the steps of a crowd of effects. It uses only calls that every release has, so that it can
 * also be built against an earlier one.
 *
 * effects_bench BUILT_FOLDER OBJECTS [EVENT...] starts that many objects, each on one of the events
 * at random, and starts each again when it ends. With no events it takes all those that make a few
 * draws a frame and do not spawn. It prints the nanoseconds that a step takes for each object, and
 * a digest of the draws and boxes. */

#include <acc.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MAX_EVENTS = 256, MAX_DRAWS = 8, TRIAL_STEPS = 300 };
enum { PHASES = 48, WARM_UP = PHASES + 256, SAMPLES = 32, OBJECTS_A_SAMPLE = 10000 };

typedef struct Member {
    acc_object object;
    uint32_t event, first_step;
} Member;

typedef struct Crowd {
    acc_world world;
    Member *members;
    uint32_t count, steps;
    uint64_t digest;
} Crowd;

static uint32_t below(uint64_t *state, uint32_t limit) {
    *state = *state * 48271 % 2147483647;
    return (uint32_t)(*state % limit);
}

/* Processor time leaves out other programs, but takes too long to read for a small crowd. */
static double now(const Crowd *crowd) {
    struct timespec time;
    clock_gettime(crowd->count < 1000 ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static void add_to_digest(Crowd *crowd, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        crowd->digest = crowd->digest * 31 + ((const uint8_t *)bytes)[i];
}

/* Gives the nanoseconds of the step alone. */
static double step(Crowd *crowd) {
    acc_world *world = &crowd->world;
    for (uint32_t i = 0; i < crowd->count; i++) {
        Member *member = &crowd->members[i];
        if (crowd->steps == member->first_step || !acc_alive(world, member->object)) {
            acc_end(world, member->object);
            member->object = acc_start(world, member->event, (float)(i % 800), (float)(i % 600));
        }
    }
    crowd->steps++;
    double start = now(crowd);
    acc_step(world);
    double time = now(crowd) - start;
    /* A sample will do, and leaves the caches as a game would. */
    for (uint32_t i = crowd->steps % 16; i < world->draws.count; i += 16)
        add_to_digest(crowd, &world->draws.items[i], offsetof(acc_draw, rect) + sizeof(acc_rect));
    for (uint32_t i = crowd->steps % 16; i < world->boxes.count; i += 16)
        add_to_digest(crowd, &world->boxes.items[i].rect, sizeof(acc_rect));
    return time;
}

/* Gives the memory to free, or NULL. */
static void *make_world(acc_world *world, const acc_program *program, uint32_t objects) {
    acc_world_options options = {
        .objects = objects, .draws = 2 * MAX_DRAWS * objects, .boxes = 4 * objects};
    size_t size = acc_world_size(program, &options);
    void *memory = malloc(size);
    acc_world_init(world, program, &options, memory, size);
    return memory;
}

static bool is_effect(const acc_program *program, uint32_t event) {
    acc_world world;
    void *memory = make_world(&world, program, 16);
    acc_start(&world, event, 0, 0);
    bool draws = false, does_more = false;
    for (int i = 0; i < TRIAL_STEPS; i++) {
        acc_step(&world);
        draws |= world.draws.count > 0;
        does_more |= acc_object_count(&world) > 1 || world.draws.count > MAX_DRAWS;
    }
    free(memory);
    return draws && !does_more;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Prints the median, since the machine may be busy during some steps. By then an effect that does
 * not end has outlived the tables that the compiler makes for young objects. */
static void measure(Crowd *crowd) {
    for (int i = 0; i < WARM_UP; i++)
        step(crowd);
    double times[SAMPLES] = {0};
    uint32_t steps = 1 + (OBJECTS_A_SAMPLE - 1) / crowd->count;
    for (int sample = 0; sample < SAMPLES; sample++)
        for (uint32_t i = 0; i < steps; i++)
            times[sample] += step(crowd) / steps / crowd->count;
    qsort(times, SAMPLES, sizeof *times, compare_times);
    printf("%.2f %016llx\n", times[SAMPLES / 2], (unsigned long long)crowd->digest);
}

int main(int argc, char **argv) {
    acc_error error = {"usage: effects_bench BUILT_FOLDER OBJECTS [EVENT...]"};
    acc_assets *assets = argc >= 3 ? acc_assets_load(argv[1], &error) : NULL;
    if (!assets) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_FAILURE;
    }
    const acc_program *program = acc_assets_program(assets);
    uint32_t events[MAX_EVENTS], kinds = 0;
    for (int i = 3; i < argc && kinds < MAX_EVENTS; i++)
        events[kinds++] = (uint32_t)acc_find(program, ACC_EVENTS, argv[i]);
    for (uint32_t i = 0; argc == 3 && i < acc_name_count(program, ACC_EVENTS); i++)
        if (kinds < MAX_EVENTS && is_effect(program, i))
            events[kinds++] = i;

    Crowd crowd = {.count = (uint32_t)strtoul(argv[2], NULL, 10)};
    crowd.members = calloc(crowd.count, sizeof *crowd.members);
    void *memory = make_world(&crowd.world, program, crowd.count);
    bool is_ready = kinds > 0 && crowd.count > 0 && crowd.members && memory;
    uint64_t state = 1;
    for (uint32_t i = 0; is_ready && i < crowd.count; i++) {
        crowd.members[i].event = events[below(&state, kinds)];
        crowd.members[i].first_step = below(&state, PHASES);
    }
    if (is_ready)
        measure(&crowd);
    free(memory);
    free(crowd.members);
    acc_assets_free(assets);
    return is_ready ? EXIT_SUCCESS : EXIT_FAILURE;
}
