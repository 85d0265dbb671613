/* Goes through all the instructions that an object can come to, each once and in no set order. */
#ifndef ACC_RUN_CODE_WALK_H
#define ACC_RUN_CODE_WALK_H

#include "base/memory.h"
#include "runtime/format/program.h"

typedef struct CodeWalk {
    const acc_program *program;
    bool *visited; /* by code offset */
    ARRAY(uint32_t) pending;
} CodeWalk;

CodeWalk code_walk_new(const acc_program *program);
void code_walk_free(CodeWalk *walk);

/* Adds a place to start from. It may be called during the walk. */
void code_walk_add(CodeWalk *walk, uint32_t offset);

/* False once there is no instruction left. Every branch is followed, but no `spawn`. */
bool code_walk_next(CodeWalk *walk, acc_instruction *instruction);

/* The instruction's first operand of that kind, or ACC_NOT_FOUND. */
int32_t operand_of_kind(const acc_instruction *instruction, acc_operand kind);

#endif
