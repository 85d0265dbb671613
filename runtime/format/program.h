/* The records of obj.oc. docs/formats.md gives the layout. */
#ifndef ACC_FORMAT_PROGRAM_H
#define ACC_FORMAT_PROGRAM_H

#include "runtime/format/container.h"
#include "runtime/format/instructions.h"

enum {
    ACC_MAX_NAMES = 65535,              /* of each kind, and labels that are jumped to */
    ACC_MAX_SLOTS = ACC_FIRST_CONSTANT, /* each of temporaries, variables and locals */
    ACC_MAX_TEXT = 1024,                /* bytes that one `text` draws, with the NUL */
    ACC_EVENT_SIZE = 3,                 /* event N is the goto at N times this */
    ACC_MAX_CODE_SIZE = INT32_MAX,
};

enum {
    ACC_PROGRAM_SUMMARY,   /* one acc_program_summary */
    ACC_PROGRAM_CODE,      /* bytes; the last instruction is `end` */
    ACC_PROGRAM_LABELS,    /* uint32_t code offsets */
    ACC_PROGRAM_LINES,     /* acc_mark with a line; each jump's target has one */
    ACC_PROGRAM_FILES,     /* acc_mark with a file's name */
    ACC_PROGRAM_CONSTANTS, /* double */
    ACC_PROGRAM_VARIABLES, /* double: what each top-level variable starts as */
    ACC_PROGRAM_NAMES,     /* acc_name_record: a table for each acc_name_kind */
    ACC_PROGRAM_STRINGS = ACC_PROGRAM_NAMES + ACC_BOX_KINDS + 1,
    ACC_PROGRAM_TABLE_COUNT
};

extern const acc_container acc_program_container;

typedef struct acc_program_summary {
    uint32_t sprites_key; /* of the table that it was compiled for; 0 for any */
    uint16_t temporaries, locals;
} acc_program_summary;

/* Says something of the code from `offset` up to the next mark. Marks rise by offset. */
typedef struct acc_mark {
    uint32_t offset, value;
} acc_mark;

/* After an original instruction the line is taken to be the next, so most lines need no mark. */
static inline bool acc_ends_line(acc_opcode opcode) {
    return opcode <= ACC_OP_COUNTJUMP;
}

typedef struct acc_name_record {
    uint32_t name;
    uint16_t variable, is_color; /* of an input; 0 for other names */
} acc_name_record;

acc_program_summary acc_summary_of(const acc_program *program);
acc_name_record acc_name_record_at(const acc_program *program, acc_name_kind kind, uint32_t number);
uint32_t acc_variable_count(const acc_program *program);
uint32_t acc_label_offset(const acc_program *program, uint32_t label);

/* The last mark at or before the offset, or zeros. */
acc_mark acc_mark_before(acc_table marks, uint32_t offset);

#endif
