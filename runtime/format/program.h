/* The records of obj.oc. docs/formats.md gives the layout. */
#ifndef ACC_FORMAT_PROGRAM_H
#define ACC_FORMAT_PROGRAM_H

#include "runtime/format/container.h"
#include "runtime/format/instructions.h"

enum {
    ACC_MAX_NAMES = 65535,              /* of each kind, and labels that are jumped to */
    ACC_MAX_SLOTS = ACC_FIRST_CONSTANT, /* each of temporaries, variables and locals */
    ACC_MAX_TEXT = 4096,                /* bytes that one `text` draws, with the NUL */
    ACC_EVENT_SIZE = 3,                 /* event N is the goto at N times this */
    ACC_MAX_CODE_SIZE = INT32_MAX,
};

enum { ACC_NAME_KIND_COUNT = ACC_GLOBALS + 1 };

/* A new table goes at the end. */
enum {
    ACC_PROGRAM_SUMMARY,   /* one acc_program_summary */
    ACC_PROGRAM_CODE,      /* bytes; the last instruction is `end` */
    ACC_PROGRAM_LABELS,    /* uint32_t code offsets */
    ACC_PROGRAM_LINES,     /* acc_code_range with a line; one starts at each jump's target */
    ACC_PROGRAM_FILES,     /* acc_code_range with a file's name */
    ACC_PROGRAM_CONSTANTS, /* double */
    ACC_PROGRAM_VARIABLES, /* double: what each top-level variable starts as */
    ACC_PROGRAM_EVENTS,    /* acc_name_record, as are the next three */
    ACC_PROGRAM_INPUTS,
    ACC_PROGRAM_CUES,
    ACC_PROGRAM_BOX_KINDS,
    ACC_PROGRAM_STRINGS,
    /* Version 2 added these, by which live reload finds an object's place and variables again. */
    ACC_PROGRAM_VARIABLE_NAMES, /* acc_name_record, for each top-level variable */
    ACC_PROGRAM_LOCALS,         /* acc_local_record, rising by start */
    ACC_PROGRAM_SECTIONS,       /* acc_code_range with the name of a top-level label */
    /* It also added these. */
    ACC_PROGRAM_GLOBALS,       /* acc_name_record */
    ACC_PROGRAM_GLOBAL_VALUES, /* double: what the globals start as */
    ACC_PROGRAM_TABLE_COUNT
};

extern const acc_container acc_program_container;

typedef struct acc_program_summary {
    uint32_t sprites_key; /* of the table that it was compiled for; 0 for any */
    uint16_t temporaries, locals;
} acc_program_summary;

/* Gives a value to the code from `offset` up to the next range. A table of them rises by offset. */
typedef struct acc_code_range {
    uint32_t offset, value;
} acc_code_range;

enum {
    ACC_NAME_COLOR = 1,      /* the input, global, variable or local holds a colour */
    ACC_NAME_SPRITE = 2,     /* the variable or local may hold a sprite's number */
    ACC_NAME_REASSIGNED = 4, /* the local is assigned to after its declaration */
    ACC_NAME_TEXT = 8,       /* the input, global or variable holds a text, as text_pool.h says */
    ACC_NAME_INDEX = 16,     /* the local is the index of a `repeat` */
    /* No file has these two. acc_assets_reload sets them in the tables that it rearranges. */
    ACC_NAME_REMOVED = 0x4000, /* the record only keeps its number from being used again */
    ACC_NAME_MOVED = 0x8000,   /* the event had the number `index` in the file */
};

typedef struct acc_name_record {
    uint32_t name;  /* an offset in the strings */
    uint16_t index; /* of an input's variable, of a global's value, or of a variable or local */
    uint16_t flags;
} acc_name_record;

/* A local has its name while the object is in the code from `start` up to `end`. */
typedef struct acc_local_record {
    uint32_t start, end;
    acc_name_record local;
} acc_local_record;

/* Which of the program's tables holds the names of a kind. */
static inline int acc_names_table(acc_name_kind kind) {
    static const uint8_t tables[ACC_NAME_KIND_COUNT] = {ACC_PROGRAM_EVENTS, ACC_PROGRAM_INPUTS,
                                                        ACC_PROGRAM_CUES, ACC_PROGRAM_BOX_KINDS,
                                                        ACC_PROGRAM_GLOBALS};
    return tables[kind];
}

acc_program_summary acc_summary_of(const acc_program *program);
acc_name_record acc_name_record_at(const acc_program *program, acc_name_kind kind, uint32_t number);
uint32_t acc_variable_count(const acc_program *program);
uint32_t acc_label_offset(const acc_program *program, uint32_t label);

/* The text that a starting value stands for, if it has ACC_NAME_TEXT. Any number is safe. */
const char *acc_initial_text(const acc_program *program, double value);

/* The offset of the `goto` at which an event starts. */
uint32_t acc_event_offset(const acc_program *program, uint32_t event);

/* For a table whose records begin with a rising code offset: how many are at or before this one. */
uint32_t acc_records_up_to(acc_table table, size_t record_size, uint32_t offset);

/* The range that holds the offset, or zeros. */
acc_code_range acc_range_at(acc_table ranges, uint32_t offset);

#endif
