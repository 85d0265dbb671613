/* The PNG writer. Any number of threads may use it at once. */
#ifndef ACC_BASE_PNG_ENCODE_H
#define ACC_BASE_PNG_ENCODE_H

#include "base/memory.h"

#include <acc.h>

/* Each call that takes `threads` uses at most that many, or all cores for 0, and gives the same
 * bytes for any number. An image is at least one pixel a side. */

/* Appends a whole PNG file of 8-bit RGBA. */
void png_encode(Buffer *output, const acc_image *image, uint32_t threads);

/* The same for one of many frames. Soft ones take half the time, and a few percent more room.
 */
void png_encode_frame(Buffer *output, const acc_image *image, uint32_t threads);

/* A picture that is painted as it is needed, and so is never whole in memory. */
typedef struct PngPainter {
    uint32_t width, height;
    /* Fills `count` rows, laid out as in acc_image. Several threads call it at once. */
    void (*paint)(const void *context, uint32_t first_row, uint32_t count, uint8_t *pixels);
    const void *context;
    bool is_frame; /* see png_encode_frame */
    /* May be NULL. The picture is then painted a few strips at a time, from the top, and this hears
     * first of the rows that those need, in the caller's thread. False gives up, and leaves a file
     * that is not to be used. */
    bool (*prepare)(void *owner, uint32_t first_row, uint32_t end_row);
    void *owner;
} PngPainter;

/* A picture is compressed in strips of rows. The bytes of a strip depend only on its rows, on the
 * row above, and on whether it is the last. So one that has not changed can be copied. */
typedef struct PngStrip {
    const void *bytes;   /* from an earlier file, or NULL to have the strip painted */
    size_t offset, size; /* in its file */
    uint32_t adler;
} PngStrip;

/* The rows of each strip but the last. */
uint32_t png_strip_rows(uint32_t width, uint32_t height);

/* `strips` is NULL, or has one for each strip. They are left describing the new file. */
void png_encode_painted(Buffer *output, const PngPainter *painter, uint32_t threads,
                        PngStrip *strips);

/* One byte a pixel: its index among the colours, which are pixels as in acc_image. */
typedef struct IndexedImage {
    uint32_t width, height;
    const uint8_t *indexes;
    const uint32_t *colors;
    uint32_t color_count;
} IndexedImage;

void png_encode_indexed(Buffer *output, const IndexedImage *image, uint32_t threads);

/* The parts of a file, for writing other chunks, such as those of APNG. */

/* Appends the signature and IHDR, and for an indexed image its palette. */
void png_begin(Buffer *output, uint32_t width, uint32_t height);
void png_begin_indexed(Buffer *output, const IndexedImage *image);

/* Gives a mark. Append the chunk's data, then pass the mark to png_end_chunk. */
size_t png_begin_chunk(Buffer *output, const char type[4]);
void png_end_chunk(Buffer *output, size_t mark);

void png_append_u32(Buffer *output, uint32_t value); /* big-endian */

/* Appends the filtered and compressed pixels: the data of IDAT or fdAT. */
void png_append_pixels(Buffer *output, const acc_image *image, uint32_t threads);

#endif
