/* Loads a built set: part 7 of acc.h.
 *
 * A build takes sprites.dat away before it touches any other file, and puts a new one in place
 * last. So if sprites.dat is the same file before and after a load, no build came in between. */
#include "runtime/assets/assets.h"

#include "runtime/assets/first_sprites.h"
#include "runtime/assets/pictures.h"
#include "runtime/format/border.h"
#include "runtime/format/sprites.h"
#include "runtime/io/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SPRITES_LIMIT = 512 << 20,
    PROGRAM_LIMIT = INT32_MAX,
    /* How long to keep trying while builds replace the files. */
    MOST_ATTEMPTS = 100,
    PAUSE_MILLISECONDS = 5,
};

struct acc_assets {
    char *root, *sprites_path; /* both NULL for a set from memory */
    acc_stamp stamp;           /* of sprites.dat */
    void *sprites_bytes, *program_bytes;
    acc_sprites sprites;
    acc_program program;
    acc_pictures pictures;
    acc_numbering numbering;
    acc_first_sprites first;
};

static bool check_status(const acc_origin *origin, const char *path, acc_status status) {
    return status == ACC_OK || acc_origin_fail(origin, path, "%s", acc_status_text(status));
}

static bool load_sprites(acc_assets *assets, const acc_origin *origin) {
    size_t size;
    assets->sprites_bytes = acc_origin_read(origin, "sprites.dat", SPRITES_LIMIT, &size);
    return assets->sprites_bytes &&
           check_status(origin, "sprites.dat",
                        acc_sprites_open(&assets->sprites, assets->sprites_bytes, size));
}

static bool load_program(acc_assets *assets, const acc_origin *origin) {
    size_t size;
    assets->program_bytes = acc_origin_read(origin, "obj.oc", PROGRAM_LIMIT, &size);
    if (!assets->program_bytes)
        return errno == ENOENT;
    return check_status(
        origin, "obj.oc",
        acc_program_open(&assets->program, assets->program_bytes, size, &assets->sprites));
}

/* Sets ACC_SPRITE_BORDERLESS from the pixels, in our own copy of the sprite table. */
static void mark_borderless_sprites(acc_assets *assets) {
    acc_table table = assets->sprites.tables[ACC_SPRITES_SPRITES];
    for (uint32_t i = 0; i < table.count; i++) {
        acc_sprite sprite = acc_sprite_at(&assets->sprites, i);
        sprite.flags = acc_flags_on_texture(&sprite, acc_assets_image(assets, sprite.texture));
        memcpy((uint8_t *)table.bytes + i * sizeof sprite, &sprite, sizeof sprite);
    }
}

static bool load_textures(acc_assets *assets, const acc_origin *origin, const acc_assets *old) {
    if (!acc_pictures_load(&assets->pictures, origin, &assets->sprites,
                           old ? &old->pictures : NULL))
        return false;
    mark_borderless_sprites(assets);
    return true;
}

static acc_assets *load_once(const acc_origin *origin, const acc_assets *old) {
    acc_assets *assets = calloc(1, sizeof *assets);
    if (!assets)
        acc_origin_fail(origin, "sprites.dat", "out of memory");
    else if (load_sprites(assets, origin) && load_program(assets, origin) &&
             (origin->skips_textures || load_textures(assets, origin, old)))
        return assets;
    acc_assets_free(assets);
    return NULL;
}

static acc_assets *load_between_builds(const acc_origin *origin, const char *sprites_path,
                                       const acc_assets *old) {
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        acc_stamp before, after;
        bool present = acc_file_stamp(sprites_path, &before);
        acc_assets *assets = load_once(origin, old);
        acc_file_stamp(sprites_path, &after);
        if (!acc_same_stamp(&before, &after) || (assets && !present)) {
            acc_assets_free(assets);
            acc_origin_fail(origin, "sprites.dat", "builds keep replacing it");
        } else if (assets) {
            assets->stamp = before;
            return assets;
        } else if (present) {
            return NULL;
        }
        acc_sleep(PAUSE_MILLISECONDS);
    }
    return NULL;
}

/* The origin lacks only its root. */
static acc_assets *load_folder(acc_origin origin, const acc_assets *old) {
    char *root = acc_path_resolve(origin.folder);
    origin.root = root;
    char *sprites_path = root ? acc_origin_join(root, "sprites.dat") : NULL;
    acc_assets *assets = NULL;
    if (!sprites_path || !acc_is_folder(root))
        acc_origin_fail(&(acc_origin){.error = origin.error}, origin.folder, "%s",
                        strerror(sprites_path ? ENOTDIR : errno));
    else
        assets = load_between_builds(&origin, sprites_path, old);
    if (assets) {
        assets->root = root;
        assets->sprites_path = sprites_path;
    } else {
        free(root);
        free(sprites_path);
    }
    return assets;
}

