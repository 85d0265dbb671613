/* The kernels for AVX-512. */
#ifdef __x86_64__
#define KERNEL acc_kernel_avx512
#define KERNEL_NAME "AVX-512"
#define LANES 16
#define PICK_REACH 192
#define TARGET __attribute__((target("avx512f,avx512bw")))
#define AVX(operation) _mm512_##operation
#define Register __m512i
#include "runtime/render/soft/lanes_avx.h"

INLINE Pixels lane_numbers(void) {
    return (Pixels){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
}

INLINE bool all_zero(Pixels pixels) {
    return _mm512_test_epi32_mask((__m512i)pixels, (__m512i)pixels) == 0;
}

INLINE Pixels load_some(const void *from, int32_t count) {
    return (Pixels)_mm512_maskz_loadu_epi32((__mmask16)((1U << count) - 1), from);
}

INLINE void store_some(void *to, Pixels pixels, int32_t count) {
    _mm512_mask_storeu_epi32(to, (__mmask16)((1U << count) - 1), (__m512i)pixels);
}

INLINE Pixels pick(const uint32_t *from, Integers index, bool wide) {
    __m512i low = (__m512i)load(from);
    if (!wide)
        return (Pixels)_mm512_permutexvar_epi32((__m512i)index, low);
    return (Pixels)_mm512_permutex2var_epi32(low, (__m512i)index, (__m512i)load(from + LANES));
}

INLINE Pixels gather(const uint32_t *from, Integers index) {
    return (Pixels)_mm512_i32gather_epi32((__m512i)index, from, 4);
}

INLINE void gather_pairs(const uint32_t *from, Integers index, Pixels *first, Pixels *second) {
    __m512i a = _mm512_i32gather_epi64(_mm512_castsi512_si256((__m512i)index), from, 4);
    __m512i b = _mm512_i32gather_epi64(_mm512_extracti64x4_epi64((__m512i)index, 1), from, 4);
    *first = (Pixels)_mm512_permutex2var_epi32(a, (__m512i)(lane_numbers() * 2), b);
    *second = (Pixels)_mm512_permutex2var_epi32(a, (__m512i)(lane_numbers() * 2 + 1), b);
}

#include "runtime/render/soft/kernel_loops.h"
#endif
