/* Inflates a PNG's pixel data ahead of libpng. */
#include "runtime/io/png_inflate.h"

#include <libdeflate.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_FRAME = 12 }; /* a length and a type before the data, and a checksum after */

/* Takes an IDAT chunk off the front, if a whole one is there. */
static bool take_data(acc_span *chunks, acc_span *data) {
    if (chunks->size < CHUNK_FRAME || memcmp(chunks->bytes + 4, "IDAT", 4) != 0 ||
        png_get_uint_32(chunks->bytes) > chunks->size - CHUNK_FRAME)
        return false;
    *data = (acc_span){chunks->bytes + 8, png_get_uint_32(chunks->bytes)};
    chunks->bytes += CHUNK_FRAME + data->size;
    chunks->size -= CHUNK_FRAME + data->size;
    return true;
}

static uint8_t *join_data(acc_span chunks, size_t size) {
    uint8_t *joined = malloc(size), *end = joined;
    for (acc_span data; joined && take_data(&chunks, &data); end += data.size)
        memcpy(end, data.bytes, data.size);
    return joined;
}

bool acc_png_inflate(acc_span chunks, uint8_t *rows, size_t size) {
    acc_span data = {0};
    size_t total = 0;
    for (acc_span rest = chunks; take_data(&rest, &data); total += data.size)
        if (libdeflate_crc32(0, data.bytes - 4, 4 + data.size) !=
            png_get_uint_32(data.bytes + data.size))
            return false;
    uint8_t *joined = NULL;
    if (total > data.size)
        data.bytes = joined = join_data(chunks, total);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool inflated = inflater && data.bytes &&
                    libdeflate_zlib_decompress(inflater, data.bytes, total, rows, size, NULL) ==
                        LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    free(joined);
    return inflated;
}

acc_png_stored acc_png_store(acc_span rows) {
    return (acc_png_stored){.rows = rows, .adler = libdeflate_adler32(1, rows.bytes, rows.size)};
}

static uint8_t *put(uint8_t *end, const void *bytes, size_t size) {
    return (uint8_t *)memcpy(end, bytes, size) + size;
}

/* Each chunk holds one stored block. Between two blocks come the end of one chunk and the start of
 * the next; zlib's header goes in the first chunk and its checksum in the last. */
acc_span acc_png_stored_next(acc_png_stored *stored) {
    static const uint8_t zlib_header[2] = {0x08, 0x1d}, no_checksum[4] = {0};
    if (stored->block.size) {
        acc_span block = stored->block;
        stored->block.size = 0;
        return block;
    }
    if (stored->rows.size == 0) {
        png_save_uint_32(stored->framing, stored->adler);
        put(stored->framing + sizeof stored->adler, no_checksum, sizeof no_checksum);
        size_t size = stored->begun ? sizeof stored->adler + sizeof no_checksum : 0;
        stored->begun = false;
        return (acc_span){stored->framing, size};
    }
    uint8_t *end = put(stored->framing, no_checksum, stored->begun ? sizeof no_checksum : 0);
    uint16_t size = stored->rows.size < UINT16_MAX ? stored->rows.size : UINT16_MAX;
    bool last = size == stored->rows.size;
    uint8_t block_header[5] = {last, size, size >> 8, ~size, ~size >> 8};
    size_t opening = stored->begun ? 0 : sizeof zlib_header;
    png_save_uint_32(end, opening + sizeof block_header + size + (last ? sizeof stored->adler : 0));
    end = put(end + 4, "IDAT", 4);
    end = put(end, zlib_header, opening);
    end = put(end, block_header, sizeof block_header);
    stored->block = (acc_span){stored->rows.bytes, size};
    stored->rows = (acc_span){stored->rows.bytes + size, stored->rows.size - size};
    stored->begun = true;
    return (acc_span){stored->framing, end - stored->framing};
}
