/* Reads the images of a loaded set and those of a plain array through the same calls. */
#include "runtime/render/art_source.h"

#include "runtime/render/error.h"

#include <stdio.h>

acc_art_source acc_art_of_assets(const acc_assets *assets) {
    return (acc_art_source){.sprites = assets ? acc_assets_sprites(assets) : NULL,
                            .assets = assets};
}

const acc_image *acc_art_image(const acc_art_source *source, uint32_t texture) {
    if (source->assets)
        return acc_assets_image(source->assets, texture);
    return source->images ? &source->images[texture] : NULL;
}

acc_texture_name acc_art_texture_name(const acc_art_source *source, uint32_t texture) {
    acc_texture_name name;
    if (source->assets)
        snprintf(name.text, sizeof name.text, "%s",
                 acc_assets_texture_path(source->assets, texture));
    else
        snprintf(name.text, sizeof name.text, "texture %u", texture);
    return name;
}

bool acc_art_check(const acc_art_source *source, acc_error *error) {
    if (!source->sprites)
        return acc_render_fail(
            error,
            "there is no art to load: the assets or sprites are NULL, as after a failed acc_assets_load");
    for (uint32_t i = 0; i < acc_texture_count(source->sprites); i++) {
        const acc_image *image = acc_art_image(source, i);
        acc_texture texture = acc_texture_at(source->sprites, i);
        if (!image || !image->pixels)
            return acc_render_fail(error, "%s has no pixels", acc_art_texture_name(source, i).text);
        if (image->width != texture.width || image->height != texture.height)
            return acc_render_fail(error, "%s is %u by %u pixels, not %u by %u",
                                   acc_art_texture_name(source, i).text, image->width,
                                   image->height, texture.width, texture.height);
    }
    return true;
}
