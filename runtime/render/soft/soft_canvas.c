/* The calls that change a whole canvas: clearing it, and turning it to straight alpha. */
#include "runtime/render/soft/soft.h"

#include <string.h>

void acc_soft_clear(const acc_canvas *canvas, uint32_t color) {
    acc_blit blit;
    if (!acc_cover(&blit, canvas))
        return;
    uint8_t pixel[4] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, color >> 24};
    acc_premultiply_pixels(pixel, pixel, 1);
    uint8_t *first_row = blit.pixels + blit.top * blit.stride + blit.left * 4;
    size_t size = (size_t)(blit.right - blit.left) * 4;
    for (size_t i = 0; i < size; i += 4)
        memcpy(first_row + i, pixel, 4);
    for (int32_t y = 1; y < blit.bottom - blit.top; y++)
        memcpy(first_row + y * blit.stride, first_row, size);
}

static void straighten_pixel(uint8_t pixel[4]) {
    for (int i = 0; i < 3; i++)
        pixel[3] = pixel[i] > pixel[3] ? pixel[i] : pixel[3];
    for (int i = 0; i < 3 && pixel[3]; i++)
        pixel[i] = (uint8_t)((pixel[i] * 255 + pixel[3] / 2) / pixel[3]);
}

void acc_soft_straighten(const acc_canvas *canvas) {
    acc_blit blit;
    if (!acc_cover(&blit, canvas))
        return;
    for (int32_t y = blit.top; y < blit.bottom; y++)
        for (int32_t x = blit.left; x < blit.right; x++) {
            uint8_t *pixel = blit.pixels + y * blit.stride + x * 4;
            if (pixel[3] != 255)
                straighten_pixel(pixel);
        }
}
