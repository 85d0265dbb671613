/* Finds the variables and globals that are named in the code that an event leads to. */
#include "acc/run/uses.h"

#include "acc/run/code_walk.h"
#include "acc/run/inputs.h"

#include <stdlib.h>

/* What an instruction does with the variables of the object that runs it. */
typedef enum Access { ACCESS_NONE, ACCESS_READ, ACCESS_WRITE } Access;

static Access access_of(const acc_instruction *instruction) {
    switch (instruction->opcode) {
    case ACC_OP_GIVE:
        return ACCESS_NONE;
    case ACC_OP_KEEP_TEXT:
        return instruction->operands[1] != 0 ? ACCESS_NONE : ACCESS_WRITE;
    case ACC_OP_SET:
    case ACC_OP_ADD_SET:
        return ACCESS_WRITE;
    default:
        return ACCESS_READ;
    }
}

/* Marks the variables that the instruction names, if any. A slot past them is a local. */
static void mark_variables(const acc_program *program, const acc_instruction *instruction,
                           bool *marks) {
    const char *signature = acc_instruction_forms[instruction->opcode].signature;
    for (int i = 0; signature[i]; i++)
        if ((signature[i] == ACC_OPERAND_VARIABLE || signature[i] == ACC_OPERAND_SLOT) &&
            instruction->operands[i] < acc_variable_count(program))
            marks[(uint32_t)instruction->operands[i]] = true;
}

bool *variables_used(const acc_program *program, uint32_t event) {
    bool *used = memory_zeroed(acc_variable_count(program), sizeof *used);
    CodeWalk walk = code_walk_new(program);
    code_walk_add(&walk, acc_event_offset(program, event));
    for (acc_instruction instruction; code_walk_next(&walk, &instruction);)
        if (access_of(&instruction) != ACCESS_NONE)
            mark_variables(program, &instruction, used);
    code_walk_free(&walk);
    return used;
}

/* A run sets the inputs of its first object alone. That object can read them, and so can its own
 * attached children, through `parent`. Every object can read the globals. */
typedef enum Reader { FIRST_OBJECT, ATTACHED_CHILD, OTHER_OBJECT, READER_COUNT } Reader;

typedef struct Reads {
    const acc_program *program;
    CodeWalk walks[READER_COUNT];
    bool *variables, *globals;
} Reads;

static void note_reads(Reads *reads, Reader reader, const acc_instruction *instruction) {
    bool reads_first_object = reader == FIRST_OBJECT ? access_of(instruction) == ACCESS_READ
                                                     : reader == ATTACHED_CHILD &&
                                                           instruction->opcode == ACC_OP_GET_PARENT;
    if (reads_first_object)
        mark_variables(reads->program, instruction, reads->variables);
    int32_t global = operand_of_kind(instruction, ACC_OPERAND_GLOBAL);
    if (global != ACC_NOT_FOUND)
        reads->globals[global] = true;
}

static void follow_spawn(Reads *reads, Reader reader, const acc_instruction *instruction) {
    int32_t event = operand_of_kind(instruction, ACC_OPERAND_EVENT);
    if (event == ACC_NOT_FOUND || instruction->opcode == ACC_OP_FIRE)
        return;
    bool attaches = reader == FIRST_OBJECT && instruction->opcode == ACC_OP_SPAWN_AS &&
                    operand_of_kind(instruction, ACC_OPERAND_BYTE) & ACC_SPAWN_ATTACHED;
    code_walk_add(&reads->walks[attaches ? ATTACHED_CHILD : OTHER_OBJECT],
                  acc_event_offset(reads->program, (uint32_t)event));
}

static void find_reads(Reads *reads, const Run *run) {
    const acc_program *program = reads->program;
    for (Reader reader = 0; reader < READER_COUNT; reader++)
        reads->walks[reader] = code_walk_new(program);
    CodeWalk *first = &reads->walks[FIRST_OBJECT];
    code_walk_add(first, acc_event_offset(program, run->event.number));
    for (size_t i = 0; i < run->fires.count; i++)
        code_walk_add(first, acc_event_offset(program, run->fires.items[i].event.number));

    /* A walk adds only to itself and to later ones. */
    for (Reader reader = 0; reader < READER_COUNT; reader++) {
        for (acc_instruction instruction; code_walk_next(&reads->walks[reader], &instruction);) {
            note_reads(reads, reader, &instruction);
            follow_spawn(reads, reader, &instruction);
        }
        code_walk_free(&reads->walks[reader]);
    }
}

bool *inputs_used(const Run *run, const acc_program *program) {
    uint32_t inputs = acc_name_count(program, ACC_INPUTS);
    bool *used = memory_zeroed(run_input_count(program), sizeof *used);
    Reads reads = {.program = program,
                   .variables = memory_zeroed(acc_variable_count(program), sizeof(bool)),
                   .globals = used + inputs};
    find_reads(&reads, run);
    for (uint32_t input = 0; input < inputs; input++)
        used[input] = reads.variables[acc_name_record_at(program, ACC_INPUTS, input).index];
    free(reads.variables);
    return used;
}
