/* Reads a job's images on all cores, and keeps one tile for each different picture. Tiles are
 * compared with their borders and maps, so two images share one only if every draw of them agrees.
 */
#include "acc/pack/tile_set.h"

#include "acc/pack/layout.h"
#include "acc/pack/phase_progress.h"
#include "runtime/io/parallel.h"

#include <pthread.h>
#include <stdlib.h>

/* The bytes of pixels that wait for their pages. Any more are dropped, and read a second time. */
enum { MOST_HELD = 128 << 20 };

/* Images in memory are prepared so many bytes at a time, for each thread. */
enum { BATCH_BYTES = 32 << 20 };

/* A slot in the hash table of tiles. It is free while its tile has no width. */
typedef struct Slot {
    Tile tile;
    TileHash hash;
    bool is_apart;
    bool numbered;
    int32_t number;
} Slot;

/* What became of one image. Messages wait until all are read, so that they come in order. */
typedef struct Outcome {
    Slot *slot;
    char *problem;
    bool too_large;
    const char *warning;
} Outcome;

typedef ARRAY(uint32_t) Numbers;

typedef struct Reader {
    const PackJob *job;
    uint64_t settings_key;
    Atlas *atlas;
    Outcome *outcomes;
    Numbers unknown;       /* the images that the memo does not know */
    const uint32_t *batch; /* those of them that are being read */
    bool releases;
    PhaseProgress progress;
    pthread_mutex_t lock; /* guards the rest */
    Slot *slots;
    size_t slot_count, held;
} Reader;

static bool same_hash(TileHash a, TileHash b) {
    return a.low == b.low && a.high == b.high;
}

static bool holds(const Slot *slot, const TileFacts *facts, bool is_apart) {
    return same_hash(slot->hash, facts->hash) && slot->is_apart == is_apart;
}

/* Takes over the pixels, which may be NULL. A repeat is dropped at once. */
static Slot *deduplicate(Reader *reader, const TileFacts *facts, uint8_t *pixels, bool is_apart) {
    size_t index = facts->hash.low % reader->slot_count;
    Tile tile = {facts->sprite.w + TILE_BORDERS, facts->sprite.h + TILE_BORDERS, NULL,
                 pack_map_suffixes(&reader->job->options).count};
    pthread_mutex_lock(&reader->lock);
    while (reader->slots[index].tile.width && !holds(&reader->slots[index], facts, is_apart))
        index = (index + 1) % reader->slot_count;
    Slot *slot = &reader->slots[index];
    if (!slot->tile.width)
        *slot = (Slot){.tile = tile, .hash = facts->hash, .is_apart = is_apart};
    if (pixels && !slot->tile.pixels && reader->held < MOST_HELD) {
        reader->held += tile_size(&tile);
        slot->tile.pixels = pixels;
        pixels = NULL;
    }
    pthread_mutex_unlock(&reader->lock);
    free(pixels);
    return slot;
}

static void take_reading(Reader *reader, size_t index, uint64_t key, const Reading *reading) {
    const PackJob *job = reader->job;
    const TileFacts *facts = &reading->facts;
    Outcome *outcome = &reader->outcomes[index];
    *outcome = (Outcome){NULL, reading->problem, reading->too_large, reading->warning};
    reader->atlas->sprites[index] = facts->sprite;
    reader->atlas->sources[index] =
        (acc_sprite){.width = facts->source_width, .height = facts->source_height};
    if (!reading->problem && facts->sprite.w)
        outcome->slot = deduplicate(reader, facts, reading->tile.pixels,
                                    job->parts_filters && job->images[index].nearest);
    if (!reading->problem && !reading->warning)
        memo_note(job->memo, key, facts, sizeof *facts);
    phase_advance(&reader->progress, 1);
}

static uint64_t key_of(const Reader *reader, size_t index) {
    return tile_facts_key(reader->job, reader->settings_key, &reader->job->images[index]);
}

static void recall_images(Reader *reader) {
    uint32_t longest = layout_longest_side(&reader->job->options) - TILE_BORDERS;
    for (uint32_t i = 0; i < reader->job->image_count; i++) {
        uint64_t key = key_of(reader, i);
        Reading reading = {0};
        if (memo_recall(reader->job->memo, key, &reading.facts, sizeof reading.facts) &&
            MAX(reading.facts.sprite.w, reading.facts.sprite.h) <= longest)
            take_reading(reader, i, key, &reading);
        else
            ARRAY_PUSH(&reader->unknown, i);
    }
}

/* An image whose tile was dropped is still needed, to be read a second time. */
static void release_if_held(Reader *reader, uint32_t index) {
    const PackJob *job = reader->job;
    const Slot *slot = reader->outcomes[index].slot;
    if (!reader->releases || !job->images[index].in_memory)
        return;
    pthread_mutex_lock(&reader->lock);
    if (!slot || slot->tile.pixels)
        job->release(job->owner, index);
    pthread_mutex_unlock(&reader->lock);
}

static void read_image(void *context, size_t number, uint32_t worker) {
    (void)worker;
    Reader *reader = context;
    uint32_t index = reader->batch[number];
    Reading reading = tile_read(reader->job, &reader->job->images[index]);
    take_reading(reader, index, key_of(reader, index), &reading);
    release_if_held(reader, index);
}

static bool prepare(const PackJob *job, const uint32_t *images, size_t count) {
    return !job->prepare || count == 0 || job->prepare(job->owner, images, count);
}

/* Where nothing is released, batches would save no memory. */
static size_t batch_length(const Reader *reader, size_t first, uint32_t threads) {
    uint64_t bytes = 0, room = reader->releases ? (uint64_t)BATCH_BYTES * threads : UINT64_MAX;
    size_t end = first;
    for (; end < reader->unknown.count && bytes < room; end++) {
        const PackImage *image = &reader->job->images[reader->unknown.items[end]];
        bytes += image->in_memory ? (uint64_t)image->width * image->height * 4 : 0;
    }
    return end - first;
}

