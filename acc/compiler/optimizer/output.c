/* Assembles a region, with the instructions that the passes have put in the place of its nodes. */
#include "acc/compiler/optimizer/region.h"

#include <math.h>

static double register_for(Region *region, double value) {
    if (!region->has_names || node_named(value) == NONE)
        return value;
    Node *node = &region->nodes[node_named(value)];
    if (node->temporary == NONE)
        node->temporary = (int16_t)region->temporaries++;
    return node->temporary;
}

static void assemble_node(Region *region, const Node *node) {
    acc_instruction instruction = node->plain;
    const char *signature = signature_of(node);
    for (int i = 0; signature[i]; i++)
        if (signature[i] == ACC_OPERAND_VALUE || signature[i] == ACC_OPERAND_RESULT)
            instruction.operands[i] = register_for(region, instruction.operands[i]);
    assemble(region->assembler, instruction.opcode, instruction.operands);
    if (node->label != NO_JUMP)
        assemble_branch(region->assembler, BRANCH_MAYBE, node->label);
}

/* Follows an instruction that jumps past its fallback whenever it can. Gives where it jumps to. */
static Target assemble_fallback(Region *region, const void *fallback) {
    Target past = target_new(region->assembler);
    assemble_branch(region->assembler, BRANCH_MAYBE, past);
    for (const Node *node = region->nodes; node < region->nodes + region->count; node++)
        if (node->fallback == fallback)
            assemble_node(region, node);
    return past;
}

static void assemble_rows(Region *region, const Table *table) {
    for (uint32_t column = 0; column < table->width; column += ACC_ROW_WIDTH) {
        double operands[ACC_MAX_OPERANDS] = {table->first_temporary + column, table->loop->block,
                                             table->first_constant + column, table->width};
        if (table->reader == ACC_OP_ROW_BY_TIME)
            operands[1] = table->is_by_age;
        if (table->reader == ACC_OP_ROW_TIMED)
            operands[4] = region->frame;
        if (table->reader == ACC_OP_ROW_COUNTED)
            memcpy(operands + 4, (double[]){table->least, table->most}, 2 * sizeof(double));
        assemble(region->assembler, table->reader, operands);
        if (table->reader != ACC_OP_ROW)
            target_place(region->assembler, assemble_fallback(region, table));
    }
}

static void assemble_gather(Region *region, const Gather *gather) {
    Assembler *assembler = region->assembler;
    bool recalls = gather == region->gathers && region->hoisted > 0;
    double operands[ACC_MAX_OPERANDS] = {gather->temporary};
    for (uint32_t i = 0; i < ACC_GATHER_WIDTH; i++)
        operands[1 + i] = gather->slots[MIN(i, gather->count - 1)];
    assemble(assembler, recalls ? ACC_OP_RECALL : ACC_OP_GATHER, operands);
    if (!recalls)
        return;
    Target past = assemble_fallback(region, gather);
    for (int i = 0; i < region->hoisted; i++)
        assemble(assembler, ACC_OP_SET_LOCAL,
                 (double[]){region->free_local + i, gather->temporary + i});
    target_place(assembler, past);
}

/* On the way into a block that recalls values, this marks them as not yet worked out. */
static void forget_hoisted(Region *region) {
    Assembler *assembler = region->assembler;
    assemble(assembler, ACC_OP_SET_LOCAL,
             (double[]){region->free_local, add_constant(assembler, NAN)});
    if (region->frames->block == NONE) {
        Target *top = &region->nodes[region->frames->close].label;
        *top = target_new(assembler);
        target_place(assembler, *top);
    }
}

void assemble_region(Region *region, Ranges *moves) {
    Assembler *assembler = region->assembler;
    const Loop *frames = region->frames;
    /* Live reload expects the body of an `over` straight after its `begin`. */
    int entrance = region->hoisted > 0 ? frames->top - (frames->block != NONE) : NONE;
    for (int i = 0; i < region->count; i++) {
        const Node *node = &region->nodes[i];
        ARRAY_PUSH(moves, (acc_code_range){node->offset, (uint32_t)assembler->code.count});
        assembler->line = node->line;
        assembler->file = node->file;
        assembler->last.at_target |= node->starts_line_range;
        if (i == entrance)
            forget_hoisted(region);
        /* This comes first, where live reload looks for a `recall`. */
        if (node->gather != NONE)
            assemble_gather(region, &region->gathers[node->gather]);
        for (int table = 0; table < region->table_count; table++)
            if (region->tables[table].loop->top == i)
                assemble_rows(region, &region->tables[table]);
        if (!node->is_dead)
            assemble_node(region, node);
    }
    /* The verifier wants room for a row after the first result of a gather too. */
    uint32_t room = region->gather_count > 0 ? ACC_ROW_WIDTH - ACC_GATHER_WIDTH : 0;
    assembler->summary.temporaries =
        (uint16_t)MAX(assembler->summary.temporaries, region->temporaries + room);
}
