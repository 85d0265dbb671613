/* Cuts the space of colours into cells. The first search in a cell lists the few entries that can
 * be nearest to some point of it, and later ones try only those. */
#include "acc/pack/nearest_entry.h"

#include "base/memory.h"

#include <string.h>

enum { CELL_SIDE = 16, LOWEST_LEVEL = -256, CELL_SLOT_BITS = 12 };
enum { BLOCK_SIZE = 8, PALETTE_BLOCKS = PALETTE_MAX_SIZE / BLOCK_SIZE, MOST_BLOCKS = 8192 };

/* Some entries, channel by channel, for loops that compilers vectorise. A block that is not full
 * repeats one of them. */
typedef struct Block {
    int16_t levels[CHANNELS][BLOCK_SIZE];
    int16_t entries[BLOCK_SIZE];
} Block;

typedef struct Cell {
    uint32_t key;          /* a byte for its place in each channel */
    uint16_t first, count; /* its blocks */
} Cell;

struct EntrySearch {
    ColorPoint points[PALETTE_MAX_SIZE];
    uint32_t size, block_count;
    Cell cells[1 << CELL_SLOT_BITS]; /* a cache, by the hash of their keys */
    Block blocks[MOST_BLOCKS];       /* first the whole palette, and then those of the cells */
};

static void put_entry(const EntrySearch *search, Block *blocks, uint32_t place, uint8_t entry) {
    Block *block = &blocks[place / BLOCK_SIZE];
    for (int i = 0; i < CHANNELS; i++)
        block->levels[i][place % BLOCK_SIZE] = search->points[entry].levels[i];
    block->entries[place % BLOCK_SIZE] = entry;
}

static void forget_cells(EntrySearch *search) {
    memset(search->cells, 0, sizeof search->cells);
    search->block_count = PALETTE_BLOCKS;
}

EntrySearch *entry_search_new(const Palette *palette) {
    EntrySearch *search = memory_resize(NULL, 1, sizeof *search);
    search->size = palette->size;
    for (uint32_t place = 0; place < PALETTE_MAX_SIZE; place++) {
        uint8_t entry = (uint8_t)MIN(place, palette->size - 1);
        search->points[entry] = point_of_color(palette->colors[entry]);
        put_entry(search, search->blocks, place, entry);
    }
    forget_cells(search);
    return search;
}

ColorPoint entry_point(const EntrySearch *search, uint8_t entry) {
    return search->points[entry];
}

static inline int32_t squared_distance(const Block *block, int place, ColorPoint point) {
    int16_t r = (int16_t)(block->levels[0][place] - point.levels[0]);
    int16_t g = (int16_t)(block->levels[1][place] - point.levels[1]);
    int16_t b = (int16_t)(block->levels[2][place] - point.levels[2]);
    int16_t a = (int16_t)(block->levels[3][place] - point.levels[3]);
    return r * r + g * g + b * b + a * a;
}

static inline int16_t gap(int16_t a, int16_t b) {
    return (int16_t)(MAX(a, b) - MIN(a, b));
}

static inline int16_t city_block_distance(const Block *block, int place, ColorPoint point) {
    return (int16_t)(gap(block->levels[0][place], point.levels[0]) +
                     gap(block->levels[1][place], point.levels[1]) +
                     gap(block->levels[2][place], point.levels[2]) +
                     gap(block->levels[3][place], point.levels[3]));
}

/* Gives the nearest entry in the low byte, and its squared distance above that. */
static inline int32_t search_blocks(const Block *blocks, uint32_t count, ColorPoint point) {
    int32_t best = INT32_MAX;
    for (const Block *block = blocks; block < blocks + count; block++)
        for (int place = 0; place < BLOCK_SIZE; place++) {
            int32_t score = squared_distance(block, place, point) << 8 | block->entries[place];
            best = MIN(best, score);
        }
    return best;
}

/* Each entry is compared with the favourite, which is the one nearest the cell's centre. On the way
 * from there to any point of the cell, it gains on the favourite, in squared distance, by at most
 * the cell's side times their city-block distance. If it is further behind, it never wins. */
static Cell make_cell(EntrySearch *search, uint32_t key, ColorPoint centre) {
    int32_t best = search_blocks(search->blocks, PALETTE_BLOCKS, centre);
    ColorPoint favourite = search->points[(uint8_t)best];
    int16_t may_win[PALETTE_BLOCKS][BLOCK_SIZE];
    for (int i = 0; i < PALETTE_BLOCKS; i++)
        for (int place = 0; place < BLOCK_SIZE; place++)
            may_win[i][place] =
                (int16_t)(squared_distance(&search->blocks[i], place, centre) - (best >> 8) <=
                          CELL_SIDE * city_block_distance(&search->blocks[i], place, favourite));

    if (search->block_count + PALETTE_BLOCKS > MOST_BLOCKS)
        forget_cells(search);
    Block *blocks = &search->blocks[search->block_count];
    uint32_t count = 0;
    for (uint32_t entry = 0; entry < search->size; entry++)
        if (may_win[entry / BLOCK_SIZE][entry % BLOCK_SIZE])
            put_entry(search, blocks, count++, (uint8_t)entry);
    while (count % BLOCK_SIZE)
        put_entry(search, blocks, count++, (uint8_t)best);
    Cell cell = {key, (uint16_t)search->block_count, (uint16_t)(count / BLOCK_SIZE)};
    search->block_count += cell.count;
    return cell;
}

static uint32_t cell_place(int16_t level) {
    return (uint32_t)(level - LOWEST_LEVEL) / CELL_SIDE;
}

static ColorPoint cell_centre(ColorPoint point) {
    for (int i = 0; i < CHANNELS; i++)
        point.levels[i] =
            (int16_t)(LOWEST_LEVEL + (int32_t)cell_place(point.levels[i]) * CELL_SIDE +
                      CELL_SIDE / 2);
    return point;
}

uint8_t nearest_entry(EntrySearch *search, ColorPoint wanted) {
    uint32_t key = cell_place(wanted.levels[0]) << 24 | cell_place(wanted.levels[1]) << 16 |
                   cell_place(wanted.levels[2]) << 8 | cell_place(wanted.levels[3]);
    Cell *cell = &search->cells[key * 0x9e3779b1U >> (32 - CELL_SLOT_BITS)];
    if (!cell->count || cell->key != key)
        *cell = make_cell(search, key, cell_centre(wanted));
    return (uint8_t)search_blocks(&search->blocks[cell->first], cell->count, wanted);
}
