/* Adding to a draw list. */
#ifndef ACC_VM_DRAW_LIST_H
#define ACC_VM_DRAW_LIST_H

#include "runtime/format/hints.h"

#include <acc.h>

/* Adds at the end, whatever the layer. */
static inline void acc_append_draw(acc_draw_list *list, const acc_draw *draw) {
    if (UNLIKELY(list->count == list->capacity))
        list->dropped++;
    else
        list->items[list->count++] = *draw;
}

/* Among the first `count` draws, the place just above the layer. */
uint32_t acc_top_of_layer(const acc_draw *draws, uint32_t count, int layer);

/* Makes room on top of a layer for as many of `count` draws as fit, and gives that room as an
 * empty list, which the caller must fill. */
acc_draw_list acc_open_gap(acc_draw_list *list, uint8_t layer, uint32_t count);

#endif
