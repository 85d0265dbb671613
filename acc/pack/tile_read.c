/* Loads an image and its maps, and makes its tile. */
#include "acc/pack/tile_read.h"

#include "acc/pack/layout.h"
#include "acc/pack/page_file.h"
#include "acc/pack/resample.h"
#include "runtime/io/png.h"

#include <stdlib.h>
#include <xxhash.h>

static char *describe_misfit(const acc_sprite *sprite, const PackOptions *options) {
    uint32_t needed = (sprite->w > sprite->h ? sprite->w : sprite->h) + TILE_BORDERS;
    if (pack_setting(options, PACK_POT))
        needed = layout_power_of_two(needed);
    Buffer text = {0};
    buffer_format(&text, "%ux%u pixels and a border of 1 do not fit a page of %u; ", sprite->w,
                  sprite->h, layout_longest_side(options));
    if (needed <= page_file_kind(options)->longest_side)
        buffer_format(&text, "raise --max-size to %u", needed);
    else
        buffer_format(&text, "--max-size cannot go past %u", page_file_kind(options)->longest_side);
    if (pack_setting(options, PACK_POT) &&
        layout_longest_side(options) < pack_setting(options, PACK_MAX_SIZE))
        buffer_format(&text, " (--pot rounds %u down)", pack_setting(options, PACK_MAX_SIZE));
    return text.items;
}

/* An image with its pixels in memory, at the job's scale. */
typedef struct Loaded {
    PackImage image;
    uint8_t *owned;                       /* its pixels, if they are to be freed */
    uint32_t source_width, source_height; /* before it was scaled */
    const char *warning;
} Loaded;

/* Gives NULL, or from malloc what is wrong with the image. */
static char *load_image(const PackJob *job, Loaded *loaded) {
    PackImage *image = &loaded->image;
    if (!image->in_memory) {
        acc_image file = {0};
        char *problem = job->load(image, &file, &loaded->warning);
        if (problem)
            return problem;
        image->pixels = loaded->owned = file.pixels;
        image->stride = (size_t)file.width * 4;
        image->width = file.width;
        image->height = file.height;
    }
    loaded->source_width = image->margin.left + image->width + image->margin.right;
    loaded->source_height = image->margin.top + image->height + image->margin.bottom;
    if (job->scale == 0 || job->scale == 1)
        return NULL;
    uint32_t width = scaled_length(loaded->source_width, job->scale, image->phase.x);
    uint32_t height = scaled_length(loaded->source_height, job->scale, image->phase.y);
    if (MAX(width, height) > ACC_PNG_MAX_SIDE)
        return text_format("at a scale of %g this is %ux%u pixels, and the limit is %d a side",
                           job->scale, width, height, ACC_PNG_MAX_SIDE);
    uint8_t *scaled = resample(image, job->scale);
    free(loaded->owned);
    loaded->owned = scaled;
    return NULL;
}

/* Gives NULL, or from malloc what is wrong with that map of the image. */
static char *add_map(const PackJob *job, const PackImage *image, uint32_t number,
                     Reading *reading) {
    const TileFacts *facts = &reading->facts;
    Loaded map = {.image = image->maps ? image->maps[number] : (PackImage){0}};
    map.image.phase = image->phase;
    const char *path = map.image.path;
    char *problem = path ? load_image(job, &map) : NULL, *message = NULL;
    if (problem)
        message = text_format("its map %s: %s", path, problem);
    else if (path &&
             (map.source_width != facts->source_width || map.source_height != facts->source_height))
        message = text_format("this is %ux%u pixels, but its map %s is %ux%u", facts->source_width,
                              facts->source_height, path, map.source_width, map.source_height);
    else if (reading->tile.pixels)
        tile_add_map(&reading->tile, &facts->sprite, path ? &map.image : NULL,
                     map_default_pixel(pack_map_suffixes(&job->options).items[number]));
    free(problem);
    free(map.owned);
    return message;
}

static void make_tile(const PackJob *job, const PackImage *image, Reading *reading) {
    acc_sprite sprite = reading->facts.sprite = tile_trim(image, job);
    reading->too_large =
        MAX(sprite.w, sprite.h) > layout_longest_side(&job->options) - TILE_BORDERS;
    if (reading->too_large) {
        reading->problem = describe_misfit(&sprite, &job->options);
        return;
    }
    Tile *tile = &reading->tile;
    if (sprite.w)
        *tile = tile_cut(image, &sprite);
    uint32_t map_count = pack_map_suffixes(&job->options).count;
    for (uint32_t i = 0; i < map_count && !reading->problem; i++)
        reading->problem = add_map(job, image, i, reading);
    if (reading->problem) {
        free(tile->pixels);
        *tile = (Tile){0};
    } else if (tile->pixels) {
        XXH128_hash_t hash = XXH3_128bits_withSeed(tile->pixels, tile_size(tile), tile->width);
        reading->facts.hash = (TileHash){hash.low64, hash.high64};
    }
}

Reading tile_read(const PackJob *job, const PackImage *image) {
    Loaded loaded = {.image = *image};
    Reading reading = {.problem = load_image(job, &loaded)};
    reading.warning = loaded.warning;
    reading.facts.source_width = loaded.source_width;
    reading.facts.source_height = loaded.source_height;
    if (!reading.problem)
        make_tile(job, &loaded.image, &reading);
    free(loaded.owned);
    return reading;
}

uint64_t tile_settings_key(const PackJob *job) {
    uint64_t key = key_with_number(key_with_text(EMPTY_KEY, "tile"), job->places_blanks);
    key = key_with(key, &job->scale, sizeof job->scale);
    return key_with_number(key, pack_options_digest(&job->options));
}

uint64_t tile_facts_key(const PackJob *job, uint64_t settings, const PackImage *image) {
    const float traits[] = {image->phase.x, image->phase.y, image->nearest, image->keeps_margins};
    uint64_t key = key_with(key_with_number(image->version, settings), traits, sizeof traits);
    for (uint32_t i = 0; image->maps && i < pack_map_suffixes(&job->options).count; i++) {
        const PackImage *map = &image->maps[i];
        key = map->path && !map->version ? 0 : key_with_number(key, map->version);
    }
    return key;
}
