/* Images to premultiplied Direct3D textures, in a size that the device accepts. */
#include "runtime/render/bordered_art.h"
#include "runtime/render/d3d9/d3d9.h"
#include "runtime/render/error.h"

#include <stdlib.h>
#include <string.h>

static UINT power_of_two(UINT least) {
    UINT power = 1;
    while (power < least)
        power *= 2;
    return power;
}

static void pad(const D3DCAPS9 *caps, UINT *width, UINT *height) {
    if (caps->TextureCaps & D3DPTEXTURECAPS_SQUAREONLY)
        *width = *height = max(*width, *height);
    /* Clamped and without mipmaps, our textures meet the conditions of NONPOW2CONDITIONAL. */
    bool powers_only = (caps->TextureCaps & D3DPTEXTURECAPS_POW2) &&
                       !(caps->TextureCaps & D3DPTEXTURECAPS_NONPOW2CONDITIONAL);
    if (powers_only) {
        *width = power_of_two(*width);
        *height = power_of_two(*height);
    }
    for (uint64_t ratio = caps->MaxTextureAspectRatio; ratio && *width > *height * ratio;)
        *height *= 2;
    for (uint64_t ratio = caps->MaxTextureAspectRatio; ratio && *height > *width * ratio;)
        *width *= 2;
}

/* The padding repeats the image's last column and row, which is what clamping would give. */
static bool write_texels(const D3DLOCKED_RECT *locked, UINT width, UINT height,
                         const acc_image *image) {
    uint32_t *row = malloc(width * sizeof *row);
    if (!row)
        return false;
    for (size_t y = 0; y < height; y++) {
        if (y < image->height) {
            acc_premultiply_pixels(row, image->pixels + 4 * y * image->width, image->width);
            for (uint32_t x = 0; x < image->width; x++)
                row[x] = acc_swap_red_and_blue(row[x]);
            for (uint32_t x = image->width; x < width; x++)
                row[x] = row[x - 1];
        }
        memcpy((uint8_t *)locked->pBits + y * locked->Pitch, row, width * sizeof *row);
    }
    free(row);
    return true;
}

static HRESULT fill_texture(const acc_d3d9_texture *texture, const acc_image *image) {
    D3DLOCKED_RECT locked;
    HRESULT result = IDirect3DTexture9_LockRect(texture->texture, 0, &locked, NULL, 0);
    if (FAILED(result))
        return result;
    bool written = write_texels(&locked, texture->width, texture->height, image);
    result = IDirect3DTexture9_UnlockRect(texture->texture, 0);
    return written ? result : E_OUTOFMEMORY;
}

static HRESULT make_texture(IDirect3DDevice9 *device, acc_d3d9_texture *texture,
                            const acc_image *image) {
    HRESULT result =
        IDirect3DDevice9_CreateTexture(device, texture->width, texture->height, 1, 0,
                                       D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &texture->texture, NULL);
    /* A 9Ex device has no managed pool, because it never loses the default one. */
    if (result == D3DERR_INVALIDCALL)
        result = IDirect3DDevice9_CreateTexture(device, texture->width, texture->height, 1,
                                                D3DUSAGE_DYNAMIC, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT,
                                                &texture->texture, NULL);
    if (SUCCEEDED(result) && FAILED(result = fill_texture(texture, image)))
        ACC_RELEASE(texture->texture);
    return result;
}

static HRESULT keep_pending(acc_d3d9_texture *texture, const acc_image *image) {
    size_t size = 4 * (size_t)image->width * image->height;
    texture->pending = (acc_image){image->width, image->height, malloc(size)};
    if (!texture->pending.pixels)
        return E_OUTOFMEMORY;
    memcpy(texture->pending.pixels, image->pixels, size);
    return D3D_OK;
}

bool acc_d3d9_finish_load(IDirect3DDevice9 *device, const acc_d3d9_art *art) {
    for (uint32_t i = 0; art->deferred && i < art->texture_count; i++) {
        acc_d3d9_texture *texture = &art->textures[i];
        if (texture->texture)
            continue;
        if (FAILED(make_texture(device, texture, &texture->pending)))
            return false;
        free(texture->pending.pixels);
        texture->pending = (acc_image){0};
    }
    return true;
}

