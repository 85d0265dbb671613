/* Sorts the spans by depth, and then deals their draws out to their layers. */
#include "runtime/vm/order.h"

#include "runtime/format/hints.h"

#include <string.h>

/* Gives a depth to the draws from the last span up to `end`. */
NEVER_INLINE static void extend(Spans *spans, uint32_t end, float depth) {
    Keyed *next = spans->items + spans->count;
    uint32_t start = spans->count ? next[-1].end : 0, key = acc_key_of(depth);
    if (start == end)
        return;
    if (spans->count && next[-1].key == key)
        next[-1].end = end;
    else
        spans->items[spans->count++] = (Keyed){.key = key, .start = start, .end = end};
}

void acc_note_depth(Spans *spans, uint32_t start, uint32_t end, float depth) {
    extend(spans, start, 0);
    extend(spans, end, depth);
}

static bool layers_rise(const acc_draw_list *list) {
    uint32_t in_order = 1;
    while (in_order < list->count && list->items[in_order - 1].layer <= list->items[in_order].layer)
        in_order++;
    return in_order >= list->count;
}

void acc_order_draws(acc_draw_list *list, Spans *spans, acc_draw *spare, acc_draw *sorted,
                     uint32_t *places) {
    extend(spans, list->count, 0);
    uint32_t span_count = spans->count, count = list->count;
    spans->count = 0;
    spans->were_unsorted = span_count > 1 || !layers_rise(list);
    bool is_in_place = list->items == sorted;
    list->items = sorted;
    if (is_in_place && !spans->were_unsorted) {
        for (uint32_t i = 0; places && i < count; i++)
            places[i] = i;
        return;
    }
    if (is_in_place)
        memcpy(spare, sorted, count * sizeof *spare);
    if (span_count > 1)
        acc_sort(spans->items, (Keyed *)(void *)sorted, span_count);

    /* A counting sort, which keeps the order of the spans within each layer. */
    uint32_t starts[ACC_LAYERS + 1] = {0};
    for (uint32_t i = 0; i < count; i++)
        starts[spare[i].layer + 1]++;
    for (int layer = 1; starts[layer - 1] < count; layer++)
        starts[layer] += starts[layer - 1];
    for (const Keyed *span = spans->items; span < spans->items + span_count; span++) {
        for (uint32_t i = span->start, end = span->end; i < end; i++) {
            uint32_t place = starts[spare[i].layer]++;
            sorted[place] = spare[i];
            if (places)
                places[i] = place;
        }
    }
}
