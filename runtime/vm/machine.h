/* The VM while it runs a step: what it keeps at hand, and how it reads operands. */
#ifndef ACC_VM_MACHINE_H
#define ACC_VM_MACHINE_H

#include "runtime/vm/state.h"

#define ALWAYS_INLINE __attribute__((always_inline)) static inline
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

typedef const uint8_t *Code;

typedef struct Machine {
    double *registers;
    acc_world *world;
    State *state;
    Code code, labels;
    uint32_t variable_count;
    acc_draw *next_draw, *spare_draw; /* the list's count is brought up to date afterwards */
    uint32_t sprite_count;
    double sprite_limit; /* the same, for computed numbers */
    int64_t fuel;        /* what is left of this object's budget */

    /* These build up over several instructions. */
    Object *child;
    uint32_t text_length;
    bool text_spoilt; /* a number in it had a fault */
    char text[ACC_MAX_TEXT];
} Machine;

/* read_BYTE, read_SHORT and so on: each gives an operand and moves past it. */
#define X(name, letter, type)                  \
    ALWAYS_INLINE type read_##name(Code *at) { \
        type operand;                          \
        memcpy(&operand, *at, sizeof operand); \
        *at += sizeof operand;                 \
        return operand;                        \
    }
ACC_OPERANDS(X)
#undef X

ALWAYS_INLINE double read_value(const Machine *machine, Code *at) {
    return machine->registers[read_VALUE(at)];
}

ALWAYS_INLINE double *read_result(const Machine *machine, Code *at) {
    return &machine->registers[read_RESULT(at)];
}

/* `end` is the code just after the instruction at fault. */
void acc_report_fault(Machine *machine, const Object *object, Code end, acc_fault_kind kind);

/* Runs one of the instructions that the inner loop leaves out, and returns the code after it. */
Code acc_run_rare(Machine *machine, Object *object, acc_opcode opcode, Code at);

#endif