static bool load_texture(const acc_d3d9 *renderer, const acc_d3d9_art *art,
                         const acc_art_source *source, uint32_t number, const acc_image *image,
                         acc_error *error) {
    const D3DCAPS9 *caps = &renderer->caps;
    UINT width = image->width, height = image->height;
    pad(caps, &width, &height);
    if (width > caps->MaxTextureWidth || height > caps->MaxTextureHeight)
        return acc_render_fail(
            error,
            "%s is %u by %u pixels, and this Direct3D 9 device takes at most %lu by %lu; "
            "split the image, or build with a smaller --max-size",
            acc_art_texture_name(source, number).text, image->width, image->height,
            caps->MaxTextureWidth, caps->MaxTextureHeight);
    acc_d3d9_texture *texture = &art->textures[number];
    *texture = (acc_d3d9_texture){.width = width, .height = height};
    art->placed.texel_sizes[number] = (acc_vector){1.0 / width, 1.0 / height};
    HRESULT result = art->deferred ? keep_pending(texture, image)
                                   : make_texture(renderer->device, texture, image);
    if (FAILED(result))
        acc_d3d9_fail(error, result, "make a texture of %s",
                      acc_art_texture_name(source, number).text);
    return SUCCEEDED(result);
}

static bool load_textures(const acc_d3d9 *renderer, acc_d3d9_art *art, const acc_art_source *source,
                          acc_error *error) {
    acc_bordered_art bordered;
    bool fine = acc_add_borders(
                    source, min(renderer->caps.MaxTextureWidth, renderer->caps.MaxTextureHeight),
                    &bordered) &&
                (art->textures = calloc(bordered.image_count + 1, sizeof *art->textures)) &&
                (art->placed.texel_sizes = calloc(bordered.image_count + 1, sizeof(acc_vector)));
    if (fine)
        art->texture_count = bordered.image_count;
    else
        acc_d3d9_fail(error, E_OUTOFMEMORY, "load the textures");
    for (uint32_t i = 0; fine && i < art->texture_count; i++)
        fine =
            load_texture(renderer, art, source, i, acc_bordered_image(&bordered, source, i), error);
    art->placed.placed = bordered.sprites;
    bordered.sprites = NULL;
    if (fine)
        acc_add_stamps(&art->placed);
    acc_bordered_art_free(&bordered);
    return fine;
}

acc_d3d9_art *acc_d3d9_load_source(acc_d3d9 *renderer, const acc_art_source *source,
                                   acc_error *error) {
    if (!renderer) {
        acc_render_fail(error, "the Direct3D 9 renderer is NULL");
        return NULL;
    }
    if (!acc_art_check(source, error))
        return NULL;
    acc_d3d9_art *art = calloc(1, sizeof *art);
    if (!art) {
        acc_d3d9_fail(error, E_OUTOFMEMORY, "load the textures");
        return NULL;
    }
    art->placed.sprites = *source->sprites;
    art->deferred = !acc_d3d9_usable(renderer->device);
    if (load_textures(renderer, art, source, error))
        return art;
    acc_d3d9_drop(art);
    return NULL;
}

acc_d3d9_art *acc_d3d9_load(acc_d3d9 *renderer, const acc_assets *assets, acc_error *error) {
    acc_art_source source = acc_art_of_assets(assets);
    return acc_d3d9_load_source(renderer, &source, error);
}

acc_d3d9_art *acc_d3d9_load_images(acc_d3d9 *renderer, const acc_sprites *sprites,
                                   const acc_image *images, acc_error *error) {
    return acc_d3d9_load_source(renderer, &(acc_art_source){.sprites = sprites, .images = images},
                                error);
}

void acc_d3d9_drop(acc_d3d9_art *art) {
    if (!art)
        return;
    for (uint32_t i = 0; i < art->texture_count; i++) {
        ACC_RELEASE(art->textures[i].texture);
        free(art->textures[i].pending.pixels);
    }
    free(art->textures);
    acc_placed_art_free(&art->placed);
    free(art);
}
