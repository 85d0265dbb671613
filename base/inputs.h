/* The files and folders that some work has read, kept to tell later whether any has changed. */
#ifndef ACC_BASE_INPUTS_H
#define ACC_BASE_INPUTS_H

#include "base/memory.h"
#include "runtime/io/file.h"

typedef struct Input {
    const char *path;
    acc_stamp stamp;
    uint64_t digest;        /* of what it held, or 0 where the stamp has to do */
    bool recent;            /* so new that another edit could have left the stamp the same */
    bool has_dangling_link; /* a folder whose stamp will not show that the link's target appears */
} Input;

/* Empty when zeroed. */
typedef struct Inputs {
    ARRAY(Input) all;
    Arena paths;
    size_t sorted_count;
    const struct Rechecked *rechecked; /* may be NULL; it spares looking at its paths again */
    const char *root; /* may be NULL; versions stay the same however this folder is spelt */
    bool stamps_only; /* for work that only guards its inputs, and never asks what changed */
} Inputs;

/* The XXH3 of a regular file's bytes, or 0 if it cannot be read. */
uint64_t file_digest(const char *path);

/* Whether a file is empty or ends in zeros, as one does whose data never reached the disk. */
bool file_seems_zeroed(const char *path);

/* A path as it is now, not yet added. If it does not exist, errno says why. */
Input inputs_look(const Inputs *inputs, const char *path);

/* Both give a result that is good until the next call, and whose `path` lasts with the inputs.
 * Note a path just before reading it, so that no edit falls between the two unseen. */
const Input *inputs_add(Inputs *inputs, Input input);
const Input *inputs_note(Inputs *inputs, const char *path);
void inputs_add_all(Inputs *inputs, const Inputs *more);

/* A number that stands for what a file held when it was looked at: in any run, the same version
 * means the same bytes. It is 0 if nothing vouches for them. */
uint64_t inputs_version(const Inputs *inputs, const Input *file);

/* The first input that no longer holds what it did, or NULL. Those before it get fresh stamps. */
const Input *inputs_changed(Inputs *inputs);

/* The inputs of an earlier run that have just been found unchanged. */
typedef struct Rechecked Rechecked;

/* Looks at all the inputs, on that many threads, as inputs_changed does. If any has changed, it
 * takes them over and leaves them empty. Otherwise it gives NULL, and they have fresh stamps. */
Rechecked *inputs_recheck(Inputs *inputs, uint32_t threads);
void rechecked_free(Rechecked *rechecked);

/* The input that is this file, under whatever name, or NULL. */
const Input *inputs_find(const Inputs *inputs, const acc_stamp *stamp);

/* Puts them in an order in which inputs_find is quick. */
void inputs_sort(Inputs *inputs);

void inputs_free(Inputs *inputs);

#endif
