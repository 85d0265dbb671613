/* Reads a job's images on all cores, and keeps one tile for each different picture. Tiles are
 * compared with their borders, so two images share one only if every draw of them agrees. */
#include "acc/pack/gather.h"

#include "acc/pack/layout.h"
#include "acc/pack/meter.h"
#include "runtime/io/file.h"
#include "runtime/io/parallel.h"
#include "runtime/io/png.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* A place in a hash table of tiles; free while it has no pixels. */
typedef struct Slot {
    Tile tile;
    uint64_t hash;
    bool numbered;
    int32_t number;
} Slot;

/* What became of one image. Messages wait until all are read, so that they come in order. */
typedef struct Outcome {
    Slot *slot;
    char *problem;
    int cause; /* the errno of a file that could not be read */
} Outcome;

typedef struct Gatherer {
    const PackJob *job;
    acc_sprite *sprites;
    Outcome *outcomes;
    Meter meter;
    pthread_mutex_t lock; /* guards the slots */
    Slot *slots;
    size_t slot_count;
} Gatherer;

static size_t tile_size(const Tile *tile) {
    return (size_t)tile->width * tile->height * 4;
}

static bool holds(const Slot *slot, const Tile *tile, uint64_t hash) {
    return slot->hash == hash && slot->tile.width == tile->width &&
           slot->tile.height == tile->height &&
           memcmp(slot->tile.pixels, tile->pixels, tile_size(tile)) == 0;
}

/* Takes over the tile. A repeat is dropped at once, so that memory holds only what pages will. */
static Slot *share(Gatherer *gatherer, Tile tile) {
    uint64_t hash = XXH3_64bits_withSeed(tile.pixels, tile_size(&tile), tile.width);
    size_t index = hash % gatherer->slot_count;
    pthread_mutex_lock(&gatherer->lock);
    while (gatherer->slots[index].tile.pixels && !holds(&gatherer->slots[index], &tile, hash))
        index = (index + 1) % gatherer->slot_count;
    Slot *slot = &gatherer->slots[index];
    if (slot->tile.pixels)
        free(tile.pixels);
    else
        *slot = (Slot){.tile = tile, .hash = hash};
    pthread_mutex_unlock(&gatherer->lock);
    return slot;
}

static char *describe_misfit(const acc_sprite *sprite, const PackOptions *options) {
    uint32_t needed = (sprite->w > sprite->h ? sprite->w : sprite->h) + TILE_BORDERS;
    if (pack_setting(options, PACK_POT))
        needed = layout_power_of_two(needed);
    Buffer text = {0};
    buffer_format(&text, "%ux%u pixels and a border of 1 do not fit a page of %u; ", sprite->w,
                  sprite->h, layout_longest_side(options));
    if (needed <= ACC_PNG_MAX_SIDE)
        buffer_format(&text, "raise --max-size to %u", needed);
    else
        buffer_format(&text, "--max-size cannot go past %u", ACC_PNG_MAX_SIDE);
    return text.items;
}

static void take_pixels(Gatherer *gatherer, size_t index, const PackImage *image) {
    const PackOptions *options = &gatherer->job->options;
    acc_sprite sprite = gatherer->sprites[index] = tile_trim(image, gatherer->job);
    uint32_t longest = layout_longest_side(options) - TILE_BORDERS;
    if (sprite.w > longest || sprite.h > longest)
        gatherer->outcomes[index].problem = describe_misfit(&sprite, options);
    else if (sprite.w)
        gatherer->outcomes[index].slot = share(gatherer, tile_cut(image, &sprite));
}

static void take_file(Gatherer *gatherer, size_t index, PackImage image) {
    size_t size;
    void *bytes = acc_file_read(image.path, ACC_PNG_MAX_FILE, &size);
    if (!bytes) {
        gatherer->outcomes[index].cause = errno;
        return;
    }
    acc_image decoded;
    acc_png_problem problem;
    if (acc_png_decode(bytes, size, &decoded, &problem)) {
        image.pixels = decoded.pixels;
        image.stride = (size_t)decoded.width * 4;
        image.width = decoded.width;
        image.height = decoded.height;
        take_pixels(gatherer, index, &image);
    } else {
        gatherer->outcomes[index].problem = text_format("%s", problem.text);
    }
    free(decoded.pixels);
    free(bytes);
}

static void take_image(void *context, size_t index, uint32_t worker) {
    (void)worker;
    Gatherer *gatherer = context;
    const PackJob *job = gatherer->job;
    if (job->images[index].in_memory)
        take_pixels(gatherer, index, &job->images[index]);
    else
        take_file(gatherer, index, job->images[index]);
    meter_advance(&gatherer->meter, 1);
}

static bool report_outcome(const PackImage *image, const Outcome *outcome,
                           Diagnostics *diagnostics) {
    const char *problem = outcome->cause ? strerror(outcome->cause) : outcome->problem;
    if (!problem)
        return true;
    if (image->place == NO_PLACE)
        return report_file(diagnostics, image->path, "%s", problem);
    return report(diagnostics, image->place, "%s: %s", image->path, problem);
}

static int32_t number_tile(Slot *slot, Gathering *gathering) {
    if (!slot->numbered) {
        slot->numbered = true;
        slot->number = (int32_t)gathering->tiles.count;
        ARRAY_PUSH(&gathering->tiles, slot->tile);
    }
    return slot->number;
}

bool gather_tiles(const PackJob *job, acc_sprite *sprites, Gathering *gathering,
                  Diagnostics *diagnostics) {
    size_t count = job->image_count;
    Gatherer gatherer = {.job = job,
                         .sprites = sprites,
                         .outcomes = memory_zeroed(count, sizeof(Outcome)),
                         .meter = meter_start(job, STEP_READING, count),
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .slots = memory_zeroed(2 * count, sizeof(Slot)),
                         .slot_count = 2 * count};
    acc_parallel(pack_setting(&job->options, PACK_JOBS), count, take_image, &gatherer);
    pthread_mutex_destroy(&gatherer.lock);

    bool gathered = true;
    *gathering = (Gathering){.tile_of = memory_resize(NULL, count, sizeof(int32_t))};
    for (size_t i = 0; i < count; i++) {
        Outcome *outcome = &gatherer.outcomes[i];
        gathered &= report_outcome(&job->images[i], outcome, diagnostics);
        gathering->tile_of[i] = outcome->slot ? number_tile(outcome->slot, gathering) : NO_TILE;
        free(outcome->problem);
    }
    free(gatherer.outcomes);
    free(gatherer.slots);
    return gathered;
}

void gathering_free(Gathering *gathering) {
    for (size_t i = 0; i < gathering->tiles.count; i++)
        free(gathering->tiles.items[i].pixels);
    free(gathering->tiles.items);
    free(gathering->tile_of);
}
