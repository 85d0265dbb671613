/* The textures of a built set: their paths and their pixels. */
#ifndef ACC_ASSETS_PICTURES_H
#define ACC_ASSETS_PICTURES_H

#include "runtime/assets/origin.h"

#include <stdatomic.h>

/* One PNG file's pixels, shared by all textures with those bytes, also from one load to the next.
 */
typedef struct acc_picture {
    acc_image image;
    uint64_t digest; /* of the file */
    atomic_uint users;
} acc_picture;

/* Empty when zeroed. */
typedef struct acc_pictures {
    struct {
        char *path;
        acc_picture *picture;
    } * textures;
    uint32_t count;
} acc_pictures;

/* Reads textures.str and each file that it lists, and holds them to the sprite table. `old` may be
 * NULL. Free the pictures whether or not it succeeds. */
bool acc_pictures_load(acc_pictures *pictures, const acc_origin *origin, const acc_sprites *sprites,
                       const acc_pictures *old);
void acc_pictures_free(acc_pictures *pictures);

#endif
