/* Premultiplies four pixels at a time, in loops that a compiler turns into vector instructions.
 * With the core's flags, gcc does so only for loops that it is told to unroll. */
#include "runtime/render/premultiply.h"

#include "runtime/format/hints.h"

#include <acc.h>
#include <string.h>

/* `size` is at most 16. Each pixel is two words: red and green, then blue and alpha. */
ALWAYS_INLINE void premultiply_bytes(uint8_t *out, const uint8_t *in, size_t size) {
    uint32_t pixels[4] = {0}, alpha_twice[4];
    memcpy(pixels, in, size);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        alpha_twice[i] = pixels[i] >> 24 | pixels[i] >> 24 << 16;
        pixels[i] |= 0xff000000; /* 255 times alpha keeps alpha */
    }
    uint16_t words[8], alphas[8];
    memcpy(words, pixels, sizeof words);
    memcpy(alphas, alpha_twice, sizeof alphas);
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        words[i] = (uint16_t)(acc_multiply_levels(words[i] & 0xff, alphas[i]) |
                              acc_multiply_levels(words[i] >> 8, alphas[i]) << 8);
    memcpy(out, words, size);
}

void acc_premultiply_pixels(void *out, const void *in, size_t count) {
    if (!out || !in)
        return;
    size_t size = 4 * count, at = 0;
    for (; at + 16 <= size; at += 16)
        premultiply_bytes((uint8_t *)out + at, (const uint8_t *)in + at, 16);
    for (; at < size; at += 4)
        premultiply_bytes((uint8_t *)out + at, (const uint8_t *)in + at, 4);
}
