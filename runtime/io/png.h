/* The one PNG codec. Any number of threads may use it at once. */
#ifndef ACC_IO_PNG_H
#define ACC_IO_PNG_H

#include <acc.h>

enum {
    ACC_PNG_MAX_SIDE = 16384,
    ACC_PNG_MAX_FILE = INT32_MAX, /* bytes; the limit to give acc_file_read */
    ACC_PNG_BEST_RATIO = 1032,    /* no data deflates further */
};

/* ---- Reading ---- */

/* Why bytes were refused, worded to follow a file's name and a colon. */
typedef struct acc_png_problem {
    char text[160];
} acc_png_problem;

/* Gives the size, with NULL for the pixels. It checks the chunks before the pixel data, the
 * limits, and that the file is long enough for that size. */
bool acc_png_measure(const void *bytes, size_t size, acc_image *image, acc_png_problem *problem);

/* Reads any kind of PNG as stored: no gamma or profile is applied, and 16 bits are rounded to 8.
 * The pixels come from malloc, and are NULL after a failure. */
bool acc_png_decode(const void *bytes, size_t size, acc_image *image, acc_png_problem *problem);

/* ---- Writing ---- */

/* Growing bytes, empty when zeroed. Free `bytes`. Once memory has run out `failed` is set and the
 * calls below do nothing, so one check at the end is enough. */
typedef struct acc_png_output {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed;
} acc_png_output;

/* Each call that takes `threads` uses at most that many, or all cores for 0, and gives the same
 * bytes for any number. Files are 8-bit RGBA, and at least one pixel a side. */

/* Appends a whole PNG file. */
void acc_png_encode(acc_png_output *output, const acc_image *image, uint32_t threads);

/* A picture that is painted as it is needed, and so is never whole in memory. */
typedef struct acc_png_painter {
    uint32_t width, height;
    /* Fills `count` rows, laid out as in acc_image. Several threads call it at once. */
    void (*paint)(const void *context, uint32_t first_row, uint32_t count, uint8_t *pixels);
    const void *context;
} acc_png_painter;

void acc_png_encode_painted(acc_png_output *output, const acc_png_painter *painter,
                            uint32_t threads);

/* The parts of a file, for writing other chunks, such as those of APNG. */

/* Appends the signature and IHDR. */
void acc_png_begin(acc_png_output *output, uint32_t width, uint32_t height);

/* Gives a mark. Append the chunk's data, then pass the mark to acc_png_end_chunk. */
size_t acc_png_begin_chunk(acc_png_output *output, const char type[4]);
void acc_png_end_chunk(acc_png_output *output, size_t mark);

void acc_png_append(acc_png_output *output, const void *bytes, size_t size);
void acc_png_append_u32(acc_png_output *output, uint32_t value); /* big-endian */

/* Appends the filtered and compressed pixels: the data of IDAT or fdAT. */
void acc_png_append_pixels(acc_png_output *output, const acc_image *image, uint32_t threads);

#endif
