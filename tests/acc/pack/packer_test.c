/* The packer, as a library. */
#include "acc/pack/pack.h"
#include "tests/support/images.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_IMAGES = 60 };

typedef struct Packed {
    Atlas atlas;
    ARRAY(PackPage) files;
    acc_image *pages;
} Packed;

static PackImage from_memory(acc_image image) {
    return (PackImage){.path = "image",
                       .in_memory = true,
                       .pixels = image.pixels,
                       .stride = (size_t)image.width * 4,
                       .width = image.width,
                       .height = image.height};
}

static bool take_page(void *context, PackPage *page) {
    Packed *packed = context;
    ARRAY_PUSH(&packed->files, *page);
    *page = (PackPage){0};
    return true;
}

static Packed pack_job(PackJob job) {
    Packed packed = {0};
    Diagnostics diagnostics = {0};
    Packer *packer = packer_read(&job, &packed.atlas, &diagnostics);
    ck_assert(packer && packer_make_pages(packer, (PageTaker){take_page, &packed}));
    packer_free(packer);
    packed.pages = keep(calloc(packed.atlas.page_count + 1, sizeof(acc_image)));
    for (size_t i = 0; i < packed.atlas.page_count; i++) {
        const PackPage *page = &packed.files.items[i];
        packed.pages[i] = decode_with_libpng(keep(page->files[0].items), page->files[0].count);
        ck_assert(page->width == packed.pages[i].width && page->height == packed.pages[i].height);
    }
    if (packed.files.items)
        keep(packed.files.items);
    keep(packed.atlas.sprites);
    keep(packed.atlas.sources);
    return packed;
}

static Packed pack(const PackImage *images, size_t count, PackOptions options) {
    return pack_job((PackJob){.images = images, .image_count = count, .options = options});
}

static bool same_place(acc_sprite a, acc_sprite b) {
    return a.texture == b.texture && a.x == b.x && a.y == b.y;
}

/* Noise with holes, and a transparent margin on some sides. Hidden colour lies all about. */
static acc_image random_image(uint64_t *state) {
    acc_image image = noise_image(random_below(state, 1000), 1 + random_below(state, 24),
                                  1 + random_below(state, 24), 0);
    uint32_t margins[4];
    for (int side = 0; side < 4; side++)
        margins[side] = random_below(state, 2) * random_below(state, 6);
    for (uint32_t y = 0; y < image.height; y++)
        for (uint32_t x = 0; x < image.width; x++)
            if (x < margins[0] || y < margins[1] || x + margins[2] >= image.width ||
                y + margins[3] >= image.height || random_below(state, 4) == 0)
                texel_at(image, x, y)[3] = 0;
    return image;
}

static int clamp(int value, int last) {
    return value < 0 ? 0 : value > last ? last : value;
}

/* What a sampler finds in the image alone, margins included, clamped at its edge. */
static const uint8_t *loose_texel(const PackImage *image, acc_sprite sprite, int x, int y) {
    static const uint8_t nothing[4];
    uint32_t column = clamp(x, sprite.width - 1) - image->margin.left;
    uint32_t row = clamp(y, sprite.height - 1) - image->margin.top;
    if (column >= image->width || row >= image->height)
        return nothing;
    const uint8_t *texel = image->pixels + row * image->stride + (size_t)column * 4;
    return texel[3] ? texel : nothing;
}

/* The sprite and its border hold what the image does, and all else of the image is transparent. */
static bool looks_the_same(const PackImage *image, acc_sprite sprite, acc_image page, bool bled) {
    for (int y = -1; y <= sprite.height; y++)
        for (int x = -1; x <= sprite.width; x++) {
            const uint8_t *wanted = loose_texel(image, sprite, x, y);
            int u = x - sprite.left, v = y - sprite.top;
            bool on_page = sprite.w && u >= -1 && u <= sprite.w && v >= -1 && v <= sprite.h;
            const uint8_t *found = on_page ? sprite_texel(page, sprite, u, v) : (uint8_t[4]){0};
            if (bled && !wanted[3] ? found[3] : memcmp(found, wanted, 4) != 0)
                return false;
        }
    return true;
}

