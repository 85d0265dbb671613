/* Sheets are the image files that are copied as textures, or that pictures are cut from. */
#ifndef ACC_ART_SHEETS_H
#define ACC_ART_SHEETS_H

#include "acc/art/import/kinds.h"

#include <string.h>

/* Colours that stand for transparency, each as the four bytes of a pixel. */
typedef struct ColorKeys {
    const uint32_t *pixels;
    size_t count;
} ColorKeys;

static inline bool is_keyed(ColorKeys keys, const uint8_t *pixel) {
    uint32_t bytes = 0;
    memcpy(&bytes, pixel, sizeof bytes);
    for (size_t i = 0; i < keys.count; i++)
        if (bytes == keys.pixels[i])
            return true;
    return false;
}

/* Orders sets of keys, as strcmp does. */
int color_keys_compare(ColorKeys a, ColorKeys b);

typedef struct Sheet {
    const char *path;
    const char *copy_name; /* for a texture, its path in the output folder */
    Place place;
    acc_stamp stamp;

    void *bytes; /* from malloc; NULL if the file could not be read */
    size_t size;
    uint64_t version; /* a key for the image: of the file's bytes, and of how they are decoded */
    /* Turns the bytes into the image, on any thread. An importer may add a sheet of its own to the
     * catalog, with whatever bytes its own decoder needs, such as a parsed animation. */
    ImageReader *decode;

    acc_image image; /* with its size at once, and with pixels when it has been decoded */
    bool was_tried, decoded, was_reported;
    ImageProblem problem;

    size_t user_count; /* the cuts that need its pixels */
    bool is_ready;     /* to be cut: it is decoded, and its keys are cleared */
    ColorKeys keys;    /* of its first cut */
    bool keys_differ;  /* another cut has others, so each must clear its own in a copy */
} Sheet;

typedef struct Area {
    int32_t x, y, width, height;
} Area;

/* The pixels of a row of a sheet, from `left` up to `right`. */
typedef struct PixelRun {
    uint16_t y, left, right;
} PixelRun;

/* An area of a sheet, laid at (left, top) on a picture that is otherwise clear, and clipped. */
typedef struct Cut {
    size_t picture, sheet;
    Area area; /* a rotated one is stored a quarter turn clockwise, covering height by width */
    int32_t left, top;
    bool rotated;
    ColorKeys keys;
    /* If there are runs, the area is upright and unclipped, and the rest of it is left clear. */
    const PixelRun *runs;
    size_t run_count;
    bool is_made;
    uint8_t *copy; /* the picture's pixels, once it is cut, if they differ from the sheet's */
} Cut;

/* Reads the bytes and the size of a sheet whose path and place are set. False after an error. */
bool sheet_read(Sheet *sheet, ImageReader *measure, Diagnostics *diagnostics);
void sheet_free(Sheet *sheet);

/* Gives the number of the catalog's sheet for an image file, and reads the file the first time. */
bool sheets_find_or_read(struct Catalog *catalog, const Input *file, Place place, size_t *number);

/* Gives one sheet its pixels now, unless it has them. False after an error. */
bool sheet_decode(Sheet *sheet, Diagnostics *diagnostics);

/* The same for some of the catalog's sheets, on all cores. Each bad one is reported once. */
bool sheets_decode(struct Catalog *catalog, const size_t *numbers, size_t count);

/* Decodes the textures, so that a damaged one is found now and not by the game. */
bool sheets_check_textures(struct Catalog *catalog);

/* Gives each cut picture its version. No cut may be added or changed afterwards. */
void cuts_plan(struct Catalog *catalog);

/* Gives these pictures their pixels and margins, if they are cut and lack them. With NULL it takes
 * the first `count`. False after an error. */
bool cuts_make(struct Catalog *catalog, const uint32_t *pictures, size_t count);

/* Frees what only this picture needed, once it is made. It cannot be made again. */
void cuts_release(struct Catalog *catalog, uint32_t picture);

#endif
