/* From pixels to PNG data. The picture is cut into strips, which are filtered and compressed side
 * by side and then joined into one stream. The cuts depend on its size alone. */
#include "runtime/io/parallel.h"
#include "runtime/io/png.h"
#include "runtime/io/png_filter.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { STRIP_SIZE = 512 << 10, LEVEL = 6 };

typedef struct Strip {
    uint8_t *bytes; /* NULL if memory ran out */
    size_t size, filtered_size;
    uint32_t adler;
} Strip;

/* What one thread keeps from strip to strip. */
typedef struct Bench {
    struct libdeflate_compressor *compressor;
    uint8_t *painted, *filtered, *deflated;
} Bench;

typedef struct Encoder {
    const acc_png_painter *painter;
    size_t row_size;
    uint32_t strip_rows, strip_count;
    Strip *strips;
    Bench benches[ACC_MAX_THREADS];
} Encoder;

static size_t room(const Encoder *encoder) {
    return (encoder->strip_rows + 1) * (encoder->row_size + 1) * 9 / 8 + 1024;
}

static bool bench_prepare(Bench *bench, size_t size) {
    if (!bench->compressor)
        bench->compressor = libdeflate_alloc_compressor(LEVEL);
    if (!bench->painted && (bench->painted = calloc(3, size))) {
        bench->filtered = bench->painted + size;
        bench->deflated = bench->filtered + size;
    }
    return bench->compressor && bench->painted;
}

/* Rewrites a whole deflate stream so that another can follow it, and gives its new size: its last
 * block is no longer marked as last, and an empty block brings it to a byte's end. */
static size_t leave_open(uint8_t *bytes, size_t size, uint8_t *scratch, size_t scratch_size) {
    enum { UNUSED_BITS = 7, IN_LAST_BLOCK = 64, BETWEEN_BLOCKS = 128 };
    z_stream stream = {.next_in = bytes, .avail_in = size};
    stream.next_out = scratch, stream.avail_out = scratch_size;
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        return 0;
    size_t start = 0, end = 0;
    int status;
    do {
        start = end;
        status = inflate(&stream, Z_BLOCK);
        end = stream.total_in * 8 - (stream.data_type & UNUSED_BITS);
    } while (status == Z_OK && !(stream.data_type & IN_LAST_BLOCK));
    inflateEnd(&stream);
    if (status != Z_OK)
        return 0;
    bytes[start / 8] &= ~(1u << start % 8);
    bytes[size] = 0;
    size = (end + 3 + 7) / 8;
    memcpy(bytes + size, (uint8_t[]){0, 0, 255, 255}, 4);
    return size + 4;
}

static void encode_strip(void *context, size_t index, uint32_t worker) {
    Encoder *encoder = context;
    const acc_png_painter *painter = encoder->painter;
    Bench *bench = &encoder->benches[worker];
    Strip *strip = &encoder->strips[index];
    if (!bench_prepare(bench, room(encoder)))
        return;
    size_t row_size = encoder->row_size;
    uint32_t first = index * encoder->strip_rows, count = painter->height - first;
    count = count < encoder->strip_rows ? count : encoder->strip_rows;
    uint8_t *above = bench->painted + ACC_PNG_ROW_SLACK;
    if (first == 0)
        painter->paint(painter->context, 0, count, above + row_size);
    else
        painter->paint(painter->context, first - 1, count + 1, above);
    for (uint32_t y = 0; y < count; y++, above += row_size) {
        uint8_t *out = bench->filtered + y * (row_size + 1);
        *out = ACC_PNG_PAETH;
        acc_png_filter_row(*out, above + row_size, above, row_size, out + 1);
    }
    strip->filtered_size = count * (row_size + 1);
    strip->adler = libdeflate_adler32(1, bench->filtered, strip->filtered_size);
    strip->size = libdeflate_deflate_compress(bench->compressor, bench->filtered,
                                              strip->filtered_size, bench->deflated, room(encoder));
    if (index + 1 < encoder->strip_count)
        strip->size = leave_open(bench->deflated, strip->size, bench->filtered, room(encoder));
    if (strip->size && (strip->bytes = malloc(strip->size)))
        memcpy(strip->bytes, bench->deflated, strip->size);
}

static void append_painted(acc_png_output *output, const acc_png_painter *painter,
                           uint32_t threads) {
    Encoder encoder = {.painter = painter, .row_size = (size_t)painter->width * 4};
    encoder.strip_rows = STRIP_SIZE / encoder.row_size + 1;
    if (encoder.strip_rows > painter->height)
        encoder.strip_rows = painter->height;
    encoder.strip_count = (painter->height + encoder.strip_rows - 1) / encoder.strip_rows;
    encoder.strips = calloc(encoder.strip_count, sizeof(Strip));
    if (!encoder.strips) {
        output->failed = true;
        return;
    }
    acc_parallel(threads, encoder.strip_count, encode_strip, &encoder);
    for (size_t i = 0; i < ACC_MAX_THREADS; i++) {
        libdeflate_free_compressor(encoder.benches[i].compressor);
        free(encoder.benches[i].painted);
    }

    uint32_t adler = 1;
    acc_png_append(output, "\x78\x9c", 2);
    for (Strip *strip = encoder.strips; strip < encoder.strips + encoder.strip_count; strip++) {
        output->failed |= !strip->bytes;
        acc_png_append(output, strip->bytes, strip->size);
        adler = adler32_combine(adler, strip->adler, strip->filtered_size);
        free(strip->bytes);
    }
    acc_png_append_u32(output, adler);
    free(encoder.strips);
}

static void copy_rows(const void *context, uint32_t first_row, uint32_t count, uint8_t *pixels) {
    const acc_image *image = context;
    size_t row_size = (size_t)image->width * 4;
    memcpy(pixels, image->pixels + first_row * row_size, count * row_size);
}

void acc_png_append_pixels(acc_png_output *output, const acc_image *image, uint32_t threads) {
    append_painted(output, &(acc_png_painter){image->width, image->height, copy_rows, image},
                   threads);
}

void acc_png_encode_painted(acc_png_output *output, const acc_png_painter *painter,
                            uint32_t threads) {
    acc_png_begin(output, painter->width, painter->height);
    size_t mark = acc_png_begin_chunk(output, "IDAT");
    append_painted(output, painter, threads);
    acc_png_end_chunk(output, mark);
    acc_png_end_chunk(output, acc_png_begin_chunk(output, "IEND"));
}

void acc_png_encode(acc_png_output *output, const acc_image *image, uint32_t threads) {
    acc_png_encode_painted(
        output, &(acc_png_painter){image->width, image->height, copy_rows, image}, threads);
}