static bool lie_apart(acc_sprite a, acc_sprite b, int padding) {
    bool a_turned = a.flags & ACC_SPRITE_ROTATED, b_turned = b.flags & ACC_SPRITE_ROTATED;
    return a.texture != b.texture || a.x + (a_turned ? a.h : a.w) + padding <= b.x ||
           a.y + (a_turned ? a.w : a.h) + padding <= b.y ||
           b.x + (b_turned ? b.h : b.w) + padding <= a.x ||
           b.y + (b_turned ? b.w : b.h) + padding <= a.y;
}

static void check_flags(acc_sprite sprite, bool nearest, const PackOptions *options) {
    int trimmed = (sprite.left > 0) * ACC_SPRITE_TRIMMED_LEFT +
                  (sprite.top > 0) * ACC_SPRITE_TRIMMED_TOP +
                  (sprite.left + sprite.w < sprite.width) * ACC_SPRITE_TRIMMED_RIGHT +
                  (sprite.top + sprite.h < sprite.height) * ACC_SPRITE_TRIMMED_BOTTOM;
    bool may_turn = options->values[PACK_ROTATE] && !nearest;
    ck_assert_int_eq(sprite.flags & ~(may_turn * ACC_SPRITE_ROTATED),
                     (sprite.w ? trimmed : 0) + nearest * ACC_SPRITE_NEAREST);
    ck_assert(!options->values[PACK_NO_TRIM] || !sprite.w || !trimmed);
}

static void check_packing(const PackImage *images, size_t count, PackOptions options) {
    Packed packed = pack(images, count, options);
    for (size_t i = 0; i < packed.atlas.page_count; i++) {
        uint32_t width = packed.pages[i].width, height = packed.pages[i].height;
        ck_assert_uint_le(width > height ? width : height, pack_setting(&options, PACK_MAX_SIZE));
        ck_assert(!options.values[PACK_POT] || !((width & (width - 1)) | (height & (height - 1))));
    }
    const acc_sprite *sprites = packed.atlas.sprites;
    for (size_t i = 0; i < count; i++) {
        ck_assert(looks_the_same(&images[i], sprites[i], packed.pages[sprites[i].texture],
                                 options.values[PACK_BLEED]));
        check_flags(sprites[i], images[i].nearest, &options);
        for (size_t j = 0; sprites[i].w && j < i; j++)
            if (sprites[j].w && !same_place(sprites[i], sprites[j]) &&
                !lie_apart(sprites[i], sprites[j], (int)pack_setting(&options, PACK_PADDING)))
                ck_abort_msg("sprites %zu and %zu lie too close", i, j);
    }
}

START_TEST(sprites_and_borders_hold_what_their_images_do_under_any_options) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        uint64_t state = seed;
        PackImage images[MOST_IMAGES];
        size_t count = 1 + random_below(&state, MOST_IMAGES);
        for (size_t i = 0; i < count; i++) {
            bool repeats = i > 0 && random_below(&state, 5) == 0;
            images[i] =
                repeats ? images[random_below(&state, i)] : from_memory(random_image(&state));
            images[i].nearest = random_below(&state, 6) == 0;
            images[i].margin.left = random_below(&state, 8) == 0 ? 3 : 0;
            images[i].margin.bottom = random_below(&state, 8) == 0 ? 2 : 0;
        }
        PackOptions options = {
            .values = {[PACK_MAX_SIZE] = 32 + random_below(&state, 150),
                       [PACK_PADDING] = 2 + random_below(&state, 2) * (seed % 9)}};
        for (PackSetting setting = PACK_POT; setting < PACK_SETTING_COUNT; setting++)
            options.values[setting] = random_below(&state, 3) == 0;
        check_packing(images, count, options);
    }
}
END_TEST

START_TEST(images_share_texels_only_if_their_borders_agree_too) {
    acc_image hidden_color = noise_image(1, 4, 4, 3);
    texel_at(hidden_color, 2, 2)[0] = 99;
    PackImage images[] = {from_memory(noise_image(1, 4, 4, 1)), from_memory(hidden_color),
                          from_memory(noise_image(1, 4, 4, 0))};
    const acc_sprite *sprites = pack(images, 3, (PackOptions){0}).atlas.sprites;
    ck_assert(same_place(sprites[0], sprites[1]));
    ck_assert(sprites[0].left == 1 && sprites[1].left == 3 && sprites[1].w == 4);
    ck_assert(!same_place(sprites[0], sprites[2]));
}
END_TEST

