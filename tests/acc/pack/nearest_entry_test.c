/* The search for a palette's nearest entry, against one that tries them all. */
#include "acc/pack/nearest_entry.h"
#include "tests/support/support.h"

#include <stdlib.h>

static uint32_t try_every_entry(const Palette *palette, ColorPoint wanted) {
    uint32_t best = 0;
    int32_t least = INT32_MAX;
    for (uint32_t entry = 0; entry < palette->size; entry++) {
        ColorPoint point = point_of_color(palette->colors[entry]);
        int32_t distance = 0;
        for (int i = 0; i < CHANNELS; i++)
            distance += (point.levels[i] - wanted.levels[i]) * (point.levels[i] - wanted.levels[i]);
        if (distance < least) {
            least = distance;
            best = entry;
        }
    }
    return best;
}

/* Few bits make many ties and repeats. Many spread the colours over more cells than are kept. */
static uint32_t random_color(uint64_t *state, uint32_t bits) {
    uint32_t color = (random_below(state, 1 << 16) << 16 | random_below(state, 1 << 16)) & bits;
    return random_below(state, 2) ? color | OPAQUE_ALPHA : color;
}

START_TEST(it_finds_the_first_of_the_nearest_entries) {
    static const uint32_t sizes[] = {1, 9, 256}, bits[] = {0x03030303, 0x18181818, 0xffffffff};
    uint64_t state = _i + 1;
    Palette palette = {.size = sizes[_i % 3]};
    for (uint32_t entry = 0; entry < palette.size; entry++)
        palette.colors[entry] = random_color(&state, bits[_i / 3]);
    EntrySearch *search = entry_search_new(&palette);
    uint32_t wrong = 0;
    for (int round = 0; round < 20000; round++) {
        ColorPoint wanted = point_of_color(random_color(&state, bits[_i / 3] | 0x07070707));
        for (int i = 0; round % 2 && i < CHANNELS; i++)
            wanted.levels[i] = (int16_t)(wanted.levels[i] + (int)random_below(&state, 513) - 256);
        wrong += nearest_entry(search, wanted) != try_every_entry(&palette, wanted);
    }
    ck_assert_uint_eq(wrong, 0);
    free(search);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, it_finds_the_first_of_the_nearest_entries, 0, 9);
}
