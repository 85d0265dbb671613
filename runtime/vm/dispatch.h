/* How an opcode leads to its meaning. The common instructions run in the inner loop, in run.c, and
 * all others in run_rare.c. */
#ifndef ACC_VM_DISPATCH_H
#define ACC_VM_DISPATCH_H

#include "runtime/vm/op_draw.h"
#include "runtime/vm/op_optimized.h"
#include "runtime/vm/operands.h"

/* Only the inner loop can end a frame. For any other instruction this is a matter of speed. */
ALWAYS_INLINE bool is_common(acc_opcode opcode, acc_flow flow) {
    // clang-format off
    switch (opcode) {
    case ACC_OP_GOTO: case ACC_OP_DRAW: case ACC_OP_DRAWS: case ACC_OP_DRAWR: case ACC_OP_DRAWSR:
    case ACC_OP_SETDRAWMODE: case ACC_OP_RANDOMJUMP: case ACC_OP_SETCOUNT: case ACC_OP_INCCOUNT:
    case ACC_OP_COUNTJUMP: case ACC_OP_DRAW_V: case ACC_OP_DRAWS_V: case ACC_OP_DRAWR_V:
    case ACC_OP_DRAWSR_V: case ACC_OP_DRAW_TINT: case ACC_OP_DRAWS_TINT: case ACC_OP_DRAWR_TINT:
    case ACC_OP_DRAWSR_TINT: case ACC_OP_DRAWPART: case ACC_OP_RECT: case ACC_OP_BOX:
    case ACC_OP_LAYER: case ACC_OP_MIRROR: case ACC_OP_JUMP: case ACC_OP_JUMP_UNLESS:
    case ACC_OP_BEGIN: case ACC_OP_REPEAT: case ACC_OP_EASE: case ACC_OP_GET: case ACC_OP_SET:
    case ACC_OP_GET_LOCAL: case ACC_OP_SET_LOCAL: case ACC_OP_FRAME: case ACC_OP_AGE:
    case ACC_OP_RAND: case ACC_OP_AT: case ACC_OP_MOVE: case ACC_OP_NEGATE: case ACC_OP_NOT:
    case ACC_OP_ADD: case ACC_OP_SUBTRACT: case ACC_OP_MULTIPLY: case ACC_OP_DIVIDE:
    case ACC_OP_MODULO: case ACC_OP_LESS: case ACC_OP_AT_MOST: case ACC_OP_GREATER:
    case ACC_OP_AT_LEAST: case ACC_OP_EQUAL: case ACC_OP_UNEQUAL: case ACC_OP_DEG: case ACC_OP_SIN:
    case ACC_OP_COS: case ACC_OP_ABS: case ACC_OP_FLOOR: case ACC_OP_MIN: case ACC_OP_MAX:
    case ACC_OP_CLAMP: case ACC_OP_LERP: case ACC_OP_LERP_COLOR: case ACC_OP_RGBA:
    case ACC_OP_ALPHA: case ACC_OP_FADE: case ACC_OP_GROUP: case ACC_OP_UNGROUP:
    case ACC_OP_GET_SELF: case ACC_OP_SET_SELF: case ACC_OP_ADVANCE: case ACC_OP_GET_GLOBAL:
    case ACC_OP_KEY: case ACC_OP_ROW: case ACC_OP_ROW_TIMED: case ACC_OP_GATHER: case ACC_OP_RECALL:
    case ACC_OP_ADD_SET: case ACC_OP_MULTIPLY_ADD: case ACC_OP_MULTIPLY_SUBTRACT:
    case ACC_OP_JUMP_UNLESS_LESS: case ACC_OP_JUMP_UNLESS_AT_MOST: case ACC_OP_JUMP_UNLESS_EQUAL:
    case ACC_OP_ROW_COUNTED: case ACC_OP_ROW_BY_TIME: case ACC_OP_SWAP_MODE:
        return true;
    default:
        return flow == ACC_FLOW_END || acc_flow_yields(flow);
    }
    // clang-format on
}

Outcome acc_run_rare(RUNNING, Code instruction);

/* The operands of a pure instruction are its result and up to four values. */
ALWAYS_INLINE Outcome run_pure(const Machine *machine, acc_opcode opcode, Code at, size_t size) {
    size_t count = (size - ACC_SIZE_OF_RESULT) / ACC_SIZE_OF_VALUE;
    Code values = at + ACC_SIZE_OF_RESULT;
    double *registers = machine->registers;
    double a = registers[read_VALUE(values)];
    double b = count > 1 ? registers[read_VALUE(values + ACC_SIZE_OF_VALUE)] : 0;
    double c = count > 2 ? registers[read_VALUE(values + 2 * ACC_SIZE_OF_VALUE)] : 0;
    double d = count > 3 ? registers[read_VALUE(values + 3 * ACC_SIZE_OF_VALUE)] : 0;
    return give_result(&registers[read_RESULT(at)], acc_compute(opcode, a, b, c, d));
}

/* These run the instruction whose operands start at `at`. */
#define RUN_PURE(name, operands) run_pure(machine, ACC_OP_##name, at, ACC_OPERANDS_SIZE operands)
#define RUN_IMPURE(name, operands) acc_op_##name(machine, object PASS_OPERANDS operands)

#endif
