/* Vectors of LANES pixels, and the few operations that C's operators do not give.
 *
 * A file that builds the kernels defines KERNEL, KERNEL_NAME, LANES, PICK_REACH and TARGET,
 * includes this, writes the operations for its instruction set, and includes kernel_loops.h.
 * Texels that lie less than PICK_REACH apart in a row are quicker to pick than to gather. */
#ifndef ACC_RENDER_SOFT_LANES_H
#define ACC_RENDER_SOFT_LANES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline)) TARGET

typedef uint32_t Pixels __attribute__((vector_size(4 * LANES)));
typedef int32_t Integers __attribute__((vector_size(4 * LANES)));
typedef uint16_t Words __attribute__((vector_size(4 * LANES))); /* two for each pixel */

/* 0, 1, 2 and so on. */
INLINE Pixels lane_numbers(void);

/* The high 16 bits of each product. */
INLINE Words multiply(Words a, Words b);

/* These three saturate. */
INLINE Pixels add_bytes(Pixels a, Pixels b);
INLINE Words add(Words a, Words b);
INLINE Words subtract(Words a, Words b);

/* Each pixel's second word, in both of its words. */
INLINE Words second_words(Words words);

/* Each pixel's alpha, in all four of its bytes. */
INLINE Words alphas(Pixels pixels);

INLINE bool all_zero(Pixels pixels);
INLINE Integers clamp(Integers values, Integers low, Integers high);

/* These touch only the first `count` pixels, which are fewer than LANES. */
INLINE Pixels load_some(const void *from, int32_t count);
INLINE void store_some(void *to, Pixels pixels, int32_t count);

/* from[index] for each lane. For `pick`, the indexes are below LANES, or twice that if `wide`.
 * Unless PICK_REACH is 0, a lane that has another index gets some value. */
INLINE Pixels pick(const uint32_t *from, Integers index, bool wide);
INLINE Pixels gather(const uint32_t *from, Integers index);

/* from[index] and from[index + 1]. */
INLINE void gather_pairs(const uint32_t *from, Integers index, Pixels *first, Pixels *second);

INLINE Pixels load(const void *from) {
    Pixels pixels;
    memcpy(&pixels, from, sizeof pixels);
#ifdef __x86_64__
    /* This pins the value in a register. Otherwise gcc loads it again for each use, which is slow,
     * as most of these loads straddle two cache lines. */
    __asm__("" : "+v"(pixels));
#endif
    return pixels;
}

INLINE void store(void *to, Pixels pixels) {
    memcpy(to, &pixels, sizeof pixels);
}

INLINE Pixels repeat(uint32_t value) {
    return (Pixels){0} + value;
}

/* The bits of `a` where the mask is set, and those of `b` elsewhere. */
INLINE Pixels choose(Pixels mask, Pixels a, Pixels b) {
    return (a & mask) | (b & ~mask);
}

#endif
