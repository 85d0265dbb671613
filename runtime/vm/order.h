/* Puts a step's draws in order: by layer, then by their object's depth, then as they were made. */
#ifndef ACC_VM_ORDER_H
#define ACC_VM_ORDER_H

#include "runtime/vm/sort.h"

#include <acc.h>

/* The list so far, as spans of draws that have one depth. A step has at most one for each object.
 */
typedef struct Spans {
    uint32_t count;
    bool were_unsorted; /* the last step's draws, and so most likely the next step's */
    Keyed items[];
} Spans;

/* Notes the depth of the draws from `start` up to `end`. Any that are never noted have depth 0. */
void acc_note_depth(Spans *spans, uint32_t start, uint32_t end, float depth);

/* The list's items are either `sorted` or `spare`, which has as much room; afterwards they are
 * `sorted`. Leaves no spans. Unless `places` is NULL, it is given each draw's new index. */
void acc_order_draws(acc_draw_list *list, Spans *spans, acc_draw *spare, acc_draw *sorted,
                     uint32_t *places);

#endif
