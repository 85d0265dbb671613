/* The kernels for AVX2. */
#ifdef __x86_64__
#define KERNEL acc_kernel_avx2
#define KERNEL_NAME "AVX2"
#define LANES 8
#define PICK_REACH 48
#define TARGET __attribute__((target("avx2")))
#define AVX(operation) _mm256_##operation
#define Register __m256i
#include "runtime/render/soft/lanes_avx.h"

INLINE Pixels lane_numbers(void) {
    return (Pixels){0, 1, 2, 3, 4, 5, 6, 7};
}

INLINE bool all_zero(Pixels pixels) {
    return _mm256_testz_si256((__m256i)pixels, (__m256i)pixels);
}

INLINE __m256i first_lanes(int32_t count) {
    return (__m256i)((Integers)lane_numbers() < count);
}

INLINE Pixels load_some(const void *from, int32_t count) {
    return (Pixels)_mm256_maskload_epi32(from, first_lanes(count));
}

INLINE void store_some(void *to, Pixels pixels, int32_t count) {
    _mm256_maskstore_epi32(to, first_lanes(count), (__m256i)pixels);
}

INLINE Pixels pick(const uint32_t *from, Integers index, bool wide) {
    __m256i low = _mm256_permutevar8x32_epi32((__m256i)load(from), (__m256i)index);
    if (!wide)
        return (Pixels)low;
    __m256i high = _mm256_permutevar8x32_epi32((__m256i)load(from + LANES), (__m256i)index);
    return (Pixels)_mm256_blendv_epi8(low, high, (__m256i)(index >= LANES));
}

INLINE Pixels gather(const uint32_t *from, Integers index) {
    return (Pixels)_mm256_i32gather_epi32((const void *)from, (__m256i)index, 4);
}

INLINE void gather_pairs(const uint32_t *from, Integers index, Pixels *first, Pixels *second) {
    /* The shuffles at the end work within halves, so fetch lanes 0 1 4 5, then 2 3 6 7. */
    __m256i order = _mm256_permute4x64_epi64((__m256i)index, 0xd8);
    const void *pairs = from;
    __m256 a = (__m256)_mm256_i32gather_epi64(pairs, _mm256_castsi256_si128(order), 4);
    __m256 b = (__m256)_mm256_i32gather_epi64(pairs, _mm256_extracti128_si256(order, 1), 4);
    *first = (Pixels)_mm256_shuffle_ps(a, b, 0x88);
    *second = (Pixels)_mm256_shuffle_ps(a, b, 0xdd);
}

#include "runtime/render/soft/kernel_loops.h"
#endif
