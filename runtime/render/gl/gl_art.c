/* Images to premultiplied OpenGL textures. */
#include "runtime/render/bordered_art.h"
#include "runtime/render/error.h"
#include "runtime/render/gl/gl.h"

#include <stdlib.h>

/* What says where in memory a texture's pixels are, with the values for rows that have no gaps. */
static const struct {
    uint32_t name;
    int value;
} unpacking[] = {
    {GL_UNPACK_ALIGNMENT, 4},
    {GL_UNPACK_ROW_LENGTH, 0},
    {GL_UNPACK_SKIP_ROWS, 0},
    {GL_UNPACK_SKIP_PIXELS, 0},
};

enum { UNPACKING_COUNT = sizeof unpacking / sizeof unpacking[0] };

uint32_t acc_gl_make_texture(const acc_gl_api *gl, const acc_image *image) {
    int saved[UNPACKING_COUNT], saved_texture = acc_gl_integer(gl, GL_TEXTURE_BINDING_2D);
    int saved_buffer = acc_gl_integer(gl, GL_PIXEL_UNPACK_BUFFER_BINDING);
    for (int i = 0; i < UNPACKING_COUNT; i++) {
        saved[i] = acc_gl_integer(gl, unpacking[i].name);
        gl->PixelStorei(unpacking[i].name, unpacking[i].value);
    }
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);

    uint32_t texture = 0;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0); /* so no room is kept for mipmaps */
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (int)image->width, (int)image->height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, image->pixels);

    gl->BindTexture(GL_TEXTURE_2D, (uint32_t)saved_texture);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (uint32_t)saved_buffer);
    for (int i = 0; i < UNPACKING_COUNT; i++)
        gl->PixelStorei(unpacking[i].name, saved[i]);
    return texture;
}

static bool load_texture(acc_gl_art *art, const acc_art_source *source, const acc_image *image,
                         uint32_t max_side, acc_error *error) {
    uint32_t number = art->texture_count;
    if (image->width > max_side || image->height > max_side)
        return acc_render_fail(
            error,
            "%s is %u by %u pixels, and this OpenGL driver takes at most %u by %u; "
            "split the image, or build with a smaller --max-size",
            acc_art_texture_name(source, number).text, image->width, image->height, max_side,
            max_side);
    size_t count = (size_t)image->width * image->height;
    acc_image premultiplied = {image->width, image->height, malloc(4 * count)};
    if (!premultiplied.pixels)
        return acc_render_fail(error, "out of memory");
    acc_premultiply_pixels(premultiplied.pixels, image->pixels, count);
    art->textures[art->texture_count++] = acc_gl_make_texture(art->api, &premultiplied);
    art->placed.texel_sizes[number] = (acc_vector){1.0 / image->width, 1.0 / image->height};
    free(premultiplied.pixels);
    return !acc_gl_ran_out_of_memory(art->api) ||
           acc_render_fail(error, "OpenGL cannot make a texture of %s: out of video memory",
                           acc_art_texture_name(source, number).text);
}

static bool load_textures(acc_gl_art *art, const acc_art_source *source, acc_error *error) {
    uint32_t max_side = (uint32_t)acc_gl_integer(art->api, GL_MAX_TEXTURE_SIZE);
    acc_bordered_art bordered;
    bool fine = acc_add_borders(source, max_side, &bordered) &&
                (art->textures = calloc(bordered.image_count + 1, sizeof *art->textures)) &&
                (art->placed.texel_sizes = calloc(bordered.image_count + 1, sizeof(acc_vector)));
    if (!fine)
        acc_render_fail(error, "out of memory");
    acc_gl_ran_out_of_memory(art->api); /* What went wrong before now is not about this art. */
    for (uint32_t i = 0; fine && i < bordered.image_count; i++)
        fine = load_texture(art, source, acc_bordered_image(&bordered, source, i), max_side, error);
    art->placed.placed = bordered.sprites;
    bordered.sprites = NULL;
    if (fine)
        acc_add_stamps(&art->placed);
    acc_bordered_art_free(&bordered);
    return fine;
}

acc_gl_art *acc_gl_load_source(acc_gl *renderer, const acc_art_source *source, acc_error *error) {
    if (!renderer) {
        acc_render_fail(error, "the OpenGL renderer is NULL");
        return NULL;
    }
    if (!acc_art_check(source, error))
        return NULL;
    acc_gl_art *art = malloc(sizeof *art);
    if (!art) {
        acc_render_fail(error, "out of memory");
        return NULL;
    }
    *art = (acc_gl_art){.api = &renderer->api, .placed.sprites = *source->sprites};
    if (load_textures(art, source, error))
        return art;
    acc_gl_drop(art);
    return NULL;
}

acc_gl_art *acc_gl_load(acc_gl *renderer, const acc_assets *assets, acc_error *error) {
    acc_art_source source = acc_art_of_assets(assets);
    return acc_gl_load_source(renderer, &source, error);
}

acc_gl_art *acc_gl_load_images(acc_gl *renderer, const acc_sprites *sprites,
                               const acc_image *images, acc_error *error) {
    return acc_gl_load_source(renderer, &(acc_art_source){.sprites = sprites, .images = images},
                              error);
}

void acc_gl_drop(acc_gl_art *art) {
    if (!art)
        return;
    art->api->DeleteTextures((int)art->texture_count, art->textures);
    free(art->textures);
    acc_placed_art_free(&art->placed);
    free(art);
}
