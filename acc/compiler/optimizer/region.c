/* What the optimiser's passes ask about a region and its nodes. */
#include "acc/compiler/optimizer/region.h"

#include "runtime/vm/arithmetic.h"

#define VALUE_BIT(operand, place) (((int)ACC_LETTER_OF_##operand == ACC_OPERAND_VALUE) << (place))
#define VALUE_BITS(...) EIGHT_BITS(__VA_ARGS__, , , , , , , , )
#define EIGHT_BITS(a, b, c, d, e, f, g, h, ...)                                                \
    (VALUE_BIT(a, 0) | VALUE_BIT(b, 1) | VALUE_BIT(c, 2) | VALUE_BIT(d, 3) | VALUE_BIT(e, 4) | \
     VALUE_BIT(f, 5) | VALUE_BIT(g, 6) | VALUE_BIT(h, 7))

const uint8_t value_operands[ACC_OP_COUNT] = {
#define X(name, mnemonic, purity, flow, ends_line, operands, sentence) VALUE_BITS operands,
    ACC_INSTRUCTIONS(X)
#undef X
};

int node_at(const Region *region, uint32_t offset) {
    int low = 0, high = region->count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (region->nodes[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return region->nodes[low].offset == offset ? low : NONE;
}

bool is_function(const Region *region, const Node *node) {
    acc_opcode opcode = node->plain.opcode;
    bool asks_art = opcode == ACC_OP_AT || opcode == ACC_OP_SINCE || opcode == ACC_OP_WIDTH ||
                    opcode == ACC_OP_HEIGHT;
    return acc_instruction_forms[opcode].is_pure || (asks_art && region->sprites);
}

double evaluate(const Region *region, const Node *node, const double *values) {
    acc_opcode opcode = node->plain.opcode;
    if (opcode == ACC_OP_WIDTH || opcode == ACC_OP_HEIGHT)
        return acc_sprite_side(region->sprites, values[0], opcode == ACC_OP_HEIGHT);
    if (opcode == ACC_OP_AT || opcode == ACC_OP_SINCE)
        return (opcode == ACC_OP_AT ? acc_sprite_at_time : acc_time_in_sprite)(
            region->sprites, (uint32_t)node->plain.operands[1], (uint32_t)node->plain.operands[2],
            values[0]);
    return acc_compute(opcode, values[0], values[1], values[2], values[3]);
}

int cost_of(const Node *node) {
    static const uint8_t costs[ACC_OP_COUNT] = {
        [ACC_OP_EASE] = 3,       [ACC_OP_EASE_OPEN] = 3, [ACC_OP_KEY] = 3,
        [ACC_OP_DIVIDE] = 2,     [ACC_OP_SQRT] = 2,      [ACC_OP_FLOOR] = 2,
        [ACC_OP_ROUND] = 3,      [ACC_OP_MODULO] = 4,    [ACC_OP_ALPHA] = 2,
        [ACC_OP_WIDTH] = 3,      [ACC_OP_HEIGHT] = 3,    [ACC_OP_RGBA] = 5,
        [ACC_OP_LERP_COLOR] = 6, [ACC_OP_SIN] = 6,       [ACC_OP_COS] = 6,
        [ACC_OP_AT] = 8,         [ACC_OP_SINCE] = 12,    [ACC_OP_MULTIPLY_COLOR] = 5,
        [ACC_OP_EXP] = 12,       [ACC_OP_POW] = 20,      [ACC_OP_ATAN2] = 20,
        [ACC_OP_HSV] = 30,
    };
    bool is_curve = (node->plain.opcode == ACC_OP_EASE || node->plain.opcode == ACC_OP_EASE_OPEN) &&
                    node->plain.operands[2] != 0;
    return 3 * is_curve + MAX(1, costs[node->plain.opcode]);
}

int slot_of_local(const Region *region, int local) {
    return (int)region->assembler->variables.count + local;
}

int slot_read_by(const Region *region, const Node *node) {
    if (node->plain.opcode == ACC_OP_GET_LOCAL)
        return slot_of_local(region, (int)node->plain.operands[1]);
    if (node->plain.opcode != ACC_OP_GET)
        return NONE;
    int variable = (int)node->plain.operands[1];
    return region->assembler->variable_names.items[variable].flags & ACC_NAME_TEXT ? NONE
                                                                                   : variable;
}

bool writes_slot(const Region *region, const Node *node, int slot) {
    double first = node->plain.operands[0];
    if (node->plain.opcode == ACC_OP_SET)
        return slot == first;
    bool writes_local =
        node->plain.opcode == ACC_OP_SET_LOCAL || *signature_of(node) == ACC_OPERAND_BLOCK;
    return writes_local && slot == slot_of_local(region, (int)first);
}

bool is_available(const Region *region, int from, int to, int slot) {
    bool enters_loop = false;
    for (int i = from + 1; i <= to; i++) {
        const Node *node = &region->nodes[i];
        if (node->first_source == 0 || node->first_source < region->nodes[from].offset)
            return false;
        enters_loop |= node->is_loop_top;
    }
    /* In a loop, what is written further down comes first on the next round. */
    for (int i = from + 1; slot != NONE && i < (enters_loop ? region->count : to); i++)
        if (writes_slot(region, &region->nodes[i], slot))
            return false;
    return true;
}

static bool only_gives_result(const Region *region, const Node *node) {
    acc_opcode opcode = node->plain.opcode;
    return is_function(region, node) || slot_read_by(region, node) != NONE ||
           opcode == ACC_OP_EASE || opcode == ACC_OP_EASE_OPEN || opcode == ACC_OP_FRAME ||
           opcode == ACC_OP_AGE;
}

/* A named result is read only further down, so one pass upwards is enough. */
void remove_unread(Region *region) {
    for (int i = 0; i < region->count; i++)
        region->nodes[i].readers = 0;
    for (int i = region->count - 1; i >= 0; i--) {
        Node *node = &region->nodes[i];
        node->is_dead |= node->is_named && node->readers == 0 && only_gives_result(region, node);
        FOR_EACH_VALUE (value, node)
            if (!node->is_dead && node_named(*value) != NONE)
                region->nodes[node_named(*value)].readers++;
    }
}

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
