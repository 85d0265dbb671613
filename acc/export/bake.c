/* Renders each frame, keeps its visible part, and hands them all to the packer. */
#include "acc/export/bake.h"

#include "acc/pack/atlas.h"
#include "acc/pack/tile.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SPRITE_TICKS = 65535 };
#define MAX_KEPT_PIXELS (UINT64_C(1) << 30)

typedef struct Baker {
    const Bake *bake;
    ARRAY(PackImage) images; /* each owns its pixels */
    ARRAY(uint32_t) ticks;   /* one for each image */
    uint64_t kept_pixels;
} Baker;

/* A copy of the frame that holds only its visible part, so that a long effect fits in memory. */
static PackImage trimmed_copy(const Baker *baker, const uint8_t *pixels) {
    const Animation *animation = baker->bake->animation;
    PackImage image = {.path = baker->bake->name,
                       .in_memory = true,
                       .pixels = pixels,
                       .stride = (size_t)animation->width * 4,
                       .width = animation->width,
                       .height = animation->height};
    acc_sprite kept = tile_trim(&image, &(PackJob){0});
    size_t stride = (size_t)kept.w * 4;
    uint8_t *copy = memory_resize(NULL, kept.h * stride + 1, 1);
    for (size_t y = 0; y < kept.h; y++)
        memcpy(copy + y * stride, pixels + (kept.top + y) * image.stride + (size_t)kept.left * 4,
               stride);
    image.pixels = copy;
    image.stride = stride;
    image.width = kept.w;
    image.height = kept.h;
    image.margin.left = kept.left;
    image.margin.top = kept.top;
    image.margin.right = kept.width - kept.left - kept.w;
    image.margin.bottom = kept.height - kept.top - kept.h;
    return image;
}

static bool same_picture(const PackImage *a, const PackImage *b) {
    return memcmp(&a->margin, &b->margin, sizeof a->margin) == 0 &&
           memcmp(a->pixels, b->pixels, a->height * a->stride) == 0;
}

/* A frame that repeats the one before makes that one last longer. */
static bool add_frame(Baker *baker, const uint8_t *pixels, Diagnostics *diagnostics) {
    PackImage image = trimmed_copy(baker, pixels);
    size_t count = baker->images.count;
    if (count && baker->ticks.items[count - 1] < MAX_SPRITE_TICKS &&
        same_picture(&image, &baker->images.items[count - 1])) {
        baker->ticks.items[count - 1]++;
        free((void *)image.pixels);
        return true;
    }
    ARRAY_PUSH(&baker->images, image);
    ARRAY_PUSH(&baker->ticks, 1);
    baker->kept_pixels += (uint64_t)image.width * image.height;
    return (count < ACC_MAX_SPRITES && baker->kept_pixels <= MAX_KEPT_PIXELS) ||
           report(diagnostics, NO_PLACE,
                  "a baked effect may have 65,535 different frames, with 1,073,741,824 pixels in "
                  "all; give fewer --frames, or a smaller --scale");
}

static bool render_frames(Baker *baker, Diagnostics *diagnostics) {
    const Animation *animation = baker->bake->animation;
    size_t stride = (size_t)animation->width * 4;
    uint8_t *pixels = memory_resize(NULL, animation->height, stride);
    bool fine = true;
    for (uint32_t frame = 0; fine && frame < animation->frames; frame++)
        fine = animation_render(animation, frame, pixels, stride, diagnostics) &&
               add_frame(baker, pixels, diagnostics);
    free(pixels);
    return fine;
}

static bool describe(void *context, const acc_sprite *pictures, SpriteTable *table) {
    const Baker *baker = context;
    for (size_t i = 0; i < baker->images.count; i++) {
        acc_sprite sprite = pictures[i];
        sprite.pivot_x = baker->bake->animation->view.origin.x;
        sprite.pivot_y = baker->bake->animation->view.origin.y;
        table_add_sprite(table, sprite, baker->ticks.items[i]);
    }
    table_add_sequence(table, baker->bake->name, 0, (uint32_t)baker->images.count);
    return true;
}

static void release_frame(void *owner, uint32_t number) {
    PackImage *image = &((Baker *)owner)->images.items[number];
    free((void *)image->pixels);
    image->pixels = NULL;
}

static bool write_atlas(Baker *baker, const Inputs *inputs, Diagnostics *diagnostics) {
    const Bake *bake = baker->bake;
    int32_t *picture_of = memory_zeroed(baker->images.count, sizeof *picture_of);
    for (size_t i = 0; i < baker->images.count; i++)
        picture_of[i] = (int32_t)i;
    AtlasJob job = {.pack = {baker->images.items, baker->images.count, .options = bake->options,
                             .release = release_frame, .owner = baker},
                    .describe = describe,
                    .context = baker,
                    .picture_of = picture_of,
                    .source_scale = pack_largest_scale(&bake->options)};
    if (!job.pack.options.texts[PACK_NAME])
        job.pack.options.texts[PACK_NAME] = bake->name;
    Output output = {OUTPUT_ATLAS, .folder = bake->folder,
                     .name = pack_atlas_name(&job.pack.options)};
    bool written = atlas_make(&job, &output, &(Summary){0}, diagnostics) &&
                   output_commit(&output, inputs, diagnostics);
    output_free(&output);
    free(picture_of);
    return written;
}

bool bake_animation(const Bake *bake, const Inputs *inputs, Diagnostics *diagnostics) {
    Baker baker = {.bake = bake};
    bool written = render_frames(&baker, diagnostics) && write_atlas(&baker, inputs, diagnostics);
    for (size_t i = 0; i < baker.images.count; i++)
        free((void *)baker.images.items[i].pixels);
    free(baker.images.items);
    free(baker.ticks.items);
    return written;
}
