/* Rewrites finished code so that it runs faster and gives the same results, bit for bit.
 *
 * Only arithmetic and the reading of variables change. An instruction that draws, faults or ends a
 * frame stays one instruction, on its line, so live reload and blending see the same program. */
#ifndef ACC_COMPILER_OPTIMIZER_OPTIMIZER_H
#define ACC_COMPILER_OPTIMIZER_OPTIMIZER_H

#include "acc/compiler/assembler.h"

/* Call this just before assembler_finish. `sprites` may be NULL. */
void optimize(Assembler *assembler, const acc_sprites *sprites);

#endif