/* False if some images could not be prepared. It goes on, so that one run reports them all. */
static bool read_unknown(Reader *reader) {
    uint32_t threads = acc_thread_count(pack_setting(&reader->job->options, PACK_JOBS));
    bool fine = true;
    for (size_t first = 0, count = 0; first < reader->unknown.count; first += count) {
        count = batch_length(reader, first, threads);
        reader->batch = reader->unknown.items + first;
        if (prepare(reader->job, reader->batch, count))
            acc_parallel(threads, count, read_image, reader);
        else
            fine = false;
    }
    return fine;
}

static bool report_image(const PackImage *image, const char *problem, const char *advice,
                         Diagnostics *diagnostics) {
    if (image->place == NO_PLACE)
        return report_file(diagnostics, image->path, "%s%s", problem, advice);
    return report(diagnostics, image->place, "%s: %s%s", image->path, problem, advice);
}

static bool report_outcome(const PackJob *job, const PackImage *image, const Outcome *outcome,
                           Diagnostics *diagnostics) {
    if (outcome->warning && job->warns)
        report_file_warning(diagnostics, image->path, "%s", outcome->warning);
    const char *advice = outcome->too_large && job->size_advice ? job->size_advice : "";
    return !outcome->problem || report_image(image, outcome->problem, advice, diagnostics);
}

static void number_tiles(const Reader *reader, bool is_apart, TileSet *set) {
    for (uint32_t i = 0; i < reader->job->image_count; i++) {
        Slot *slot = reader->outcomes[i].slot;
        if (slot && slot->is_apart != is_apart)
            continue;
        if (slot && !slot->numbered) {
            slot->numbered = true;
            slot->number = (int32_t)set->tiles.count;
            ARRAY_PUSH(&set->tiles, slot->tile);
            ARRAY_PUSH(&set->origins, (TileOrigin){slot->hash, i});
        }
        set->tile_of[i] = slot ? slot->number : NO_TILE;
    }
}

bool tile_set_read(const PackJob *job, Atlas *atlas, TileSet *set, Diagnostics *diagnostics) {
    size_t count = job->image_count;
    Reader reader = {.job = job,
                     .settings_key = tile_settings_key(job),
                     .atlas = atlas,
                     .outcomes = memory_zeroed(count, sizeof(Outcome)),
                     .releases = job->release && !pack_has_variants(&job->options),
                     .progress = phase_start(job, PHASE_READING, count),
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .slots = memory_zeroed(2 * count, sizeof(Slot)),
                     .slot_count = 2 * count};
    recall_images(&reader);
    bool all_read = read_unknown(&reader);
    pthread_mutex_destroy(&reader.lock);

    for (size_t i = 0; i < count; i++) {
        all_read &= report_outcome(job, &job->images[i], &reader.outcomes[i], diagnostics);
        free(reader.outcomes[i].problem);
    }
    *set = (TileSet){job, .tile_of = memory_resize(NULL, count, sizeof(int32_t))};
    number_tiles(&reader, false, set);
    set->first_apart = (uint32_t)set->tiles.count;
    number_tiles(&reader, true, set);
    free(reader.unknown.items);
    free(reader.outcomes);
    free(reader.slots);
    return all_read;
}

/* ---- Reading tiles again ---- */

typedef struct Loader {
    TileSet *set;
    Numbers tiles, images;
    char **problems;
} Loader;

static void load_tile(void *context, size_t index, uint32_t worker) {
    (void)worker;
    const Loader *loader = context;
    const TileSet *set = loader->set;
    uint32_t number = loader->tiles.items[index];
    Tile *tile = &set->tiles.items[number];
    Reading reading = tile_read(set->job, &set->job->images[loader->images.items[index]]);
    if (same_hash(reading.facts.hash, set->origins.items[number].hash) &&
        reading.tile.width == tile->width && reading.tile.height == tile->height) {
        *tile = reading.tile;
        return;
    }
    free(reading.tile.pixels);
    loader->problems[index] = reading.problem ? reading.problem
                                              : text_format("this file changed while it was being "
                                                            "packed; run acc again");
}

bool tile_set_load(TileSet *set, const uint32_t *tiles, size_t count, Diagnostics *diagnostics) {
    const PackJob *job = set->job;
    Loader loader = {set, .problems = memory_zeroed(count + 1, sizeof(char *))};
    for (size_t i = 0; i < count; i++)
        if (!set->tiles.items[tiles[i]].pixels) {
            ARRAY_PUSH(&loader.tiles, tiles[i]);
            ARRAY_PUSH(&loader.images, set->origins.items[tiles[i]].image);
        }
    bool fine = prepare(job, loader.images.items, loader.images.count);
    if (fine)
        acc_parallel(pack_setting(&job->options, PACK_JOBS), loader.tiles.count, load_tile,
                     &loader);
    for (size_t i = 0; i < loader.tiles.count; i++) {
        if (loader.problems[i]) {
            memo_refute(job->memo);
            fine = report_image(&job->images[loader.images.items[i]], loader.problems[i], "",
                                diagnostics);
        }
        free(loader.problems[i]);
    }
    free(loader.problems);
    free(loader.tiles.items);
    free(loader.images.items);
    return fine;
}

void tile_set_free(TileSet *set) {
    for (size_t i = 0; i < set->tiles.count; i++)
        free(set->tiles.items[i].pixels);
    free(set->tiles.items);
    free(set->origins.items);
    free(set->tile_of);
}