START_TEST(extrusion_leaves_no_halo_on_a_trimmed_side) {
    PackImage image = from_memory(noise_image(1, 3, 3, 0));
    image.margin.right = 5;
    Packed packed = pack(&image, 1, (PackOptions){0});
    acc_sprite sprite = packed.atlas.sprites[0];
    ck_assert_mem_eq(sprite_texel(packed.pages[0], sprite, -1, -1), image.pixels, 4);
    for (int y = -1; y <= 3; y++)
        ck_assert_mem_eq(sprite_texel(packed.pages[0], sprite, 3, y), "\0\0\0", 4);
}
END_TEST

START_TEST(bleeding_gives_a_transparent_texel_the_nearest_colour) {
    acc_image image = blank_image(10, 3);
    memcpy(texel_at(image, 0, 1), "\x10\x20\x30\xff", 4);
    memcpy(texel_at(image, 9, 1), "\x40\x50\x60\x01", 4);
    PackImage input = from_memory(image);
    Packed packed = pack(&input, 1, (PackOptions){.values = {[PACK_BLEED] = 1}});
    for (int y = -1; y <= 1; y += 2)
        for (int x = -1; x <= 10; x++)
            ck_assert_mem_eq(sprite_texel(packed.pages[0], packed.atlas.sprites[0], x, y),
                             x < 5 ? "\x10\x20\x30" : "\x40\x50\x60", 4);
}
END_TEST

START_TEST(bleeding_fills_the_padding_and_the_rest_of_the_page) {
    PackImage images[9];
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        acc_image image = blank_image(3 + 5 * i, 40 - 4 * i);
        for (size_t j = 0; j < (size_t)image.width * image.height; j++)
            memcpy(image.pixels + 4 * j, (uint8_t[]){1 + i, 0, 0, 0xff}, 4);
        images[i] = from_memory(image);
    }
    int padding = 2 + 5 * (_i % 3), reach = padding / 2;
    PackOptions options = {
        .values = {[PACK_BLEED] = 1, [PACK_PADDING] = padding, [PACK_POT] = _i / 3}};
    Packed packed = pack(images, COUNT_OF(images), options);
    acc_image page = packed.pages[0];
    for (int y = 0; y < (int)page.height; y++)
        for (int x = 0; x < (int)page.width; x++) {
            uint8_t red = texel_at(page, x, y)[0];
            bool right = red != 0;
            for (size_t i = 0; i < COUNT_OF(images); i++) {
                acc_sprite s = packed.atlas.sprites[i];
                if (x >= s.x - reach && x < s.x + s.w + reach && y >= s.y - reach &&
                    y < s.y + s.h + reach)
                    right &= red == 1 + i;
            }
            if (!right)
                ck_abort_msg("the texel at %d,%d has the colour %u", x, y, red);
        }
}
END_TEST

START_TEST(rotation_saves_room_but_spares_sprites_without_smoothing) {
    PackImage images[] = {from_memory(noise_image(1, 60, 4, 0)),
                          from_memory(noise_image(2, 4, 60, 0))};
    PackOptions rotate = {.values = {[PACK_ROTATE] = 1}};
    ck_assert_uint_eq(pack(images, 2, rotate).atlas.page_area, 2 * 62 * 6);
    images[0].nearest = images[1].nearest = true;
    ck_assert_uint_eq(pack(images, 2, rotate).atlas.page_area, 62 * 68);
}
END_TEST

START_TEST(blank_images_alone_need_no_page) {
    PackImage images[] = {from_memory(blank_image(5000, 3)), from_memory(blank_image(0, 7))};
    Atlas atlas = pack(images, 2, (PackOptions){0}).atlas;
    ck_assert_uint_eq(atlas.page_count, 0);
    ck_assert(atlas.sprites[0].width == 5000 && atlas.sprites[0].w == 0);
    ck_assert_uint_eq(atlas.sprites[1].height, 7);
    ck_assert_uint_eq(pack(NULL, 0, (PackOptions){0}).atlas.page_count, 0);
}
END_TEST

