/* A depth-first search of the code's flow graph. */
#include "acc/run/code_walk.h"

#include <stdlib.h>

CodeWalk code_walk_new(const acc_program *program) {
    size_t size = program->tables[ACC_PROGRAM_CODE].count;
    return (CodeWalk){.program = program, .visited = memory_zeroed(size, sizeof(bool))};
}

void code_walk_free(CodeWalk *walk) {
    free(walk->visited);
    free(walk->pending.items);
}

void code_walk_add(CodeWalk *walk, uint32_t offset) {
    if (!walk->visited[offset])
        ARRAY_PUSH(&walk->pending, offset);
    walk->visited[offset] = true;
}

bool code_walk_next(CodeWalk *walk, acc_instruction *instruction) {
    if (walk->pending.count == 0)
        return false;
    acc_table code = walk->program->tables[ACC_PROGRAM_CODE];
    uint32_t offset = walk->pending.items[--walk->pending.count];
    uint32_t next =
        offset + (uint32_t)acc_decode(code.bytes + offset, code.count - offset, instruction);
    const acc_instruction_form *form = &acc_instruction_forms[instruction->opcode];
    if (acc_flow_falls_through(form->flow))
        code_walk_add(walk, next);
    for (size_t i = 0; form->signature[i]; i++) {
        double operand = instruction->operands[i];
        if (form->signature[i] == ACC_OPERAND_LABEL)
            code_walk_add(walk, acc_label_offset(walk->program, (uint32_t)operand));
        else if (form->signature[i] == ACC_OPERAND_DISTANCE)
            code_walk_add(walk, (uint32_t)(next + operand));
    }
    return true;
}

int32_t operand_of_kind(const acc_instruction *instruction, acc_operand kind) {
    const char *signature = acc_instruction_forms[instruction->opcode].signature;
    const char *letter = strchr(signature, kind);
    return letter ? (int32_t)instruction->operands[letter - signature] : ACC_NOT_FOUND;
}
