/* Gives the rectangles of ready-made sheets a border, in a back end's own copy of the art. A GPU
 * then draws each of them exactly as one quad, where it would otherwise need nine. */
#ifndef ACC_RENDER_BORDERED_ART_H
#define ACC_RENDER_BORDERED_ART_H

#include "runtime/render/art_source.h"

typedef struct acc_bordered_art {
    acc_sprite *sprites; /* as in the source, but for their places and ACC_SPRITE_BORDERLESS */
    acc_image *images;   /* one for each texture; with no pixels where the source's own serves */
    uint32_t image_count;
} acc_bordered_art;

/* Lays out anew each texture that has a borderless sprite. One stays as it is, with its sprites
 * flagged, if the new image would have a side over `max_side` or take several times the memory.
 * False if out of memory. Free the art either way. */
bool acc_add_borders(const acc_art_source *source, uint32_t max_side, acc_bordered_art *art);
void acc_bordered_art_free(acc_bordered_art *art);

/* The image on which the art's sprites lie: the new one, or else the source's. */
static inline const acc_image *acc_bordered_image(const acc_bordered_art *art,
                                                  const acc_art_source *source, uint32_t texture) {
    return art->images[texture].pixels ? &art->images[texture] : acc_art_image(source, texture);
}

#endif
