/* Which of a script's inputs and variables matter to an event. They are declared for the whole
 * script, and a large one has hundreds. Code counts if any path leads to it, taken or not. */
#ifndef ACC_RUN_USES_H
#define ACC_RUN_USES_H

#include "acc/run/run.h"

/* For each input, numbered as by run_input_at: whether it can make a difference to the run, whose
 * events must have been resolved. Free the array. */
bool *inputs_used(const Run *run, const acc_program *program);

/* For each top-level variable: whether an object in that event can read it or assign to it. Free
 * the array. */
bool *variables_used(const acc_program *program, uint32_t event);

#endif
