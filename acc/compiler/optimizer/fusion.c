/* Makes one instruction of several, since choosing each one is much of the VM's work. */
#include "acc/compiler/optimizer/region.h"

/* ---- Gathering ------------------------------------------------------------------------------- */

void begin_gather(Region *region, int position) {
    region->nodes[position].gather = (int16_t)region->gather_count;
    region->gathers[region->gather_count++] =
        (Gather){.temporary = region->temporaries, .position = position};
    region->temporaries += ACC_GATHER_WIDTH;
}

void add_to_gather(Region *region, Node *node, int slot) {
    Gather *gather = &region->gathers[region->gather_count - 1];
    node->is_dead = true;
    node->temporary = (int16_t)(gather->temporary + gather->count);
    gather->slots[gather->count++] = (uint32_t)slot;
}

/* Whether the slot that node `index` reads could be read just before node `position`. */
static bool can_read_at(const Region *region, int position, int index) {
    int slot = slot_read_by(region, &region->nodes[index]);
    return position <= index && is_available(region, position, index, slot) &&
           !writes_slot(region, &region->nodes[position], slot);
}

static bool reads_slot(const Region *region, const Node *node) {
    return node->is_named && !node->is_dead && slot_read_by(region, node) != NONE;
}

/* Fills the newest gather with the reads that follow it. */
static void fill_gather(Region *region) {
    const Gather *gather = &region->gathers[region->gather_count - 1];
    for (int i = gather->position; i < region->count && gather->count < ACC_GATHER_WIDTH; i++) {
        Node *node = &region->nodes[i];
        if (reads_slot(region, node) && can_read_at(region, gather->position, i))
            add_to_gather(region, node, slot_read_by(region, node));
    }
}

void gather_slots(Region *region) {
    if (region->hoisted > 0)
        fill_gather(region);
    for (int i = 0; i < region->count; i++) {
        if (!reads_slot(region, &region->nodes[i]) || region->nodes[i].gather != NONE)
            continue;
        int partner = i + 1;
        while (partner < region->count && !reads_slot(region, &region->nodes[partner]))
            partner++;
        if (partner < region->count && can_read_at(region, i, partner)) {
            begin_gather(region, i);
            fill_gather(region);
        }
    }
}

/* ---- Pairs ----------------------------------------------------------------------------------- */

/* `second` reads the result of `first` as its operand number `operand`. In `operands`, the letters
 * from a and the digits stand for the operands of the first and the second, and z for 0. */
typedef struct Fusion {
    acc_opcode first, second;
    int operand;
    acc_opcode fused;
    const char *operands;
} Fusion;

static const Fusion fusions[] = {
    {ACC_OP_LERP, ACC_OP_ALPHA, 2, ACC_OP_FADE, "01bcd"},
    {ACC_OP_MULTIPLY, ACC_OP_ADD, 1, ACC_OP_MULTIPLY_ADD, "0bc2"},
    {ACC_OP_MULTIPLY, ACC_OP_ADD, 2, ACC_OP_MULTIPLY_ADD, "0bc1"},
    {ACC_OP_MULTIPLY, ACC_OP_SUBTRACT, 2, ACC_OP_MULTIPLY_SUBTRACT, "0bc1"},
    {ACC_OP_LESS, ACC_OP_JUMP_UNLESS, 0, ACC_OP_JUMP_UNLESS_LESS, "bc1"},
    {ACC_OP_GREATER, ACC_OP_JUMP_UNLESS, 0, ACC_OP_JUMP_UNLESS_LESS, "cb1"},
    {ACC_OP_AT_MOST, ACC_OP_JUMP_UNLESS, 0, ACC_OP_JUMP_UNLESS_AT_MOST, "bc1"},
    {ACC_OP_AT_LEAST, ACC_OP_JUMP_UNLESS, 0, ACC_OP_JUMP_UNLESS_AT_MOST, "cb1"},
    {ACC_OP_EQUAL, ACC_OP_JUMP_UNLESS, 0, ACC_OP_JUMP_UNLESS_EQUAL, "bc1"},
    {ACC_OP_NOT, ACC_OP_JUMP_UNLESS, 0, ACC_OP_JUMP_UNLESS_EQUAL, "bz1"},
};

/* Whether the work of node `from` can be put off until node `to`. It must not move into a loop. */
static bool can_wait(Region *region, int from, int to) {
    Node *node = &region->nodes[from];
    bool can = !node->is_dead && node->readers == 1;
    bool has_plain_values = false;
    FOR_EACH_VALUE (value, node)
        has_plain_values |= *value < MAX_PLAIN_TEMPORARIES;
    for (int i = from + 1; can && i <= to; i++)
        can = region->nodes[i].first_source == NO_JUMP && !(has_plain_values && i < to);
    return can;
}

static bool fuse_pair(Region *region, int index, const Fusion *fusion) {
    Node *second = &region->nodes[index];
    if (second->plain.opcode != fusion->second)
        return false;
    int source = node_named(second->plain.operands[fusion->operand]);
    if (source == NONE || region->nodes[source].plain.opcode != fusion->first ||
        !can_wait(region, source, index))
        return false;
    Node *first = &region->nodes[source];
    acc_instruction fused = {.opcode = fusion->fused};
    for (int i = 0; fusion->operands[i]; i++) {
        char from = fusion->operands[i];
        fused.operands[i] = from == 'z'   ? add_constant(region->assembler, 0)
                            : from >= 'a' ? first->plain.operands[from - 'a']
                                          : second->plain.operands[from - '0'];
    }
    second->plain = fused;
    first->is_dead = true;
    return true;
}

/* An `add` whose result the very next instruction stores, as in `x += 1`, stores it itself. */
static void fuse_store(Region *region, int index) {
    Node *add = &region->nodes[index], *set = add + 1;
    if (add->plain.opcode != ACC_OP_ADD || add->fallback || index + 1 == region->count ||
        (set->plain.opcode != ACC_OP_SET && set->plain.opcode != ACC_OP_SET_LOCAL) ||
        set->first_source != NO_JUMP || set->plain.operands[1] != add->plain.operands[0])
        return;
    int slot = (int)set->plain.operands[0];
    const double *operands = add->plain.operands;
    add->plain = (acc_instruction){
        ACC_OP_ADD_SET,
        {operands[0], set->plain.opcode == ACC_OP_SET ? slot : slot_of_local(region, slot),
         operands[1], operands[2]}};
    set->is_dead = true;
}

/* Whether the node closes groups that the next instruction closes anyway. */
static bool is_needless_ungroup(const Region *region, int index) {
    const Node *node = &region->nodes[index];
    if (node->plain.opcode != ACC_OP_UNGROUP || index + 1 == region->count)
        return false;
    const acc_instruction *next = &node[1].plain;
    return acc_flow_yields(acc_instruction_forms[next->opcode].flow) ||
           (next->opcode == ACC_OP_UNGROUP && next->operands[0] <= node->plain.operands[0]);
}

void fuse_instructions(Region *region) {
    for (int i = 0; i < region->count; i++) {
        region->nodes[i].is_dead |= is_needless_ungroup(region, i);
        if (region->nodes[i].is_dead)
            continue;
        for (size_t rule = 0; rule < COUNT_OF(fusions); rule++)
            if (fuse_pair(region, i, &fusions[rule]))
                break;
        fuse_store(region, i);
    }
}
