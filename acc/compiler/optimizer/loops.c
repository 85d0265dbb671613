/* Takes work out of loops. What depends only on a loop's index is worked out now, into a table.
 * What is the same in every frame of a block is worked out in its first, and kept in locals. */
#include "acc/compiler/optimizer/region.h"

#include "runtime/vm/arithmetic.h"

/* A table of more numbers than this would crowd the processor's caches. */
enum { LARGEST_TABLE = 4096 };

/* What reading a row and recalling a value cost, as cost_of counts. A hoisted value also makes
 * every object larger. */
enum { ROW_COST = 2, RECALL_COST = 5 };

void find_loops(Region *region) {
    /* From the end, so that the block that ends the frame is never one too many. */
    for (int i = region->count - 1; i >= 0 && region->loop_count < MAX_LOOPS; i--) {
        const Node *close = &region->nodes[i];
        acc_opcode opcode = close->plain.opcode;
        if (opcode != ACC_OP_OVER && opcode != ACC_OP_HOLD && opcode != ACC_OP_REPEAT)
            continue;
        Loop loop = {.top = node_at(region, close->target), .close = i, .block = NONE};
        if (loop.top < (opcode == ACC_OP_HOLD ? 0 : 1))
            continue;
        if (opcode != ACC_OP_HOLD) {
            double count = region->nodes[loop.top - 1].plain.operands[1]; /* of its `begin` */
            loop.block = (int)close->plain.operands[0];
            loop.count = is_constant_register(count) ? acc_whole(constant_in(region, count)) : 0;
        }
        region->loops[region->loop_count++] = loop;
        if (opcode != ACC_OP_REPEAT)
            region->frames = &region->loops[region->loop_count - 1];
    }
}

/* ---- Tables ---------------------------------------------------------------------------------- */

static bool reads_index(const Node *node, const Loop *loop) {
    acc_opcode opcode = node->plain.opcode;
    return (opcode == ACC_OP_EASE || opcode == ACC_OP_EASE_OPEN || opcode == ACC_OP_GET_LOCAL) &&
           node->plain.operands[1] == loop->block;
}

/* The nodes of a loop that depend only on its index, and those among them that others read. */
typedef struct Table {
    bool is_known[MAX_NODES], is_column[MAX_NODES];
    int width, cost;
    bool needs_frame;
} Table;

static void plan_table(Region *region, const Loop *loop, bool knows_frame, Table *table) {
    *table = (Table){0};
    for (int i = loop->top; i < loop->close; i++) {
        Node *node = &region->nodes[i];
        if (node->is_dead)
            continue;
        bool is_frame = knows_frame && node->plain.opcode == ACC_OP_FRAME;
        bool is_known =
            node->is_named && (is_frame || reads_index(node, loop) || is_function(region, node));
        FOR_EACH_VALUE (value, node)
            is_known &= is_constant_register(*value) ||
                        (node_named(*value) != NONE && table->is_known[node_named(*value)]);
        table->is_known[i] = is_known;
        table->cost += is_known ? cost_of(node) : 0;
        table->needs_frame |= is_known && is_frame;
        FOR_EACH_VALUE (value, node) {
            int source = node_named(*value);
            if (!is_known && source != NONE && table->is_known[source]) {
                table->width += !table->is_column[source];
                table->is_column[source] = true;
            }
        }
    }
}

static void add_row(Region *region, const Loop *loop, const Table *table, double index) {
    double results[MAX_NODES];
    for (int i = loop->top; i < loop->close; i++) {
        Node *node = &region->nodes[i];
        if (!table->is_known[i])
            continue;
        double values[ACC_MAX_OPERANDS] = {0}, *next = values;
        FOR_EACH_VALUE (value, node)
            *next++ = is_constant_register(*value) ? constant_in(region, *value)
                                                   : results[node_named(*value)];
        if (node->plain.opcode == ACC_OP_EASE)
            results[i] = acc_ease((uint32_t)node->plain.operands[2], index, loop->count);
        else if (node->plain.opcode == ACC_OP_EASE_OPEN)
            results[i] = acc_key_progress(index, 0, loop->count, node->plain.operands[2]);
        else if (node->plain.opcode == ACC_OP_GET_LOCAL)
            results[i] = index;
        else if (node->plain.opcode == ACC_OP_FRAME)
            results[i] = (double)region->frame + index;
        else
            results[i] = evaluate(region, node, values);
        if (table->is_column[i])
            add_constant(region->assembler, results[i]);
    }
}

static void make_table(Region *region, Loop *loop) {
    Table table;
    plan_table(region, loop, loop == region->frames && region->frame != NONE, &table);
    if (table.needs_frame && table.width > ACC_ROW_WIDTH)
        plan_table(region, loop, false, &table);
    double size = loop->count * table.width, work = loop->count * (loop->close - loop->top);
    if (table.cost <= ROW_COST * DIVIDE_UP(table.width, ACC_ROW_WIDTH) || table.width == 0 ||
        table.width > UINT8_MAX || size > (double)MIN(LARGEST_TABLE, region->table_room) ||
        work > (double)region->table_work)
        return;
    region->table_room -= (int64_t)size;
    region->table_work -= (int64_t)work;

    loop->width = (uint32_t)table.width;
    loop->needs_frame = table.needs_frame;
    loop->table = ACC_FIRST_CONSTANT + (uint32_t)region->assembler->constants.count;
    for (int index = 0; index < loop->count; index++)
        add_row(region, loop, &table, index);

    loop->first_temporary = region->temporaries;
    region->temporaries += DIVIDE_UP(loop->width, ACC_ROW_WIDTH) * ACC_ROW_WIDTH;
    for (int i = loop->top, column = 0; i < loop->close; i++) {
        Node *node = &region->nodes[i];
        node->is_dead |= table.is_known[i];
        if (table.is_known[i] && table.needs_frame)
            node->fallback = FALLBACK_OF_ROW;
        if (table.is_column[i])
            node->temporary = (int16_t)(loop->first_temporary + column++);
    }
}

void make_tables(Region *region) {
    for (Loop *loop = region->loops; loop < region->loops + region->loop_count; loop++)
        if (loop->count >= 1 && loop->count <= LARGEST_TABLE)
            make_table(region, loop);
    remove_unread(region);
}

/* ---- Hoisting -------------------------------------------------------------------------------- */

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
    node->fallback = FALLBACK_OF_RECALL;
    add_to_gather(region, node, slot_of_local(region, (int)local));
    acc_program_summary *summary = &region->assembler->summary;
    summary->locals = (uint16_t)MAX(summary->locals, local + 1);
}

void hoist_invariants(Region *region) {
    const Loop *loop = region->frames;
    if (!loop || loop->count == 1)
        return;
    int costs[MAX_NODES] = {0}; /* of each invariant node with its sources; 0 for the others */
    for (int i = loop->top; i < loop->close; i++) {
        Node *node = &region->nodes[i];
        if (node->is_dead)
            continue;
        bool is_invariant =
            node->is_named &&
            (is_function(region, node) || keeps_value(region, loop, slot_read_by(region, node)));
        int cost = cost_of(node);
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
    for (int i = loop->close; i >= loop->top; i--)
        FOR_EACH_VALUE (value, &region->nodes[i])
            if (region->nodes[i].fallback == FALLBACK_OF_RECALL && node_named(*value) != NONE)
                region->nodes[node_named(*value)].fallback = FALLBACK_OF_RECALL;
    remove_unread(region);
}
