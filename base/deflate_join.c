/* A stream is left open by taking the mark of being last from its last block, and adding an empty
 * stored block, which brings it to the end of a byte. That needs the bits at which the last block
 * starts and ends, and libdeflate does not tell them.
 *
 * To inflate the whole stream finds them, but takes a third as long as deflating it did. So the
 * last block's header is first looked for from the end backwards, and only that block is inflated.
 */
#include "base/deflate_join.h"

#include "base/memory.h"

#include <stdbool.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { UNUSED_BITS = 7, IN_LAST_BLOCK = 64, AT_END_OF_BLOCK = 128 }; /* of z_stream.data_type */

/* The header of a block with its own codes, in bits. It ends with 4 to 19 lengths of a code. */
enum { BLOCK_HEADER_BITS = 3, LENGTH_COUNT_OFFSET = 13, LENGTHS_OFFSET = 17, LENGTH_BITS = 3 };
enum { THREE_LENGTHS = 1 << 3 * LENGTH_BITS, WHOLE_CODE = 128 };

enum { LEAST_BELIEVED = 64 }; /* bytes of a block; a shorter one could match by chance */

typedef struct Search {
    z_stream inflater;
    const uint8_t *stream, *plain;
    size_t size, plain_size;
    uint8_t *scratch;
    uint8_t shares[THREE_LENGTHS]; /* how much of WHOLE_CODE the codes of three lengths take */
    size_t start, end;             /* of the block that was last inflated, in bits */
} Search;

/* Gives at least 57 bits. */
static uint64_t bits_at(const Search *search, size_t bit) {
    uint64_t word = 0;
    memcpy(&word, search->stream + bit / 8, sizeof word);
    return word >> bit % 8;
}

/* The lengths in a header make a complete prefix code, as few other runs of bits do. */
static bool has_complete_code(const Search *search, size_t header) {
    uint32_t count = 4 + (bits_at(search, header + LENGTH_COUNT_OFFSET) & 15), taken = 0;
    uint64_t lengths =
        bits_at(search, header + LENGTHS_OFFSET) & ~(UINT64_MAX << count * LENGTH_BITS);
#pragma GCC unroll 7
    for (int i = 0; i < 7; i++, lengths /= THREE_LENGTHS)
        taken += search->shares[lengths % THREE_LENGTHS];
    return taken == WHOLE_CODE;
}

static void seek(Search *search, size_t bit) {
    z_stream *inflater = &search->inflater;
    inflateReset(inflater);
    int count = 8 - (int)(bit % 8);
    inflatePrime(inflater, count, search->stream[bit / 8] >> bit % 8);
    inflater->next_in = search->stream + bit / 8 + 1;
    inflater->avail_in = search->size - bit / 8 - 1;
    inflater->next_out = search->scratch;
    inflater->avail_out = search->plain_size;
    search->end = bit;
}

static bool inflate_block(Search *search) {
    z_stream *inflater = &search->inflater;
    bool inflated = inflate(inflater, Z_BLOCK) == Z_OK;
    search->start = search->end;
    search->end =
        8 * (size_t)(inflater->next_in - search->stream) - (inflater->data_type & UNUSED_BITS);
    return inflated;
}

/* Where the block refers back past its own start, zeros stand in for what is there. */
static bool gave_end_of_plain(const Search *search) {
    size_t count = search->inflater.total_out;
    const uint8_t *plain = search->plain + search->plain_size - count;
    typedef uint8_t Bytes __attribute__((vector_size(16)));
    Bytes given, wanted, wrong = {0};
    for (size_t i = 0; i + sizeof given <= count; i += sizeof given) {
        memcpy(&given, search->scratch + i, sizeof given);
        memcpy(&wanted, plain + i, sizeof wanted);
        wrong |= (Bytes)(given != wanted) & given;
    }
    uint64_t halves[2];
    memcpy(halves, &wrong, sizeof halves);
    return !(halves[0] | halves[1]);
}

static bool is_last_block(Search *search, size_t header) {
    static const uint8_t zeros[1 << MAX_WBITS];
    z_stream *inflater = &search->inflater;
    seek(search, header);
    return inflate(inflater, Z_TREES) == Z_OK &&
           inflateSetDictionary(inflater, zeros, sizeof zeros) == Z_OK && inflate_block(search) &&
           (inflater->data_type & AT_END_OF_BLOCK) && DIVIDE_UP(search->end, 8) == search->size &&
           search->size - header / 8 >= LEAST_BELIEVED && gave_end_of_plain(search);
}

/* It finds only a block with its own codes, as most are. Its first three bits are 1, 0 and 1. */
static bool find_from_end(Search *search) {
    enum { STEP = 32 };
    for (uint32_t lengths = 1; lengths < THREE_LENGTHS; lengths++)
        search->shares[lengths] =
            search->shares[lengths / 8] + (lengths % 8 ? WHOLE_CODE >> lengths % 8 : 0);
    /* A stream that has hardly shrunk is mostly stored blocks, which are quick to inflate. */
    if (search->size > search->plain_size - search->plain_size / 16)
        return false;
    for (size_t first = 8 * search->size / STEP * STEP; first > 0;) {
        first -= STEP;
        uint64_t bits = bits_at(search, first);
        for (uint32_t marks = bits & ~bits >> 1 & bits >> 2; marks; marks &= marks - 1) {
            size_t header = first + __builtin_ctz(marks);
            if (has_complete_code(search, header) && is_last_block(search, header))
                return true;
        }
    }
    return false;
}

static void find_from_start(Search *search) {
    seek(search, 0);
    do {
        if (!inflate_block(search))
            memory_exhausted();
    } while (!(search->inflater.data_type & IN_LAST_BLOCK));
}

size_t deflate_leave_open(uint8_t *stream, size_t size, const uint8_t *plain, size_t plain_size,
                          uint8_t *scratch) {
    static const uint8_t empty_length[] = {0, 0, 0xff, 0xff};
    memset(stream + size, 0, DEFLATE_JOIN_ROOM);
    Search search = {.stream = stream, .plain = plain, .size = size, .plain_size = plain_size};
    search.scratch = scratch;
    if (inflateInit2(&search.inflater, -MAX_WBITS) != Z_OK)
        memory_exhausted();
    if (!find_from_end(&search))
        find_from_start(&search);
    inflateEnd(&search.inflater);
    stream[search.start / 8] &= ~(1U << search.start % 8);
    size = DIVIDE_UP(search.end + BLOCK_HEADER_BITS, 8);
    memcpy(stream + size, empty_length, sizeof empty_length);
    return size + sizeof empty_length;
}
