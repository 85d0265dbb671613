/* Runs the instructions that few frames have, or that take long anyway. Here they are compiled for
 * size, and they leave the inner loop small. */
#include "runtime/vm/dispatch.h"

COLD NEVER_INLINE Outcome acc_run_rare(RUNNING, Code instruction) {
    Code at = instruction + 1;
    switch (*instruction) {
#define X(name, mnemonic, purity, flow, ends_line, operands, sentence) \
    case ACC_OP_##name:                                                \
        if (is_common(ACC_OP_##name, ACC_FLOW_##flow))                 \
            break;                                                     \
        return RUN_##purity(name, operands);
        ACC_INSTRUCTIONS(X)
#undef X
    }
    return go_on();
}
