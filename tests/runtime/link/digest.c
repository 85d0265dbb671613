/* A game that takes nothing but the core. It runs each event of the built folder that it is in, and
 * prints a digest of all the draws, boxes, cues and vertices. */
#include "acc.h"

#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 150, DRAWS = 4096, FILE_SIZE = 1 << 20 };

static uint32_t digest;

/* Any change to one word changes the digest, since each step can be undone. */
static void add(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        digest = digest * 31 + ((const uint8_t *)bytes)[i];
}

static size_t read_whole(const char *path, char *bytes) {
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, FILE_SIZE, file) : 0;
    if (file)
        fclose(file);
    return size;
}

static void add_step(const acc_world *world, const acc_sprites *sprites) {
    static acc_vertex vertices[DRAWS * ACC_VERTICES_PER_DRAW];
    static acc_batch batches[DRAWS];
    add(world->draws.items, world->draws.count * sizeof(acc_draw));
    for (uint32_t i = 0; i < world->boxes.count; i++)
        add(&world->boxes.items[i].rect, sizeof(acc_rect));
    for (uint32_t i = 0; i < world->cues.count; i++)
        add(&world->cues.items[i].value, sizeof(double));
    acc_view view = {.origin = {0.3F, 7.1F}, .zoom = 1.7F};
    uint32_t count = acc_make_batches(sprites, &world->draws, &view, vertices, batches);
    for (uint32_t i = 0; i < count; i++)
        add(vertices + batches[i].first_vertex, batches[i].vertex_count * sizeof(acc_vertex));
}

int main(void) {
    static char sprite_bytes[FILE_SIZE], program_bytes[FILE_SIZE], memory[16 << 20];
    acc_sprites sprites;
    acc_program program;
    if (acc_sprites_open(&sprites, sprite_bytes, read_whole("sprites.dat", sprite_bytes)) ||
        acc_program_open(&program, program_bytes, read_whole("obj.oc", program_bytes), &sprites))
        return EXIT_FAILURE;
    for (uint32_t event = 0; event < acc_name_count(&program, ACC_EVENTS); event++) {
        acc_world world;
        acc_world_options options = {.draws = DRAWS, .seed = 7};
        if (!acc_world_init(&world, &program, &options, memory, sizeof memory))
            return EXIT_FAILURE;
        acc_start(&world, event, 100.1F, 200.7F);
        unsigned long draws = digest = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            acc_step(&world);
            add_step(&world, &sprites);
            draws += world.draws.count;
        }
        printf("%s: %lu draws, %08lx\n", acc_name(&program, ACC_EVENTS, event), draws,
               (unsigned long)digest);
    }
    return EXIT_SUCCESS;
}