/* Cuts of one sheet of noise, so nearly all different. */
static PackImage *many_images(size_t count, uint32_t least_side, uint32_t most_side) {
    uint64_t state = 5;
    acc_image sheet = noise_image(1, 256 + most_side, 256 + most_side, 0);
    PackImage *images = keep(calloc(count, sizeof *images));
    for (size_t i = 0; i < count; i++) {
        images[i] = from_memory(sheet);
        images[i].pixels = texel_at(sheet, i % 256, i / 256);
        images[i].width = least_side + random_below(&state, most_side - least_side + 1);
        images[i].height = least_side + random_below(&state, most_side - least_side + 1);
    }
    return images;
}

START_TEST(the_most_sprites_there_can_be_fill_one_page_or_hundreds) {
    PackImage *images = many_images(65535, 1, 6);
    Atlas one = pack(images, 65535, (PackOptions){0}).atlas;
    ck_assert(one.page_count == 1 && one.used_area >= 0.97 * one.page_area);
    Atlas many = pack(images, 65535, (PackOptions){.values = {[PACK_MAX_SIZE] = 64}}).atlas;
    ck_assert(many.page_count > 400 && many.used_area >= 0.95 * many.page_area);
}
END_TEST

START_TEST(mixed_sizes_fill_97_percent_of_their_page) {
    Atlas atlas = pack(many_images(300, 8, 80), 300, (PackOptions){0}).atlas;
    ck_assert_double_ge((double)atlas.used_area / atlas.page_area, 0.97);
}
END_TEST

static void note_progress(void *context, uint64_t done, uint64_t total) {
    double *share = context, now = (double)done / total;
    *share = now >= *share ? now : 2;
}

START_TEST(progress_only_rises_and_ends_whole) {
    double share = 0;
    pack_job((PackJob){.images = many_images(300, 8, 80),
                       .image_count = 300,
                       .options = {.values = {[PACK_JOBS] = 4}},
                       .progress = note_progress,
                       .context = &share});
    ck_assert_double_eq(share, 1);
}
END_TEST

static void forget_pixels(void *images, uint32_t number) {
    ((PackImage *)images)[number].pixels = NULL;
}

static bool skip_page(void *context, PackPage *page) {
    (void)context, (void)page;
    return true;
}

/* Each tile is a little under 16 MiB, so the packer holds nine, and must read the last again. */
START_TEST(only_images_that_are_not_read_again_are_released) {
    enum { COUNT = 10, SIDE = 2000 };
    acc_image white = blank_image(SIDE, SIDE);
    memset(white.pixels, 0xff, (size_t)SIDE * SIDE * 4);
    PackImage images[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        images[i] = from_memory(white);
        images[i].height -= i;
    }
    PackJob job = {images, COUNT, .release = forget_pixels, .owner = images};
    Atlas atlas;
    Packer *packer = packer_read(&job, &atlas, &(Diagnostics){0});
    uint32_t released = 0;
    for (uint32_t i = 0; i < COUNT; i++)
        released += !images[i].pixels;
    ck_assert_uint_eq(released, COUNT - 1);
    ck_assert(packer_make_pages(packer, (PageTaker){.take = skip_page}));
    packer_free(packer);
    atlas_free(&atlas);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, sprites_and_borders_hold_what_their_images_do_under_any_options);
    tcase_add_test(tests, images_share_texels_only_if_their_borders_agree_too);
    tcase_add_test(tests, extrusion_leaves_no_halo_on_a_trimmed_side);
    tcase_add_test(tests, bleeding_gives_a_transparent_texel_the_nearest_colour);
    tcase_add_loop_test(tests, bleeding_fills_the_padding_and_the_rest_of_the_page, 0, 6);
    tcase_add_test(tests, rotation_saves_room_but_spares_sprites_without_smoothing);
    tcase_add_test(tests, blank_images_alone_need_no_page);
    tcase_add_test(tests, the_most_sprites_there_can_be_fill_one_page_or_hundreds);
    tcase_add_test(tests, mixed_sizes_fill_97_percent_of_their_page);
    tcase_add_test(tests, only_images_that_are_not_read_again_are_released);
    tcase_add_test(tests, progress_only_rises_and_ends_whole);
}
