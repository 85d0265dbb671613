/* The files and folders that some work has read, kept to tell later whether any has changed. */
#ifndef ACC_PROJECT_INPUTS_H
#define ACC_PROJECT_INPUTS_H

#include "grammar/memory.h"
#include "runtime/io/file.h"

typedef struct Input {
    const char *path;
    acc_stamp stamp;
    uint64_t digest; /* of what it held, where the stamp alone cannot tell; otherwise 0 */
} Input;

/* Empty when zeroed. */
typedef struct Inputs {
    ARRAY(Input) all;
    Arena paths;
} Inputs;

/* Call this just before reading a path, whether or not it exists. If it does not, errno says why.
 * The result is good until the next call, and its `path` as long as the inputs. */
const Input *inputs_note(Inputs *inputs, const char *path);
void inputs_add(Inputs *inputs, Input input);

/* The first input that is no longer as it was noted, or NULL. */
const Input *inputs_changed(const Inputs *inputs);

/* The input that is this file, under whatever name, or NULL. */
const Input *inputs_find(const Inputs *inputs, const acc_stamp *stamp);

void inputs_free(Inputs *inputs);

#endif
