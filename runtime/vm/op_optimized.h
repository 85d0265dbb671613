/* The meanings of the instructions that only the optimiser makes: those that fetch values which
 * were worked out before, and those that do the work of two others. */
#ifndef ACC_VM_OP_OPTIMIZED_H
#define ACC_VM_OP_OPTIMIZED_H

#include "runtime/vm/op_control.h"

ALWAYS_INLINE Outcome acc_op_ROW(RUNNING, double *results, const double *block, uint32_t table,
                                 uint8_t width) {
    uint64_t row = table + (uint64_t)(uint32_t)acc_color_bits(block[0]) * width;
    /* Only damaged code or a damaged snapshot has an index that leads past the constants. */
    if (UNLIKELY(row > machine->last_row))
        return fault(ACC_FAULT_OUT_OF_RANGE);
    memcpy(results, machine->registers + row, ACC_ROW_WIDTH * sizeof *results);
    return go_on();
}

/* Live reload can move an object to another round than the one that its `frame` suggests. */
ALWAYS_INLINE Outcome acc_op_ROW_TIMED(RUNNING, double *results, const double *block,
                                       uint32_t table, uint8_t width, int16_t first_frame,
                                       Code past) {
    double frame;
    acc_op_FRAME(machine, object, &frame);
    return jump_if(frame == block[0] + first_frame &&
                       !acc_op_ROW(machine, object, results, block, table, width).faults,
                   past);
}

ALWAYS_INLINE Outcome acc_op_GATHER(RUNNING, double *results, const double *a, const double *b,
                                    const double *c, const double *d) {
    results[0] = *a;
    results[1] = *b;
    results[2] = *c;
    results[3] = *d;
    return go_on();
}

ALWAYS_INLINE Outcome acc_op_RECALL(RUNNING, double *results, const double *a, const double *b,
                                    const double *c, const double *d, Code past) {
    bool is_known = !isnan(*a);
    acc_op_GATHER(machine, object, results, a, b, c, d);
    return jump_if(is_known, past);
}

ALWAYS_INLINE Outcome acc_op_ADD_SET(RUNNING, double *result, double *slot, double a, double b) {
    return give_result(result, *slot = a + b);
}

ALWAYS_INLINE Outcome acc_op_JUMP_UNLESS_LESS(RUNNING, double a, double b, Code target) {
    return jump_if(!(a < b), target);
}

ALWAYS_INLINE Outcome acc_op_JUMP_UNLESS_AT_MOST(RUNNING, double a, double b, Code target) {
    return jump_if(!(a <= b), target);
}

ALWAYS_INLINE Outcome acc_op_JUMP_UNLESS_EQUAL(RUNNING, double a, double b, Code target) {
    return jump_if(!(a == b), target);
}

#endif