static acc_assets *refuse(acc_error *error, const char *message) {
    if (error)
        snprintf(error->text, sizeof error->text, "%s", message);
    return NULL;
}

static const acc_sprites *first_sprites_of(const acc_assets *assets) {
    return assets->first.bytes ? &assets->first.sprites : &assets->sprites;
}

/* Finishes a load that has had no `problem` so far. The names keep their numbers in `known`. */
static acc_assets *numbered_as(const acc_numbering *known, acc_assets *assets, const char *problem,
                               acc_error *error) {
    if (!problem)
        problem = acc_number_names(&assets->numbering, known, &assets->program, &assets->sprites);
    if (!problem)
        return assets;
    acc_origin_fail(&(acc_origin){.folder = assets->root, .error = error}, "obj.oc", "%s", problem);
    acc_assets_free(assets);
    return NULL;
}

/* Finishes a load, which may have failed, with the numbers of `old`, which may be NULL. */
static acc_assets *numbered(acc_assets *assets, const acc_assets *old, acc_error *error) {
    if (!assets)
        return NULL;
    return numbered_as(old ? &old->numbering : &(acc_numbering){0}, assets,
                       old ? acc_copy_first_sprites(&assets->first, first_sprites_of(old)) : NULL,
                       error);
}

acc_assets *acc_assets_load(const char *folder, acc_error *error) {
    return acc_assets_load_named(folder, NULL, error);
}

acc_assets *acc_assets_load_named(const char *folder, const char *names, acc_error *error) {
    if (!folder)
        return refuse(error, "no folder was given to load");
    acc_assets *assets = load_folder((acc_origin){folder, .error = error}, NULL);
    if (!assets)
        return NULL;
    acc_numbering known = {0};
    names = names ? names : "";
    const char *problem = acc_read_numbering(&known, &names);
    if (!problem)
        problem = acc_read_first_sprites(&assets->first, names, &assets->sprites);
    assets = numbered_as(&known, assets, problem, error);
    acc_numbering_free(&known);
    return assets;
}

static acc_assets *load_memory(acc_origin origin) {
    acc_assets *assets = acc_origin_index_files(&origin) ? load_once(&origin, NULL) : NULL;
    free((void *)origin.by_path);
    return assets;
}

acc_assets *acc_assets_load_memory(const acc_file *files, size_t count, acc_error *error) {
    return load_memory(
        (acc_origin){.files = files, .file_count = files ? count : 0, .error = error});
}

acc_assets *acc_assets_load_tables(const char *folder, acc_error *error) {
    return load_folder((acc_origin){folder, .skips_textures = true, .error = error}, NULL);
}

acc_assets *acc_assets_load_tables_from_memory(const acc_file *files, size_t count,
                                               acc_error *error) {
    return load_memory(
        (acc_origin){.files = files, .file_count = count, .skips_textures = true, .error = error});
}

static acc_assets *load_same_folder(const acc_assets *old, acc_error *error) {
    if (!old)
        return refuse(error, "there is no set to load again");
    if (!old->root)
        return refuse(error, "a set that was loaded from memory has no folder to load again");
    return load_folder((acc_origin){old->root, .error = error}, old);
}

acc_assets *acc_assets_reload(const acc_assets *old, acc_error *error) {
    return numbered(load_same_folder(old, error), old, error);
}

acc_assets *acc_assets_load_again(const acc_assets *old, acc_error *error) {
    return numbered(load_same_folder(old, error), NULL, error);
}

int32_t acc_assets_sprite(const acc_assets *assets, uint32_t first_number) {
    return assets ? acc_follow_sprite(first_sprites_of(assets), first_number, &assets->sprites)
                  : ACC_NOT_FOUND;
}

void acc_assets_free(acc_assets *assets) {
    if (!assets)
        return;
    acc_pictures_free(&assets->pictures);
    acc_numbering_free(&assets->numbering);
    free(assets->first.bytes);
    free(assets->program_bytes);
    free(assets->sprites_bytes);
    free(assets->sprites_path);
    free(assets->root);
    free(assets);
}

bool acc_assets_changed(const acc_assets *assets) {
    acc_stamp now;
    return assets && assets->root && acc_file_stamp(assets->sprites_path, &now) &&
           !acc_same_stamp(&now, &assets->stamp);
}

const acc_program *acc_assets_program(const acc_assets *assets) {
    return assets && assets->program_bytes ? &assets->program : NULL;
}

const acc_sprites *acc_assets_sprites(const acc_assets *assets) {
    return assets ? &assets->sprites : NULL;
}

const acc_image *acc_assets_image(const acc_assets *assets, uint32_t texture) {
    static const acc_image none = {0};
    return assets && texture < assets->pictures.count
               ? &assets->pictures.textures[texture].picture->image
               : &none;
}

const char *acc_assets_texture_path(const acc_assets *assets, uint32_t texture) {
    return assets && texture < assets->pictures.count ? assets->pictures.textures[texture].path
                                                      : "";
}
