/* Inflates a PNG's pixel data ahead of libpng. libdeflate is some three times as quick as the zlib
 * that libpng calls, so it unpacks the data, and libpng is handed IDAT chunks that only store it.
 */
#ifndef ACC_IO_PNG_INFLATE_H
#define ACC_IO_PNG_INFLATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct acc_span {
    const uint8_t *bytes;
    size_t size;
} acc_span;

/* Inflates the IDAT chunks with which `chunks` begins into exactly `size` bytes. False if anything
 * is amiss, which is then for libpng to judge. */
bool acc_png_inflate(acc_span chunks, uint8_t *rows, size_t size);

/* IDAT chunks that store some rows. The chunks' own checksums are zeros. */
typedef struct acc_png_stored {
    acc_span rows;  /* those not yet given out */
    acc_span block; /* to give out next, if not empty */
    uint32_t adler; /* of all the rows */
    bool begun;
    uint8_t framing[24];
} acc_png_stored;

acc_png_stored acc_png_store(acc_span rows);

/* The next piece of the chunks, good until the next call, or nothing at their end. */
acc_span acc_png_stored_next(acc_png_stored *stored);

#endif
