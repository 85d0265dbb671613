/* The host's own draws, which go in at their layer so that a list is always in order. */
#include "runtime/vm/draw_list.h"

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

acc_draw_list acc_open_gap(acc_draw_list *list, uint8_t layer, uint32_t count) {
    uint32_t room = list->capacity - list->count, size = count < room ? count : room;
    list->dropped += count - size;
    if (size == 0)
        return (acc_draw_list){0};
    uint32_t place = list->count;
    while (place > 0 && list->items[place - 1].layer > layer)
        place--;
    acc_draw *gap = list->items + place;
    memmove(gap + size, gap, (list->count - place) * sizeof *gap);
    list->count += size;
    return (acc_draw_list){.items = gap, .capacity = size};
}

bool acc_add_draw(acc_draw_list *list, const acc_draw *draw) {
    acc_draw copy = *draw; /* it may be one of those that move */
    acc_draw_list gap = acc_open_gap(list, copy.layer, 1);
    acc_append_draw(&gap, &copy);
    return gap.dropped == 0;
}
