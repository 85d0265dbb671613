/* Packing never changes a picture: random scenes through the real packer. */
#include "grammar/memory.h"
#include "tests/render/scene.h"
#include "tests/support/support.h"

#include <string.h>

enum { SCENES = 250, SCENE_BYTES = SCENE_WIDTH * SCENE_HEIGHT * 4 };

/* The first leaves the images as they are, and the others must match it. */
static const struct Packing {
    const char *options;
    uint16_t flags; /* that some sprite must get, or the option would go untested */
} packings[] = {
    {"--no-trim", 0},
    {"", ACC_SPRITE_TRIMMED_LEFT | ACC_SPRITE_TRIMMED_BOTTOM},
    {"--bleed", ACC_SPRITE_TRIMMED_TOP},
    {"--rotate", ACC_SPRITE_ROTATED | ACC_SPRITE_TRIMMED_RIGHT},
    {"--rotate --no-trim --padding 5", ACC_SPRITE_ROTATED},
    {"--rotate --bleed --pot --max-size 64", ACC_SPRITE_ROTATED},
};

static acc_assets *pack(size_t packing) {
    run_ok("acc build art -o out%zu %s", packing, packings[packing].options);
    acc_error error;
    acc_assets *assets = acc_assets_load(format_text("out%zu", packing), &error);
    ck_assert_msg(assets, "%s", error.text);
    uint16_t flags = 0;
    for (uint32_t i = 0; i < ART_SPRITES; i++)
        flags |= acc_sprite_at(acc_assets_sprites(assets), i).flags;
    ck_assert_uint_eq(flags & packings[packing].flags, packings[packing].flags);
    return assets;
}

START_TEST(every_packing_draws_the_same_bytes_and_looks_like_the_loose_files) {
    Art art = art_create(_i);
    art_write_project(&art, "art");
    static uint8_t expected[SCENES][SCENE_BYTES];
    for (size_t packing = 0; packing < COUNT_OF(packings); packing++) {
        acc_assets *assets = pack(packing);
        acc_soft *soft = acc_soft_create(assets);
        for (int i = 0; i < SCENES; i++) {
            acc_draw draws[SCENE_MAX_DRAWS];
            uint8_t pixels[SCENE_BYTES];
            Scene scene = scene_create(&art, _i * SCENES + i, draws);
            scene_draw(&scene, soft, packing == 0 ? expected[i] : pixels);
            const char *mismatch = packing == 0 ? model_mismatch(&scene, expected[i], 2)
                                   : memcmp(pixels, expected[i], SCENE_BYTES) != 0 ? "other bytes"
                                                                                   : NULL;
            if (mismatch)
                ck_abort_msg("'%s', scene %d: %s", packings[packing].options, i, mismatch);
        }
        acc_soft_free(soft);
        acc_assets_free(assets);
    }
    art_free(&art);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_packing_draws_the_same_bytes_and_looks_like_the_loose_files, 0,
                        4);
}
