/* From straight alpha to premultiplied, rounded to the nearest level. */
#ifndef ACC_RENDER_PREMULTIPLY_H
#define ACC_RENDER_PREMULTIPLY_H

#include <stdint.h>

/* a * b / 255, exact to the nearest, for levels from 0 to 255. */
static inline uint16_t acc_multiply_levels(uint16_t a, uint16_t b) {
    uint16_t product = (uint16_t)(a * b + 128);
    return (uint16_t)(product + (product >> 8)) >> 8;
}

/* Alpha is the top byte. The other three may be in any order. */
static inline uint32_t acc_premultiply(uint32_t color) {
    uint16_t alpha = (uint16_t)(color >> 24);
    if (alpha == 0xff)
        return color;
    return (color & 0xff000000) | (uint32_t)acc_multiply_levels(color >> 16 & 0xff, alpha) << 16 |
           (uint32_t)acc_multiply_levels(color >> 8 & 0xff, alpha) << 8 |
           acc_multiply_levels(color & 0xff, alpha);
}

#endif
