/* A set of sprites for the software renderer: its textures and sprites, as the kernels want them.
 */
#include "runtime/render/error.h"
#include "runtime/render/placement.h"
#include "runtime/render/soft/soft.h"

#include <stdlib.h>

/* ---- Textures ---- */

static bool allocate_texels(acc_texels *texels, int32_t width, int32_t height) {
    /* A row takes an odd number of cache lines. With an even number, the rows of a sprite would
     * all map to the same few sets of the cache. */
    int32_t stride = (width / ACC_MAX_LANES + 1) * ACC_MAX_LANES | ACC_MAX_LANES;
    size_t count = (size_t)stride * (height + 1) + 2 * ACC_MAX_LANES;
    *texels = (acc_texels){calloc(count, sizeof(uint32_t)), width, height, stride};
    return texels->pixels;
}

static bool premultiply_image(acc_texels *texels, const acc_image *image) {
    if (!allocate_texels(texels, (int32_t)image->width, (int32_t)image->height))
        return false;
    for (size_t y = 0; y < image->height; y++)
        acc_premultiply_pixels(texels->pixels + y * texels->stride,
                               image->pixels + y * image->width * 4, image->width);
    return true;
}

static bool turn_back(acc_texels *turned, const acc_texels *upright) {
    enum { STRIP = 32 }; /* rows that stay in the cache while they are read as columns */
    if (!allocate_texels(turned, upright->height, upright->width))
        return false;
    for (int32_t top = 0; top < upright->height; top += STRIP)
        for (int32_t x = 0; x < upright->width; x++) {
            uint32_t *row = turned->pixels + (upright->width - 1 - x) * turned->stride;
            for (int32_t y = top; y < top + STRIP && y < upright->height; y++)
                row[y] = upright->pixels[y * upright->stride + x];
        }
    return true;
}

static bool copy_textures(acc_soft *soft, const acc_art_source *source) {
    for (uint32_t i = 0; i < soft->texture_count; i++)
        if (!premultiply_image(&soft->textures[i].upright, acc_art_image(source, i)))
            return false;
    for (uint32_t i = 0; i < acc_sprite_count(&soft->sprites); i++) {
        acc_sprite sprite = acc_sprite_at(&soft->sprites, i);
        if (!(sprite.flags & ACC_SPRITE_ROTATED) || !sprite.w || !sprite.h)
            continue;
        acc_soft_texture *texture = &soft->textures[sprite.texture];
        if (!texture->turned.pixels && !turn_back(&texture->turned, &texture->upright))
            return false;
    }
    return true;
}

/* ---- Sprites ---- */

static acc_soft_sprite prepare(const acc_soft *soft, const acc_sprite *sprite) {
    if (!sprite->w || !sprite->h)
        return (acc_soft_sprite){0};
    const acc_soft_texture *texture = &soft->textures[sprite->texture];
    acc_soft_sprite made = {texture->upright, sprite->x,
                            sprite->y,        sprite->w,
                            sprite->h,        .nearest = sprite->flags & ACC_SPRITE_NEAREST};
    if (sprite->flags & ACC_SPRITE_ROTATED) {
        made.texture = texture->turned;
        made.x = sprite->y;
        made.y = texture->upright.width - sprite->x - sprite->h;
    }
    acc_pivot pivot = acc_pivot_of(sprite);
    double left = sprite->left + pivot.shift.x - pivot.in_image.x;
    double top = sprite->top + pivot.shift.y - pivot.in_image.y;
    made.lies_far = !(fabs(left) + fabs(top) < ACC_FURTHEST_PIXEL);
    if (!made.lies_far) {
        made.left = (int32_t)left;
        made.top = (int32_t)top;
    }
    return made;
}

enum { SPANS_AROUND = 3 };

static void find_spans(acc_soft_sprite *sprite, acc_span *spans) {
    const acc_span none = {UINT16_MAX, 0};
    spans[0] = spans[sprite->h + 1] = spans[sprite->h + 2] = none;
    spans++;
    int64_t covered = 0;
    for (int32_t y = 0; y < sprite->h; y++) {
        const uint32_t *row = sprite->texture.pixels + (sprite->y + y) * sprite->texture.stride;
        int32_t first = sprite->x, end = sprite->x + sprite->w;
        while (first < end && row[first] == 0)
            first++;
        while (first < end && row[end - 1] == 0)
            end--;
        spans[y] = first < end ? (acc_span){(uint16_t)first, (uint16_t)end} : none;
        covered += end - first;
    }
    /* Rows of one length are drawn faster, so spans must leave out a good part to be worth it. */
    if (4 * covered < (int64_t)3 * sprite->w * sprite->h)
        sprite->spans = spans;
}

/* A narrow sprite has too little to skip. Rectangles may overlap on a sheet without limit, so spans
 * are found only until the textures have been covered twice. */
static bool gets_spans(const acc_soft_sprite *sprite, int64_t *texels_left) {
    return sprite->w > ACC_MAX_LANES && (*texels_left -= (int64_t)sprite->w * sprite->h) >= 0;
}

static bool prepare_sprites(acc_soft *soft) {
    soft->sprite_count = acc_sprite_count(&soft->sprites);
    if (!(soft->prepared = calloc(soft->sprite_count + 1, sizeof *soft->prepared)))
        return false;
    int64_t budget = 0;
    for (uint32_t i = 0; i < soft->texture_count; i++)
        budget += (int64_t)2 * soft->textures[i].upright.width * soft->textures[i].upright.height;
    size_t count = 0;
    int64_t texels_left = budget;
    for (uint32_t i = 0; i < soft->sprite_count; i++) {
        acc_sprite sprite = acc_sprite_at(&soft->sprites, i);
        soft->prepared[i] = prepare(soft, &sprite);
        count += gets_spans(&soft->prepared[i], &texels_left) ? sprite.h + SPANS_AROUND : 0;
    }
    acc_span *spans = soft->spans = malloc((count + 1) * sizeof *spans);
    for (uint32_t i = 0; spans && i < soft->sprite_count; i++)
        if (gets_spans(&soft->prepared[i], &budget)) {
            find_spans(&soft->prepared[i], spans);
            spans += soft->prepared[i].h + SPANS_AROUND;
        }
    return soft->spans;
}

/* ---- Sets ---- */

acc_soft *acc_soft_load(const acc_art_source *source, acc_error *error) {
    if (!acc_art_check(source, error))
        return NULL;
    uint32_t count = acc_texture_count(source->sprites);
    acc_soft *soft = calloc(1, sizeof *soft + count * sizeof soft->textures[0]);
    if (soft) {
        soft->sprites = *source->sprites;
        soft->texture_count = count;
        if (copy_textures(soft, source) && prepare_sprites(soft))
            return soft;
    }
    acc_soft_free(soft);
    acc_render_fail(error, "out of memory");
    return NULL;
}

acc_soft *acc_soft_create(const acc_assets *assets) {
    acc_art_source source = acc_art_of_assets(assets);
    return acc_soft_load(&source, NULL);
}

acc_soft *acc_soft_create_from_images(const acc_sprites *sprites, const acc_image *images) {
    return acc_soft_load(&(acc_art_source){.sprites = sprites, .images = images}, NULL);
}

void acc_soft_free(acc_soft *soft) {
    if (!soft)
        return;
    free(soft->prepared);
    free(soft->spans);
    for (uint32_t i = 0; i < soft->texture_count; i++) {
        free(soft->textures[i].upright.pixels);
        free(soft->textures[i].turned.pixels);
    }
    free(soft);
}
