/* Gives results names, as in static single assignment, and works out each value only once. */
#include "acc/compiler/optimizer/region.h"

#include <math.h>
#include <string.h>

/* ---- Naming ---------------------------------------------------------------------------------- */

typedef struct Naming {
    int16_t source[MAX_NODES]
                  [ACC_MAX_OPERANDS]; /* a node whose result the operand may be, plus 1 */
    int16_t target[MAX_NODES];        /* the node to which each may jump, or NONE */
    int16_t visitor[MAX_NODES];       /* the last result that reached each, plus 1 */
} Naming;

static bool has_result(const Node *node) {
    return *signature_of(node) == ACC_OPERAND_RESULT;
}

/* Notes the result of `giver` as a source of the operands of one node. */
static void offer_result(Region *region, Naming *naming, int giver, int reader) {
    Node *node = &region->nodes[reader];
    FOR_EACH_VALUE (value, node) {
        int16_t *source = &naming->source[reader][value - node->plain.operands];
        if (*value != region->nodes[giver].plain.operands[0])
            continue;
        if (*source)
            region->nodes[*source - 1].is_named = region->nodes[giver].is_named = false;
        /* Only a jump through a label can take a result to a reader above it. */
        region->nodes[giver].is_named &= giver < reader;
        *source = (int16_t)(giver + 1);
    }
}

/* Follows a result along every path, until its temporary is given another. */
static void follow_result(Region *region, Naming *naming, int giver) {
    int pending[MAX_NODES + 1], pending_count = 0;
    pending[pending_count++] = giver + 1;
    while (pending_count > 0) {
        for (int i = pending[--pending_count]; i < region->count; i++) {
            const Node *node = &region->nodes[i];
            acc_flow flow = acc_instruction_forms[node->plain.opcode].flow;
            if (naming->visitor[i] == giver + 1)
                break;
            naming->visitor[i] = (int16_t)(giver + 1);
            offer_result(region, naming, giver, i);
            if (naming->target[i] != NONE && !acc_flow_yields(flow))
                pending[pending_count++] = naming->target[i];
            if (!acc_flow_falls_through(flow) ||
                (has_result(node) &&
                 node->plain.operands[0] == region->nodes[giver].plain.operands[0]))
                break;
        }
    }
}

void name_results(Region *region) {
    Naming naming;
    for (int i = 0; i < region->count; i++) {
        Node *node = &region->nodes[i];
        node->is_named = has_result(node);
        memset(naming.source[i], 0, sizeof naming.source[i]);
        naming.target[i] =
            (int16_t)(node->target == NO_JUMP ? NONE : node_at(region, node->target));
        naming.visitor[i] = 0;
    }
    for (int i = 0; i < region->count; i++)
        if (has_result(&region->nodes[i]))
            follow_result(region, &naming, i);
    for (int i = 0; i < region->count; i++) {
        Node *node = &region->nodes[i];
        FOR_EACH_VALUE (value, node) {
            int source = naming.source[i][value - node->plain.operands] - 1;
            if (source != NONE && region->nodes[source].is_named)
                *value = name_of(source);
        }
        if (node->is_named)
            node->plain.operands[0] = name_of(i);
    }
}

/* ---- Sharing --------------------------------------------------------------------------------- */

/* Whether a register keeps its value for as long as anything reads it. */
static bool is_fixed(double value) {
    return value >= MAX_PLAIN_TEMPORARIES;
}

/* Equal constants lie in registers of their own. */
static bool same_value(const Region *region, double a, double b) {
    if (!is_constant_register(a) || !is_constant_register(b))
        return a == b && is_fixed(a);
    uint64_t bits[2];
    memcpy(bits, (double[]){constant_in(region, a), constant_in(region, b)}, sizeof bits);
    return bits[0] == bits[1];
}

static bool same_operation(const Region *region, const Node *a, const Node *b) {
    bool is_same = a->plain.opcode == b->plain.opcode;
    for (int i = 1; is_same && signature_of(a)[i]; i++)
        is_same = signature_of(a)[i] == ACC_OPERAND_VALUE
                      ? same_value(region, a->plain.operands[i], b->plain.operands[i])
                      : a->plain.operands[i] == b->plain.operands[i];
    return is_same;
}

/* To divide by a power of 2 is to multiply by its exact inverse, which is quicker and can be fused.
 * To multiply by 1, as macros often do, is to copy. */
static void simplify(Region *region, Node *node) {
    acc_instruction *plain = &node->plain;
    if (plain->opcode == ACC_OP_DIVIDE && is_constant_register(plain->operands[2])) {
        int exponent;
        double divisor = constant_in(region, plain->operands[2]);
        if (isnormal(divisor) && isnormal(1 / divisor) && fabs(frexp(divisor, &exponent)) == 0.5) {
            plain->opcode = ACC_OP_MULTIPLY;
            plain->operands[2] = add_constant(region->assembler, 1 / divisor);
        }
    }
    for (int i = 1; i <= 2 && plain->opcode == ACC_OP_MULTIPLY; i++)
        if (is_constant_register(plain->operands[i]) &&
            constant_in(region, plain->operands[i]) == 1)
            *plain = (acc_instruction){ACC_OP_MOVE, {plain->operands[0], plain->operands[3 - i]}};
}

/* A register that holds the node's result already, or else the node's own name. */
static double earlier_result(Region *region, int index) {
    const Node *node = &region->nodes[index];
    acc_opcode opcode = node->plain.opcode;
    if (opcode == ACC_OP_MOVE && is_fixed(node->plain.operands[1]))
        return node->plain.operands[1];
    int slot = slot_read_by(region, node);
    if (opcode == ACC_OP_EASE_OPEN)
        slot = slot_of_local(region, (int)node->plain.operands[1]);
    /* `frame` changes at a `fire`, but the object then jumps to a label. */
    if (slot == NONE && !is_function(region, node) && opcode != ACC_OP_FRAME &&
        opcode != ACC_OP_AGE)
        return name_of(index);

    for (int i = index - 1; i >= 0; i--) {
        const Node *earlier = &region->nodes[i];
        bool stores = slot != NONE && writes_slot(region, earlier, slot);
        if (!stores &&
            !(earlier->is_named && !earlier->is_dead && same_operation(region, node, earlier)))
            continue;
        if (!is_available(region, i, index, slot))
            break;
        if (!stores)
            return name_of(i);
        bool is_set = *signature_of(earlier) != ACC_OPERAND_BLOCK;
        return is_set && is_fixed(earlier->plain.operands[1]) ? earlier->plain.operands[1]
                                                              : name_of(index);
    }
    return name_of(index);
}

void share_results(Region *region) {
    for (int i = 0; i < region->count; i++) {
        Node *node = &region->nodes[i];
        double constants[ACC_MAX_OPERANDS] = {0}, *next = constants;
        bool folds = is_function(region, node);
        FOR_EACH_VALUE (value, node) {
            if (node_named(*value) != NONE)
                *value = region->nodes[node_named(*value)].shared;
            folds &= is_constant_register(*value);
            *next++ = folds ? constant_in(region, *value) : 0;
        }
        if (!node->is_named)
            continue;
        if (!folds)
            simplify(region, node);
        node->shared = folds && node->plain.opcode != ACC_OP_MOVE
                           ? add_constant(region->assembler, evaluate(region, node, constants))
                           : earlier_result(region, i);
        node->is_dead = node->shared != name_of(i);
    }
    remove_unread(region);
}
