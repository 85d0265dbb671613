/* Finds what changed between two shots. */
#include "acc/export/shot.h"

#include <string.h>

Region shot_change(const Shot *shot) {
    uint32_t width = shot->image.width, height = shot->image.height;
    if (!shot->previous)
        return (Region){0, 0, width, height};
    size_t stride = (size_t)width * 4;
    uint32_t left = width, top = height, right = 0, bottom = 0;
    for (uint32_t y = 0; y < height; y++) {
        const uint8_t *now = shot->image.pixels + y * stride, *before = shot->previous + y * stride;
        if (memcmp(now, before, stride) == 0)
            continue;
        top = y < top ? y : top;
        bottom = y + 1;
        uint32_t first = 0, end = width;
        while (first < left && memcmp(now + first * 4, before + first * 4, 4) == 0)
            first++;
        while (end > right && memcmp(now + end * 4 - 4, before + end * 4 - 4, 4) == 0)
            end--;
        left = first;
        right = end;
    }
    return bottom ? (Region){left, top, right - left, bottom - top} : (Region){0, 0, 1, 1};
}
