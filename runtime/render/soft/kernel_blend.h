/* The second half of the inner loops: tints LANES samples, and blends them with the canvas. */
#ifndef ACC_RENDER_SOFT_KERNEL_BLEND_H
#define ACC_RENDER_SOFT_KERNEL_BLEND_H

#include "runtime/render/soft/kernel.h"
#include "runtime/render/soft/kernel_colors.h"

typedef struct Paint {
    Colors tint; /* premultiplied factors */
    Pixels mask; /* the bytes to write */
    uint8_t mode;
    bool plain; /* whole texels, in white, on all channels, in `normal` or `add` */
} Paint;

INLINE Colors tint_of(uint32_t color) {
    uint32_t alpha = (color >> 24) * 257, red = (color >> 16 & 0xff) * alpha / 255;
    uint32_t green = (color >> 8 & 0xff) * alpha / 255, blue = (color & 0xff) * alpha / 255;
    return (Colors){(Words)repeat(red | blue << 16), (Words)repeat(green | alpha << 16)};
}

INLINE Pixels mask_of(uint8_t channels) {
    return repeat((channels & ACC_RED ? 0xff : 0) | (channels & ACC_GREEN ? 0xff00 : 0) |
                  (channels & ACC_BLUE ? 0xff0000 : 0) | (channels & ACC_ALPHA ? 0xff000000 : 0));
}

/* Source s over destination d, where `clear` is 1 minus the source's alpha, as a factor. */
INLINE Words blend_words(uint8_t mode, Words s, Words d, Words clear) {
    switch (mode) {
    case ACC_MODE_SUB:
        return subtract(d, s);
    case ACC_MODE_MULTIPLY:
        return multiply(d, add(factor(s), clear));
    case ACC_MODE_SCREEN:
        return add(s, multiply(d, ~factor(s)));
    case ACC_MODE_MAX:
        return d + subtract(s, d);
    case ACC_MODE_MIN:
        return d - subtract(d, add(s, clear - (clear >> 8)));
    default:
        return add(s, multiply(d, clear));
    }
}

/* `add` needs no wide copy of the destination. Its alpha, as in `normal`, is d + a(1 - d). */
INLINE Pixels add_to(Pixels pixels, Colors source) {
    source.green_alpha = multiply(source.green_alpha, ~(alphas(pixels) & (Words)ALPHA_WORDS));
    return add_bytes(pixels, narrow(source));
}

INLINE Pixels blend(const Paint *paint, Colors source, Pixels pixels) {
    if (paint->mode == ACC_MODE_FILL)
        source.red_blue = source.green_alpha = second_words(source.green_alpha);
    source = (Colors){multiply(source.red_blue, paint->tint.red_blue),
                      multiply(source.green_alpha, paint->tint.green_alpha)};
    if (paint->mode == ACC_MODE_ADD)
        return choose(paint->mask, add_to(pixels, source), pixels);
    Colors below = widen(pixels);
    Words clear = ~factor(second_words(source.green_alpha));
    Words green = blend_words(paint->mode, source.green_alpha, below.green_alpha, clear);
    Words alpha = blend_words(ACC_MODE_NORMAL, source.green_alpha, below.green_alpha, clear);
    Pixels blended =
        narrow((Colors){blend_words(paint->mode, source.red_blue, below.red_blue, clear),
                        (Words)choose(ALPHA_WORDS, (Pixels)alpha, (Pixels)green)});
    return choose(paint->mask, blended, pixels);
}

/* For a plain paint. Its texels have no fraction to keep, so it takes half the work. */
INLINE Pixels blend_plainly(uint8_t mode, Pixels source, Pixels pixels) {
    if (mode == ACC_MODE_ADD) {
        Words room = ~alphas(pixels), half = (Words){0} + HALF_LEVEL;
        Words alpha = multiply((Words)source & FULL, room) + half;
        return add_bytes(pixels, choose(repeat(0xff000000), (Pixels)alpha, source));
    }
    Colors below = widen(pixels);
    Words clear = ~alphas(source);
    return source +
           narrow((Colors){multiply(below.red_blue, clear), multiply(below.green_alpha, clear)});
}

#endif
