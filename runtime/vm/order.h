/* Puts a step's draws in order: by layer, then by their object's depth, then as they were made. */
#ifndef ACC_VM_ORDER_H
#define ACC_VM_ORDER_H

#include "runtime/vm/sort.h"

#include <acc.h>

/* The list so far, as spans of draws that have one depth. A step has at most one for each object.
 */
typedef struct Spans {
    uint32_t count;
    Keyed items[];
} Spans;

/* Notes the depth of the draws from `start` up to `end`. Any that are never noted have depth 0. */
void acc_note_depth(Spans *spans, uint32_t start, uint32_t end, float depth);

/* `scratch` has room for all the draws. Leaves no spans. Unless `places` is NULL, it is given each
 * draw's new index. */
void acc_order_draws(acc_draw_list *list, Spans *spans, void *scratch, uint32_t *places);

#endif
