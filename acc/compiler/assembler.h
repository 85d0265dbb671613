/* Gathers instructions and tables into obj.oc. It knows nothing of the language. */
#ifndef ACC_COMPILER_ASSEMBLER_H
#define ACC_COMPILER_ASSEMBLER_H

#include "base/source.h"
#include "runtime/format/program.h"

/* A place in the code that jumps may name before it is known. */
typedef uint32_t Target;

#define UNPLACED UINT32_MAX

typedef struct TargetRecord {
    uint32_t offset;      /* or UNPLACED */
    uint32_t next_branch; /* the first branch at or after it */
} TargetRecord;

typedef enum BranchKind {
    BRANCH_STOPS, /* ends the frame or the object */
    BRANCH_ALWAYS,
    BRANCH_MAYBE,
    BRANCH_NEVER,
} BranchKind;

/* An instruction after which the next to run need not be the next in the code. */
typedef struct Branch {
    uint32_t end; /* the offset after it */
    Target target;
    uint8_t kind;      /* BranchKind */
    bool has_distance; /* its last operand, which is filled in at the end */
} Branch;

typedef struct EventRecord {
    uint32_t label, line, file;
} EventRecord;

typedef ARRAY(acc_code_range) Ranges;

/* Empty when zeroed. Offsets count from after the table of events, whose size is known last. */
typedef struct Assembler {
    Buffer code, strings;
    size_t instruction_count;
    ARRAY(TargetRecord) targets;
    ARRAY(Branch) branches;
    size_t branches_at_target; /* how many there were when the last target was placed */
    ARRAY(Target) labels;
    ARRAY(EventRecord) events;
    ARRAY(double) constants, variables, global_values;
    ARRAY(acc_name_record) names[ACC_NAME_KIND_COUNT], variable_names;
    ARRAY(acc_local_record) locals;
    ARRAY(uint32_t) open_locals; /* the records of the locals in scope, oldest first */
    Ranges sections;
    acc_program_summary summary;

    uint32_t line, file; /* the source of the next instruction; the compiler sets these */
    Ranges lines, files;
    struct {
        size_t offset;
        uint32_t implied_line; /* of the next, unless a new range says otherwise */
        bool at_target;        /* a target has been placed since */
        bool falls_through;    /* the next can be run into */
    } last;                    /* instruction */
} Assembler;

/* The operands are those of the opcode's signature. */
void assemble(Assembler *assembler, acc_opcode opcode, const double *operands);

/* `end` or `frameend`. */
void assemble_stop(Assembler *assembler, acc_opcode opcode);

/* Notes that the last instruction stops or jumps. */
void assemble_branch(Assembler *assembler, BranchKind kind, Target target);

/* Makes the last instruction write its result to `to`, if it alone gives `from` its value. */
bool redirect_result(Assembler *assembler, uint32_t from, uint32_t to);

/* Drops the code of an expression. `before` is a copy of the assembler from its start. */
void assembler_rewind(Assembler *assembler, const Assembler *before);

/* Moves the code, with its branches, lines and files, to an assembler of its own, so that it can be
 * assembled again. */
Assembler assembler_take_code(Assembler *assembler);

Target target_new(Assembler *assembler);
void target_place(Assembler *assembler, Target target);

uint32_t add_constant(Assembler *assembler, double value); /* gives its register */
uint32_t add_string(Assembler *assembler, const char *text);

/* Gives the index of a new top-level variable. */
uint32_t add_variable(Assembler *assembler, const char *name, double initial, uint16_t flags);

/* Gives the number of a new global. There may be ACC_MAX_SLOTS of them. */
uint32_t add_global(Assembler *assembler, const char *name, double initial, uint16_t flags);

/* The next calls only describe the code, for live reload. */

/* Names the code from here to the next section, after a top-level label that was just placed. */
void add_section(Assembler *assembler, const char *name);

/* Names a local that has just been given its first value. */
void add_local(Assembler *assembler, const char *name, uint32_t index, uint16_t flags);

/* Ends the scope of the locals whose index is `first` or more. */
void end_locals(Assembler *assembler, uint32_t first);

/* Notes that a variable or local may hold a sprite's number. A local's record is its place among
 * all that add_local has named. */
void note_sprite_variable(Assembler *assembler, bool is_local, uint32_t record);

/* About what the file would take now. */
static inline size_t assembled_size(const Assembler *assembler) {
    return assembler->code.count + assembler->strings.count +
           assembler->constants.count * sizeof(double) +
           assembler->lines.count * sizeof(acc_code_range) +
           assembler->locals.count * sizeof(acc_local_record);
}

/* Writes the file. All targets must be placed. */
void assembler_finish(Assembler *assembler, Buffer *bytes);
void assembler_free(Assembler *assembler);

/* flow.c: calls `found` with a backward jump of each loop from which no stop can be reached. A
 * jump to a target that was never placed counts as a stop. */
void find_endless_loops(const Assembler *assembler, void (*found)(void *context, uint32_t branch),
                        void *context);

#endif
