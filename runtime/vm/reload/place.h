/* Where an object waits between two frames, and the like place in another build's code. */
#ifndef ACC_VM_RELOAD_PLACE_H
#define ACC_VM_RELOAD_PLACE_H

#include "runtime/vm/state.h"

/* The code from one top-level label up to the next. Version 1 files name no labels but their
 * events, so there a section runs from one event to the next. */
typedef struct Section {
    uint32_t start, end;
} Section;

/* An instruction that ends a frame.
 *
 * An effect is a `spawn`, an `emit` or an `end attached`: what must be neither run twice nor
 * skipped. Effects are compared by their sum, to which each adds a number that stands for it. */
typedef struct Yield {
    acc_opcode opcode;
    uint32_t after;   /* where an object waits to go on with what follows */
    uint32_t target;  /* the top of the block that it closes, or 0 if it closes none */
    uint32_t digest;  /* of the opcodes that lead up to it, as far as optimising keeps them */
    uint32_t effects; /* that lead up to it, whether or not a condition guards them */
    uint32_t block;   /* for an `over`, the local that holds its index */
} Yield;

/* An `over` or `repeat` that an object is in. */
typedef struct Block {
    acc_opcode opcode;
    uint32_t top;  /* the offset of its body */
    uint32_t slot; /* of its index, among the object's slots; its count is in the next */
    double index, count;
} Block;

enum { ACC_MAX_TRACKED_BLOCKS = 32 };

typedef struct Place {
    uint32_t resume;
    uint8_t counter;
    uint32_t block_count;
    Block blocks[ACC_MAX_TRACKED_BLOCKS]; /* innermost first */
} Place;

Section acc_section_at(const acc_program *program, uint32_t offset);

void acc_find_place(const acc_program *program, const Object *object, Place *place);

/* Whether an object of the same program is at the place, with each block at the same round. */
bool acc_is_at(const Object *object, const Place *place);

/* Finds the first yield from `offset` up to `end`. If there is none, it gives false and sets only
 * the effects. */
bool acc_next_yield(const acc_program *program, uint32_t offset, uint32_t end, Yield *yield);

/* The number of rounds of a block, or 0 if that is not a constant. */
double acc_constant_count(const acc_program *program, const Block *block);

/* Makes a block work out again what it keeps from its first frame, as an edit may change that.
 * An object that was about to enter such a `hold` is moved to its top, as in a Place. */
void acc_forget_hoisted(const acc_program *program, Object *object);

/* The offset in `program` that stands for `resume` in `old`, by the shape of the code alone; or 0
 * if nothing does. It is exact wherever the section has kept its yields. */
uint32_t acc_match_resume(const acc_program *old, uint32_t resume, const acc_program *program);

#endif
