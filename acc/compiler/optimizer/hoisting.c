/* Finds costly values that are the same in every frame of a block. Its first frame works them out
 * and keeps them in locals, from which the other frames recall them. */
#include "acc/compiler/optimizer/region.h"

#include <string.h>

/* What recalling a value costs, as cost_of counts. It also makes every object larger. */
enum { RECALL_COST = 5 };

/* Between two frames the game can change an input, but no other slot. */
static bool keeps_value(const Region *region, const Loop *loop, int slot) {
    bool keeps = slot != NONE && !(slot < slot_of_local(region, 0) && region->is_input[slot]);
    for (int i = loop->top; keeps && i <= loop->close; i++)
        keeps = !writes_slot(region, &region->nodes[i], slot);
    return keeps;
}

static void hoist(Region *region, int index) {
    Node *node = &region->nodes[index];
    uint32_t local = region->free_local + (uint32_t)region->hoisted;
    if (node->is_dead || region->hoisted == ACC_GATHER_WIDTH || local == ACC_MAX_SLOTS)
        return;
    if (region->hoisted == 0)
        begin_gather(region, region->frames->top);
    region->hoisted++;
    node->fallback = region->gathers;
    add_to_gather(region, node, slot_of_local(region, (int)local));
    acc_program_summary *summary = &region->assembler->summary;
    summary->locals = (uint16_t)MAX(summary->locals, local + 1);
}

void hoist_invariants(Region *region) {
    const Loop *loop = region->frames;
    if (!loop || loop->count == 1)
        return;
    int costs[MAX_NODES]; /* of each invariant node with its sources; 0 for the others */
    memset(costs, 0, (size_t)region->count * sizeof *costs);
    for (int i = loop->top; i < loop->close; i++) {
        Node *node = &region->nodes[i];
        if (node->is_dead)
            continue;
        bool is_invariant =
            node->is_named &&
            (is_function(region, node) || keeps_value(region, loop, slot_read_by(region, node)));
        int cost = is_invariant ? cost_of(node) : 0;
        FOR_EACH_VALUE (value, node) {
            int source_cost = node_named(*value) == NONE ? 0 : costs[node_named(*value)];
            is_invariant &= is_constant_register(*value) || source_cost > 0;
            cost = MIN(cost + source_cost, INT16_MAX);
        }
        costs[i] = is_invariant ? cost : 0;
        FOR_EACH_VALUE (value, node)
            if (!is_invariant && node_named(*value) != NONE &&
                costs[node_named(*value)] > RECALL_COST)
                hoist(region, node_named(*value));
    }
    if (region->hoisted == 0)
        return;
    for (int i = loop->close; i >= loop->top; i--)
        FOR_EACH_VALUE (value, &region->nodes[i])
            if (region->nodes[i].fallback == region->gathers && node_named(*value) != NONE)
                region->nodes[node_named(*value)].fallback = region->gathers;
    remove_unread(region);
}
