/* What the parts of the PNG codec share. */
#ifndef ACC_IO_PNG_FORMAT_H
#define ACC_IO_PNG_FORMAT_H

#include "runtime/io/png.h"

#define ACC_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

enum {
    ACC_PNG_SIGNATURE_SIZE = 8,
    ACC_PNG_HEADER_SIZE = 13,
    ACC_PNG_CHUNK_FRAME = 12, /* a length and a type before the data, and a checksum after */
};

/* The bits of a colour type. */
enum { ACC_PNG_INDEXED = 1, ACC_PNG_COLOR = 2, ACC_PNG_ALPHA = 4 };

typedef enum acc_png_filter {
    ACC_PNG_NONE,
    ACC_PNG_SUB,
    ACC_PNG_UP,
    ACC_PNG_AVERAGE,
    ACC_PNG_PAETH,
    ACC_PNG_FILTER_COUNT
} acc_png_filter;

/* A file whose chunks have been checked. */
typedef struct acc_png_file {
    uint32_t width, height;
    uint8_t depth, color_type;
    bool interlaced;
    const uint8_t *palette, *transparency; /* PLTE and tRNS, or NULL */
    uint32_t palette_size, transparency_size;
    const uint8_t *data;         /* the first IDAT chunk; the others follow it */
    size_t data_size, data_count; /* of all of them */
} acc_png_file;

bool acc_png_parse(const uint8_t *bytes, size_t size, acc_png_file *file, acc_png_problem *problem);

/* Words the problem, and gives false. */
bool acc_png_refuse(acc_png_problem *problem, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

static inline uint32_t acc_png_u32(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static inline uint32_t acc_png_channels(const acc_png_file *file) {
    if (file->color_type & ACC_PNG_INDEXED)
        return 1;
    return (file->color_type & ACC_PNG_COLOR ? 3 : 1) + (file->color_type & ACC_PNG_ALPHA ? 1 : 0);
}

/* The bytes that hold `width` pixels. */
static inline size_t acc_png_row_size(const acc_png_file *file, uint32_t width) {
    return ((size_t)width * acc_png_channels(file) * file->depth + 7) / 8;
}

/* Filtering and unfiltering work on whole vectors. They may read this far past either end of a
 * row, and filtering may write as far past its end. */
enum { ACC_PNG_ROW_SLACK = 16 };

/* `step` is the bytes of a pixel, and at least 1. */
void acc_png_unfilter(acc_png_filter filter, uint8_t *row, const uint8_t *above, size_t size,
                      size_t step);

/* Filters a row of RGBA. */
void acc_png_filter_row(acc_png_filter filter, const uint8_t *row, const uint8_t *above,
                        size_t size, uint8_t *filtered);

#endif
