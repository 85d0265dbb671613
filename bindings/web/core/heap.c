/* The package's malloc. The C library's would be a tenth of the download, and a set needs only a
 * few large blocks: its files and its worlds. So blocks are reused, but never split or joined. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { PAGE_BYTES = 1 << 16 };

/* A block is whole pages, and starts with this. */
typedef struct Block {
    _Alignas(16) struct Block *next_free;
    size_t pages;
} Block;

static Block *free_blocks; /* the smallest first */

/* Where the first free block of at least that many pages is linked. */
static Block **first_fit(size_t pages) {
    Block **link = &free_blocks;
    while (*link && (*link)->pages < pages)
        link = &(*link)->next_free;
    return link;
}

void *malloc(size_t size) {
    size_t pages = (size_t)(((uint64_t)size + sizeof(Block)) / PAGE_BYTES + 1);
    Block **link = first_fit(pages), *block = *link;
    if (block) {
        *link = block->next_free;
        return block + 1;
    }
    size_t first_page = __builtin_wasm_memory_grow(0, pages);
    if (first_page == SIZE_MAX)
        return NULL;
    block = (Block *)(first_page * PAGE_BYTES); // NOLINT(performance-no-int-to-ptr)
    block->pages = pages;
    return block + 1;
}

void free(void *ptr) {
    if (!ptr)
        return;
    Block *block = (Block *)ptr - 1, **link = first_fit(block->pages);
    block->next_free = *link;
    *link = block;
}
