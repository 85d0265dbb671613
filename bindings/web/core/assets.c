/* Opens the files of a built set, and tells what they hold. */
#include "bindings/web/core/exports.h"

#include "runtime/format/sprites.h"
#include "runtime/format/textures.h"
#include "runtime/render/stamp.h"

#include <stdlib.h>

acc_placed_art web_art;
acc_program web_program;
static acc_textures_reader textures;

/* Each call that can fail gives NULL, or the reason. */
static const char *reason(acc_status status) {
    return status == ACC_OK ? NULL : acc_status_text(status);
}

/* A file of version 1 does not say which sprites lack a border, and the pixels that would tell are
 * with the browser. So any sprite of one that may be a rectangle of a sheet is drawn as such. That
 * takes more triangles, and gives the same picture. */
static bool place_art(bool marks_borderless) {
    uint32_t sprite_count = acc_sprite_count(&web_art.sprites);
    uint32_t texture_count = acc_texture_count(&web_art.sprites);
    web_art.placed = malloc(sprite_count * sizeof *web_art.placed);
    web_art.texel_sizes = malloc(texture_count * sizeof *web_art.texel_sizes);
    web_art.stamps = malloc(sprite_count * sizeof *web_art.stamps);
    if (!web_art.placed || !web_art.texel_sizes || !web_art.stamps)
        return false;
    for (uint32_t i = 0; i < texture_count; i++) {
        acc_texture texture = acc_texture_at(&web_art.sprites, i);
        web_art.texel_sizes[i] = (acc_vector){1.0 / texture.width, 1.0 / texture.height};
    }
    for (uint32_t i = 0; i < sprite_count; i++) {
        acc_sprite *sprite = &web_art.placed[i];
        *sprite = acc_sprite_at(&web_art.sprites, i);
        if (!marks_borderless && (sprite->flags & ~ACC_SPRITE_NEAREST) == 0)
            sprite->flags |= ACC_SPRITE_BORDERLESS;
        acc_vector texel_size = sprite->texture < texture_count
                                    ? web_art.texel_sizes[sprite->texture]
                                    : (acc_vector){0, 0};
        acc_make_stamp(&web_art.stamps[i], sprite, texel_size);
    }
    return true;
}

EXPORT(openSprites, const char *, (const acc_container_header *file, size_t size)) {
    acc_status status = acc_sprites_open(&web_art.sprites, file, size);
    return status != ACC_OK || place_art(file->version > 1) ? reason(status) : "out of memory";
}

EXPORT(openProgram, const char *, (const void *file, size_t size)) {
    return reason(acc_program_open(&web_program, file, size, &web_art.sprites));
}

EXPORT(openTextures, const char *, (const void *file, size_t size)) {
    acc_status status = acc_textures_open(&textures, file, size);
    if (status == ACC_OK && textures.count != acc_texture_count(&web_art.sprites))
        return "it lists other textures than sprites.dat; build both again";
    return reason(status);
}

/* Call it for each texture in turn. It gives the path, or NULL after the last; and the size. */
EXPORT(nextTexture, const char *, (uint32_t number)) {
    static char path[ACC_MAX_TEXTURE_PATH];
    if (number >= textures.count)
        return NULL;
    acc_textures_next(&textures, path);
    acc_texture texture = acc_texture_at(&web_art.sprites, number);
    GIVE(texture.width, texture.height);
    return path;
}

/* NULL after the last. */
EXPORT(name, const char *, (acc_name_kind kind, uint32_t number)) {
    return number < acc_name_count(&web_program, kind) ? acc_name(&web_program, kind, number)
                                                       : NULL;
}
