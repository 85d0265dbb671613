/* Reads an instruction's operands from the code, and hands them to its meaning. The verifier has
 * proved that each one names something that exists, so nothing is checked here. */
#ifndef ACC_VM_OPERANDS_H
#define ACC_VM_OPERANDS_H

#include "runtime/vm/machine.h"

/* read_BYTE, read_SHORT and so on give an operand as it is stored. */
#define X(name, letter, type)                 \
    ALWAYS_INLINE type read_##name(Code at) { \
        type operand;                         \
        memcpy(&operand, at, sizeof operand); \
        return operand;                       \
    }
ACC_OPERANDS(X)
#undef X

ALWAYS_INLINE Code label_target(const Machine *machine, uint16_t label) {
    uint32_t offset;
    memcpy(&offset, machine->labels + label * sizeof offset, sizeof offset);
    return machine->code + offset;
}

/* What a meaning is given for each kind of operand. Each begins with the comma that parts it from
 * the argument before. The last is for the empty names that pad a list of operands. */
// clang-format off
#define PASS_BYTE(at)     , read_BYTE(at)
#define PASS_SHORT(at)    , read_SHORT(at)
#define PASS_INTEGER(at)  , read_INTEGER(at)
#define PASS_FLOAT(at)    , read_FLOAT(at)
#define PASS_COLOR(at)    , read_COLOR(at)
#define PASS_SPRITE(at)   , read_SPRITE(at)
#define PASS_MODE(at)     , read_MODE(at)
#define PASS_CHANNELS(at) , read_CHANNELS(at)
#define PASS_LABEL(at)    , label_target(machine, read_LABEL(at))
#define PASS_DISTANCE(at) , (at) + ACC_SIZE_OF_DISTANCE + read_DISTANCE(at)
#define PASS_VALUE(at)    , machine->registers[read_VALUE(at)]
#define PASS_RESULT(at)   , &machine->registers[read_RESULT(at)]
#define PASS_VARIABLE(at) , read_VARIABLE(at)
#define PASS_LOCAL(at)    , &object->slots[machine->variable_count + read_LOCAL(at)]
#define PASS_BLOCK(at)    , &object->slots[machine->variable_count + read_BLOCK(at)]
#define PASS_EVENT(at)    , read_EVENT(at)
#define PASS_CUE(at)      , read_CUE(at)
#define PASS_BOX_KIND(at) , read_BOX_KIND(at)
#define PASS_FONT(at)     , read_FONT(at)
#define PASS_STRING(at)   , read_STRING(at)
#define PASS_EASE(at)     , read_EASE(at)
#define PASS_FIELD(at)    , read_FIELD(at)
#define PASS_GLOBAL(at)   , read_GLOBAL(at)
#define PASS_MARK(at)     , read_MARK(at)
#define PASS_SLOT(at)     , &object->slots[read_SLOT(at)]
#define PASS_RESULTS(at)  , &machine->registers[read_RESULTS(at)]
#define PASS_TABLE(at)    , read_TABLE(at)
#define PASS_(at)

/* The arguments for a row's operands, which start at `at`. PASS_OPERANDS(CUE, VALUE) is
 *
 *     , read_CUE(at), machine->registers[read_VALUE(at + 2)] */
#define PASS_OPERANDS(...) PASS_EIGHT(__VA_ARGS__, , , , , , , , )
#define PASS_EIGHT(a, b, c, d, e, f, g, h, ...)           \
    PASS_##a(at)                                          \
    PASS_##b(at + ACC_OPERANDS_SIZE(a))                   \
    PASS_##c(at + ACC_OPERANDS_SIZE(a, b))                \
    PASS_##d(at + ACC_OPERANDS_SIZE(a, b, c))             \
    PASS_##e(at + ACC_OPERANDS_SIZE(a, b, c, d))          \
    PASS_##f(at + ACC_OPERANDS_SIZE(a, b, c, d, e))       \
    PASS_##g(at + ACC_OPERANDS_SIZE(a, b, c, d, e, f))    \
    PASS_##h(at + ACC_OPERANDS_SIZE(a, b, c, d, e, f, g))
// clang-format on

#endif
