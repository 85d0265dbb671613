/* The packer: images in; pages, and each image's place on them, out. */
#ifndef ACC_PACK_PACK_H
#define ACC_PACK_PACK_H

#include "acc/pack/variants.h"
#include "base/diagnostics.h"
#include "base/memo.h"

#include <acc.h>

/* One image: a file for the job to load, or pixels that the caller keeps until the packer
 * releases them, or else as long as the packer. */
typedef struct PackImage {
    const char *path; /* the file to read; with pixels, only what messages call the image */
    Place place;      /* the line that asked for it, or NO_PLACE */
    uint64_t version; /* the same in any run only for the same pixels and margins; or 0 */
    bool nearest;
    bool may_be_apng; /* nobody has looked into the file, and one that is gives its default image */
    bool keeps_margins, stays_upright; /* whatever the options say */

    bool in_memory;
    const uint8_t *pixels;  /* from the top left, as in acc_image; unused if a side is 0 */
    size_t stride;          /* bytes from one row to the next */
    uint32_t width, height; /* with the margins, at most ACC_PNG_MAX_SIDE */
    /* Transparent pixels that lie around those given, as with a frame that is already trimmed. */
    struct {
        uint16_t left, top, right, bottom;
    } margin;
    acc_point phase; /* when it is scaled, it is also moved by this fraction of a pixel */

    /* Its companion for each suffix of --maps, or NULL if it has none. One with no path is absent.
     */
    const struct PackImage *maps;
} PackImage;

/* An atlas of fewer texels is quick enough to make anew, so its draft is the real thing. */
enum { LEAST_DRAFT_TEXELS = 1 << 19 };

typedef struct PackJob {
    const PackImage *images;
    size_t image_count;
    PackOptions options;
    double scale; /* one of those in the options; 0 means 1 */

    /* Reads an image that is not in memory. It gives NULL and pixels from malloc, or else says from
     * malloc what is wrong with the file. It may point `warning` at a constant text. Several
     * threads call it at once. */
    char *(*load)(const PackImage *file, acc_image *image, const char **warning);
    /* May be NULL. It is called before images are read, so that those in memory can get their
     * pixels and margins only now. False after reporting an error. */
    bool (*prepare)(void *owner, const uint32_t *images, size_t count);
    /* May be NULL. It is called for an image in memory whose pixels will not be read again, by one
     * thread at a time. A job with scales or maps reads them again, and never calls it. */
    void (*release)(void *owner, uint32_t image);
    void *owner;
    bool warns; /* whether those warnings are reported; a caller may pack the images many times */
    const char *size_advice; /* ends the message about an image too large for a page; or NULL */

    /* For formats that cannot say "no pixels": a blank image keeps one transparent texel. */
    bool places_blanks;
    /* For engines that have one filter for a texture: `nearest` images get pages of their own. */
    bool parts_filters;

    /* May be NULL. With a memo, only what has changed since the last run is read and encoded. */
    Memo *memo;
    /* A draft keeps the last run's pages as they are, and puts new pictures on further pages. */
    bool is_draft;

    /* May be NULL. Called often, by one thread at a time; `done` rises to `total`. */
    void (*progress)(void *context, uint64_t done, uint64_t total);
    void *context;
} PackJob;

typedef struct PackPage {
    uint32_t width, height;
    Buffer files[1 + MAX_MAPS]; /* the page, and then each of its maps */
} PackPage;

/* Gets each page in turn, and may take over its files by zeroing them. False stops the packer. */
typedef struct PageTaker {
    bool (*take)(void *context, PackPage *page);
    void *context;
} PageTaker;

typedef struct Atlas {
    /* One for each image. `texture` counts pages from 0; the pivot and `end_tick` are left 0. A
     * blank image has only its width, height and ACC_SPRITE_NEAREST, and may have no page. */
    acc_sprite *sprites;
    acc_sprite *sources; /* the width and height of each image before it was scaled */
    size_t page_count;
    uint64_t used_area, page_area; /* in texels; the first counts sprites and their borders */
} Atlas;

/* The same images and options give the same bytes, except in a draft. */
typedef struct Packer Packer;

/* The first step gives the atlas's sources. It gives NULL after reporting every image that cannot
 * be read or fit a page, each by its path and at its place. Free the atlas either way. */
Packer *packer_read(const PackJob *job, Atlas *atlas, Diagnostics *diagnostics);

/* The second step fills the rest of the atlas, and then makes the pages. False after an error. */
bool packer_make_pages(Packer *packer, PageTaker taker);

void packer_free(Packer *packer);
void atlas_free(Atlas *atlas);

#endif
