/* Usage: native_draws FOLDER FRAMES SEED
 * Prints a line for each event of a built set: the CRC-32 of each frame's draws and clips, as the
 * native runtime makes them. runtime_test.ts holds the web package to these. */
#include "runtime/format/container.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words) {
    acc_error error = {"give a folder, a number of frames and a seed"};
    acc_assets *assets = count == 4 ? acc_assets_load(words[1], &error) : NULL;
    if (!assets) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    const acc_program *program = acc_assets_program(assets);
    acc_world_options options = {.seed = strtoull(words[3], NULL, 10)};
    size_t size = acc_world_size(program, &options);
    void *memory = malloc(size);
    for (uint32_t event = 0; event < acc_name_count(program, ACC_EVENTS); event++) {
        acc_world world;
        acc_world_init(&world, program, &options, memory, size);
        acc_start(&world, event, 12.5F, -3);
        for (long frame = strtol(words[2], NULL, 10); frame > 0; frame--) {
            acc_step(&world);
            const acc_draw_list *draws = &world.draws;
            uint32_t crc = acc_crc32(0, draws->items, draws->count * sizeof(acc_draw));
            printf("%u%c",
                   acc_crc32(crc, draws->clips.items, draws->clips.count * sizeof(acc_rect)),
                   frame > 1 ? ' ' : '\n');
        }
    }
    free(memory);
    acc_assets_free(assets);
    return 0;
}
