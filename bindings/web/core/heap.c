/* The package's malloc. The C library's would be a tenth of the download, and a set needs only a
 * few large blocks: its files and its worlds. So this is a first-fit list of whole pages. */
#include <stdint.h>
#include <stdlib.h>

enum { PAGE_BYTES = 1 << 16 };

/* A block starts with this. */
typedef struct Block {
    _Alignas(16) struct Block *next_free;
    size_t size;
} Block;

static Block *free_blocks; /* in the order of their addresses */

static Block *at_offset(Block *block, size_t offset) {
    return (Block *)((char *)block + offset);
}

static void join_with_next(Block *block) {
    Block *next = block->next_free;
    if (next && next == at_offset(block, block->size))
        *block = (Block){next->next_free, block->size + next->size};
}

static void release(Block *block) {
    Block *before = NULL, **link = &free_blocks;
    for (; *link && *link < block; link = &before->next_free)
        before = *link;
    block->next_free = *link;
    *link = block;
    join_with_next(block);
    if (before)
        join_with_next(before);
}

void *malloc(size_t size) {
    if (size > INT32_MAX)
        return NULL;
    size_t pages = (size + sizeof(Block)) / PAGE_BYTES + 1;
    size = pages * PAGE_BYTES;
    Block **link = &free_blocks;
    while (*link && (*link)->size < size)
        link = &(*link)->next_free;
    Block *block = *link;
    if (block) {
        *link = block->next_free;
    } else {
        size_t first_page = __builtin_wasm_memory_grow(0, pages);
        if (first_page == SIZE_MAX)
            return NULL;
        block = (Block *)(first_page * PAGE_BYTES); // NOLINT(performance-no-int-to-ptr)
        block->size = size;
    }
    if (block->size > size) {
        at_offset(block, size)->size = block->size - size;
        block->size = size;
        release(at_offset(block, size));
    }
    return block + 1;
}

void free(void *ptr) {
    if (ptr)
        release((Block *)ptr - 1);
}
