/* The kernels for any processor: SSE2 on x86-64, NEON on aarch64, and plain C elsewhere. */
#define KERNEL acc_kernel_baseline
#define KERNEL_NAME "baseline"
#define LANES 4
#define PICK_REACH 0
#define TARGET
#include "runtime/render/soft/lanes.h"

INLINE Pixels lane_numbers(void) {
    return (Pixels){0, 1, 2, 3};
}

#if defined __SSE2__
#include <emmintrin.h>

INLINE Words multiply(Words a, Words b) {
    return (Words)_mm_mulhi_epu16((__m128i)a, (__m128i)b);
}

INLINE Pixels add_bytes(Pixels a, Pixels b) {
    return (Pixels)_mm_adds_epu8((__m128i)a, (__m128i)b);
}

INLINE Words add(Words a, Words b) {
    return (Words)_mm_adds_epu16((__m128i)a, (__m128i)b);
}

INLINE Words subtract(Words a, Words b) {
    return (Words)_mm_subs_epu16((__m128i)a, (__m128i)b);
}

INLINE Words second_words(Words words) {
    return (Words)_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)words, 0xf5), 0xf5);
}
#else
#ifdef __aarch64__
#include <arm_neon.h>

INLINE Words multiply(Words a, Words b) {
    uint32x4_t low = vmull_u16(vget_low_u16(a), vget_low_u16(b));
    return vuzp2q_u16((Words)low, (Words)vmull_high_u16(a, b));
}
#else
INLINE Words multiply(Words a, Words b) {
    for (int i = 0; i < 2 * LANES; i++)
        a[i] = (uint16_t)((uint32_t)a[i] * b[i] >> 16);
    return a;
}
#endif

INLINE Pixels add_bytes(Pixels a, Pixels b) {
    typedef uint8_t Bytes __attribute__((vector_size(sizeof a)));
    Bytes sum = (Bytes)a + (Bytes)b;
    return (Pixels)(sum | (Bytes)(sum < (Bytes)a));
}

INLINE Words add(Words a, Words b) {
    return (a + b) | (Words)(a + b < a);
}

INLINE Words subtract(Words a, Words b) {
    return (a - b) & (Words)(a > b);
}

INLINE Words second_words(Words words) {
    return (Words)((Pixels)words >> 16 | ((Pixels)words & 0xffff0000));
}
#endif

INLINE Words alphas(Pixels pixels) {
    return second_words((Words)pixels >> 8) * 0x101;
}

INLINE bool all_zero(Pixels pixels) {
    typedef uint64_t Halves __attribute__((vector_size(sizeof pixels)));
    return (((Halves)pixels)[0] | ((Halves)pixels)[1]) == 0;
}

INLINE Integers clamp(Integers values, Integers low, Integers high) {
    values = (Integers)choose((Pixels)(values < low), (Pixels)low, (Pixels)values);
    return (Integers)choose((Pixels)(values > high), (Pixels)high, (Pixels)values);
}

INLINE Pixels load_some(const void *from, int32_t count) {
    const uint8_t *bytes = from;
    uint32_t first, middle, last;
    memcpy(&first, bytes, 4);
    memcpy(&middle, bytes + count / 2 * 4, 4);
    memcpy(&last, bytes + (count - 1) * 4, 4);
    return (Pixels){first, middle, last};
}

INLINE void store_some(void *to, Pixels pixels, int32_t count) {
    uint8_t *bytes = to;
    uint32_t first = pixels[0], middle = pixels[1], last = pixels[2];
    /* Backwards, so that a lane past the count is overwritten. */
    memcpy(bytes + (count - 1) * 4, &last, 4);
    memcpy(bytes + count / 2 * 4, &middle, 4);
    memcpy(bytes, &first, 4);
}

INLINE Pixels gather(const uint32_t *from, Integers index) {
    return (Pixels){from[index[0]], from[index[1]], from[index[2]], from[index[3]]};
}

INLINE Pixels pick(const uint32_t *from, Integers index, bool wide) {
    (void)wide;
    return gather(from, index);
}

INLINE void gather_pairs(const uint32_t *from, Integers index, Pixels *first, Pixels *second) {
    *first = gather(from, index);
    *second = gather(from + 1, index);
}

#include "runtime/render/soft/kernel_loops.h"
