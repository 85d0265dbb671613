/* The host's own draws, which go in at their layer so that a list is always in order. */
#include "runtime/vm/draw_list.h"

#include "runtime/format/hints.h"

#include <string.h>

acc_draw acc_plain_draw(uint16_t sprite, float x, float y) {
    return (acc_draw){.x = x,
                      .y = y,
                      .sx = 1,
                      .sy = 1,
                      .color = 0xffffffff,
                      .sprite = sprite,
                      .channels = ACC_RGBA};
}

/* How many of `count` more draws fit. The rest are counted as dropped. A list that was only made to
 * be drawn may have a count and no capacity, and then has no room. */
NEVER_INLINE static uint32_t take_room(acc_draw_list *list, uint32_t count) {
    uint32_t room = list->items && list->count < list->capacity ? list->capacity - list->count : 0;
    uint32_t taken = count < room ? count : room;
    list->dropped += count - taken;
    return taken;
}

NEVER_INLINE uint32_t acc_top_of_layer(const acc_draw *draws, uint32_t count, int layer) {
    if (count == 0 || draws[count - 1].layer <= layer)
        return count;
    uint32_t low = 0, high = count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (draws[middle].layer <= layer)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

acc_draw_list acc_open_gap(acc_draw_list *list, uint8_t layer, uint32_t count) {
    uint32_t size = take_room(list, count);
    if (size == 0)
        return (acc_draw_list){0};
    uint32_t place = acc_top_of_layer(list->items, list->count, layer);
    acc_draw *gap = list->items + place;
    memmove(gap + size, gap, (list->count - place) * sizeof *gap);
    list->count += size;
    return (acc_draw_list){.items = gap, .capacity = size};
}

bool acc_add_draw(acc_draw_list *list, const acc_draw *draw) {
    if (!list || !draw)
        return false;
    acc_draw copy = *draw; /* it may be one of those that move */
    acc_draw_list gap = acc_open_gap(list, copy.layer, 1);
    acc_append_draw(&gap, &copy);
    return gap.dropped == 0;
}

bool acc_add_draws(acc_draw_list *list, const acc_draw *draws, uint32_t count) {
    if (!list || (!draws && count > 0))
        return false;
    uint32_t taken = take_room(list, count);
    uint32_t added[ACC_LAYERS] = {0}, next[ACC_LAYERS];
    for (uint32_t i = 0; i < taken; i++)
        added[draws[i].layer]++;

    /* From the top down, each old draw moves once: up by the number of new ones below it. */
    uint32_t unmoved = list->count, below = taken;
    for (int layer = ACC_LAYERS - 1; below > 0; layer--) {
        if (added[layer] == 0)
            continue;
        uint32_t top = acc_top_of_layer(list->items, unmoved, layer);
        memmove(list->items + top + below, list->items + top, (unmoved - top) * sizeof *draws);
        unmoved = top;
        below -= added[layer];
        next[layer] = top + below;
    }
    for (uint32_t i = 0; i < taken; i++)
        list->items[next[draws[i].layer]++] = draws[i];
    list->count += taken;
    return taken == count;
}

uint32_t acc_add_clip(acc_draw_list *list, acc_rect rect) {
    if (!list)
        return UINT32_MAX;
    /* Draws in a row that share a clip's number can be drawn together. */
    uint32_t count = list->clips.items ? list->clips.count : 0;
    const acc_rect *last = count ? &list->clips.items[count - 1] : NULL;
    if (last && last->left == rect.left && last->top == rect.top && last->right == rect.right &&
        last->bottom == rect.bottom)
        return count;
    if (!list->clips.items || count >= list->clips.capacity) {
        list->clips.dropped++;
        return UINT32_MAX;
    }
    list->clips.items[count] = rect;
    return ++list->clips.count;
}
