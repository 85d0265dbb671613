/* The sprite numbers that a game knows: those of its first load, or of the assets.h that it was
 * compiled with. acc_assets_sprite translates them. */
#ifndef ACC_ASSETS_FIRST_SPRITES_H
#define ACC_ASSETS_FIRST_SPRITES_H

#include "runtime/assets/numbering.h"

/* While `bytes` is NULL, the numbers are those of the loaded set. */
typedef struct acc_first_sprites {
    acc_sprites sprites; /* only what acc_follow_sprite reads */
    void *bytes;
} acc_first_sprites;

/* ACC_ASSET_NAMES ends with the sequences, in their order. Each is this letter, its first sprite
 * and its length in decimal with a space after each, its name, and a NUL. */
enum { ACC_SEQUENCE_LETTER = ACC_FIRST_KIND_LETTER + ACC_NUMBERED_KINDS };

/* Both fill a zeroed `first`, and give NULL or why they failed. Free its bytes either way. */
const char *acc_copy_first_sprites(acc_first_sprites *first, const acc_sprites *sprites);
const char *acc_read_first_sprites(acc_first_sprites *first, const char *sequences,
                                   const acc_sprites *loaded);

/* As acc_match_sprite, but a sprite whose own name has gone is not answered with whichever now has
 * its place in a longer sequence. */
int32_t acc_follow_sprite(const acc_sprites *first, uint32_t sprite, const acc_sprites *now);

#endif
