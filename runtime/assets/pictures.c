/* Loads the textures of a built set. All files are read and measured before any is decoded, so a
 * set that asks for too much is refused before it has had any. */
#include "runtime/assets/pictures.h"

#include "runtime/format/textures.h"
#include "runtime/io/parallel.h"
#include "runtime/io/png.h"

#include <stdlib.h>
#include <string.h>
#define XXH_INLINE_ALL /* so that games have one library less to link */
#include <xxhash.h>

enum {
    LIST_LIMIT = 16 << 20,
    METADATA_LIMIT = 64 << 20, /* what a PNG may hold beside its pixels */
    /* The pixels may take this much more than RGBA files of the same size could ever hold. */
    FREE_ALLOWANCE = 256 << 20,
};

/* A place in a hash table of pictures by digest. */
typedef struct Slot {
    acc_picture *picture;
    const char *path; /* of the first texture of this load that uses it, or NULL */
    void *bytes;      /* the file, while it waits to be decoded */
    size_t size;
} Slot;

typedef struct Loader {
    const acc_origin *origin;
    Slot *slots;
    size_t slot_count;
    uint64_t pixel_bytes, distinct_bytes, repeated_bytes;
    atomic_flag failed;
} Loader;

static Slot *slot_for(const Loader *loader, uint64_t digest) {
    size_t index = digest % loader->slot_count;
    while (loader->slots[index].picture && loader->slots[index].picture->digest != digest)
        index = (index + 1) % loader->slot_count;
    return &loader->slots[index];
}

/* Takes over the bytes. Gives NULL if memory ran out. */
static acc_picture *share_picture(Loader *loader, const char *path, acc_image image, void *bytes,
                                  size_t size) {
    uint64_t digest = XXH3_64bits(bytes, size);
    Slot *slot = slot_for(loader, digest);
    *(slot->path ? &loader->repeated_bytes : &loader->distinct_bytes) += size;
    if (!slot->picture && (slot->picture = malloc(sizeof *slot->picture))) {
        *slot->picture = (acc_picture){image, digest, 0};
        slot->bytes = bytes;
        slot->size = size;
    } else {
        free(bytes);
    }
    if (slot->picture)
        slot->picture->users++;
    if (!slot->path)
        slot->path = path;
    return slot->picture;
}

static bool read_texture(Loader *loader, const char *path, acc_texture expected,
                         acc_picture **picture) {
    const acc_origin *origin = loader->origin;
    size_t size, pixel_bytes = (size_t)expected.width * expected.height * 4;
    void *bytes = acc_origin_read(origin, path, 3 * pixel_bytes + METADATA_LIMIT, &size);
    if (!bytes)
        return false;
    acc_image image;
    acc_png_problem problem;
    if (!acc_png_measure(bytes, size, &image, &problem)) {
        free(bytes);
        return acc_origin_fail(origin, path, "%s", problem.text);
    }
    if (!(*picture = share_picture(loader, path, image, bytes, size)))
        return acc_origin_fail(origin, path, "out of memory");
    image = (*picture)->image;
    if (image.width != expected.width || image.height != expected.height)
        return acc_origin_fail(origin, path, "the image is %ux%u, but sprites.dat is for %ux%u",
                               image.width, image.height, expected.width, expected.height);
    loader->pixel_bytes += pixel_bytes;
    if (loader->repeated_bytes > FREE_ALLOWANCE)
        return acc_origin_fail(origin, "textures.str", "it repeats more than 256 MiB of files");
    return true;
}

static bool read_textures(Loader *loader, acc_textures_reader *list, const acc_sprites *sprites,
                          acc_pictures *pictures) {
    while (pictures->count < list->count) {
        uint32_t texture = pictures->count++;
        char path[ACC_MAX_TEXTURE_PATH];
        acc_textures_next(list, path);
        for (char *slash = path; (slash = strchr(slash, '\\'));)
            *slash = '/';
        if (!(pictures->textures[texture].path = strdup(path)))
            return acc_origin_fail(loader->origin, path, "out of memory");
        if (!read_texture(loader, pictures->textures[texture].path,
                          acc_texture_at(sprites, texture), &pictures->textures[texture].picture))
            return false;
    }
    if (loader->pixel_bytes > FREE_ALLOWANCE + loader->distinct_bytes * ACC_PNG_BEST_RATIO)
        return acc_origin_fail(loader->origin, "textures.str",
                               "its textures would take %u MiB, and the limit is 256 MiB more than "
                               "1,032 times the size of their files",
                               (unsigned)(loader->pixel_bytes >> 20));
    return true;
}

static void decode_slot(void *context, size_t index, uint32_t worker) {
    (void)worker;
    Loader *loader = context;
    const Slot *slot = &loader->slots[index];
    acc_png_problem problem;
    if (!acc_png_decode(slot->bytes, slot->size, &slot->picture->image, &problem) &&
        !atomic_flag_test_and_set(&loader->failed))
        acc_origin_fail(loader->origin, slot->path, "%s", problem.text);
}

static bool load_listed(acc_pictures *pictures, const acc_origin *origin, acc_textures_reader *list,
                        const acc_sprites *sprites, const acc_pictures *old) {
    Loader loader = {.origin = origin,
                     .slot_count = 2 * ((size_t)list->count + (old ? old->count : 0)) + 1,
                     .failed = ATOMIC_FLAG_INIT};
    pictures->textures = calloc(list->count + 1, sizeof *pictures->textures);
    if (!pictures->textures || !(loader.slots = calloc(loader.slot_count, sizeof(Slot))))
        return acc_origin_fail(origin, "textures.str", "out of memory");
    for (uint32_t i = 0; old && i < old->count; i++)
        slot_for(&loader, old->textures[i].picture->digest)->picture = old->textures[i].picture;

    bool read = read_textures(&loader, list, sprites, pictures);
    size_t waiting = 0;
    for (size_t i = 0; i < loader.slot_count; i++)
        if (loader.slots[i].bytes)
            loader.slots[waiting++] = loader.slots[i];
    if (read)
        acc_parallel(0, waiting, decode_slot, &loader);
    for (size_t i = 0; i < waiting; i++)
        free(loader.slots[i].bytes);
    free(loader.slots);
    return read && !atomic_flag_test_and_set(&loader.failed);
}

bool acc_pictures_load(acc_pictures *pictures, const acc_origin *origin, const acc_sprites *sprites,
                       const acc_pictures *old) {
    size_t size;
    void *bytes = acc_origin_read(origin, "textures.str", LIST_LIMIT, &size);
    if (!bytes)
        return false;
    acc_textures_reader list;
    acc_status status = acc_textures_open(&list, bytes, size);
    bool loaded = false;
    if (status != ACC_OK)
        acc_origin_fail(origin, "textures.str", "%s", acc_status_text(status));
    else if (list.count != acc_texture_count(sprites))
        acc_origin_fail(origin, "textures.str",
                        "the number of textures is %u, but sprites.dat is for %u", list.count,
                        acc_texture_count(sprites));
    else
        loaded = load_listed(pictures, origin, &list, sprites, old);
    free(bytes);
    return loaded;
}

void acc_pictures_free(acc_pictures *pictures) {
    for (uint32_t i = 0; i < pictures->count; i++) {
        acc_picture *picture = pictures->textures[i].picture;
        if (picture && --picture->users == 0) {
            free(picture->image.pixels);
            free(picture);
        }
        free(pictures->textures[i].path);
    }
    free(pictures->textures);
}
