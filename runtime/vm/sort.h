/* The one sort that the core needs. It is stable, and takes time in step with the count. */
#ifndef ACC_VM_SORT_H
#define ACC_VM_SORT_H

#include <stdint.h>
#include <string.h>

/* A key, and two numbers that go with it. */
typedef struct Keyed {
    uint32_t key;
    union {
        struct {
            uint32_t start, end; /* a span of draws, in order.c */
        };
        uint32_t box; /* in box_tree.c */
    };
} Keyed;

/* A key that rises as the value does. */
static inline uint32_t acc_key_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return value < 0 ? ~bits : bits | 0x80000000;
}

/* Sorts by rising key. `spare` has room for as many items. */
void acc_sort(Keyed *items, Keyed *spare, uint32_t count);

#endif
