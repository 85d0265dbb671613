/* The meanings of the instructions that only the optimiser makes: those that fetch values which
 * were worked out before, and those that do the work of two others. */
#ifndef ACC_VM_OP_OPTIMIZED_H
#define ACC_VM_OP_OPTIMIZED_H

#include "runtime/vm/op_control.h"

/* False if the row would reach past the constants, as only damaged code or a damaged snapshot can
 * make it. */
ALWAYS_INLINE bool read_row(const Machine *machine, double *results, uint32_t table, uint32_t row,
                            uint8_t width) {
    uint64_t first = table + (uint64_t)row * width;
    if (UNLIKELY(first > machine->last_row))
        return false;
    memcpy(results, machine->registers + first, ACC_ROW_WIDTH * sizeof *results);
    return true;
}

/* A block's index or count. Unlike a cast, this is safe for any number. */
ALWAYS_INLINE uint32_t as_integer(double whole) {
    return (uint32_t)acc_color_bits(whole);
}

ALWAYS_INLINE Outcome acc_op_ROW(RUNNING, double *results, const double *block, uint32_t table,
                                 uint8_t width) {
    return read_row(machine, results, table, as_integer(block[0]), width)
               ? go_on()
               : fault(ACC_FAULT_OUT_OF_RANGE);
}

/* The table has the rows for a block of `least` rounds, then those for one of a round more, and so
 * on. */
ALWAYS_INLINE Outcome acc_op_ROW_COUNTED(RUNNING, double *results, const double *block,
                                         uint32_t table, uint8_t width, uint8_t least, uint8_t most,
                                         Code past) {
    uint64_t count = acc_color_bits(block[1]);
    uint32_t row = (uint32_t)((count - least) * (count + least - 1) / 2) + as_integer(block[0]);
    return jump_if(count >= least && count <= most && read_row(machine, results, table, row, width),
                   past);
}

/* Live reload can move an object to another round than the one that its `frame` suggests. */
ALWAYS_INLINE Outcome acc_op_ROW_TIMED(RUNNING, double *results, const double *block,
                                       uint32_t table, uint8_t width, int16_t first_frame,
                                       Code past) {
    double frame;
    acc_op_FRAME(machine, object, &frame);
    return jump_if(frame == block[0] + first_frame &&
                       read_row(machine, results, table, as_integer(block[0]), width),
                   past);
}

ALWAYS_INLINE Outcome acc_op_ROW_BY_TIME(RUNNING, double *results, uint8_t is_age, uint32_t table,
                                         uint8_t width, Code past) {
    uint32_t time = machine->state->tick - (is_age ? object->born : object->fired);
    return jump_if(time < ACC_ROWS_BY_TIME && read_row(machine, results, table, time, width), past);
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
