/* How instructions are stored: an opcode byte and then its operands, unaligned. */
#ifndef ACC_FORMAT_INSTRUCTIONS_H
#define ACC_FORMAT_INSTRUCTIONS_H

#include "runtime/format/instruction_list.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The kinds of operand: X(name, letter in a signature, type in the code) */
#define ACC_OPERANDS(X)                                                                   \
    X(BYTE, 'b', uint8_t)                                                                 \
    X(SHORT, 'h', int16_t)                                                                \
    X(INTEGER, 'i', int32_t)                                                              \
    X(FLOAT, 'f', float)       /* finite */                                               \
    X(COLOR, 'c', uint32_t)    /* 0xAARRGGBB */                                           \
    X(SPRITE, 's', uint16_t)   /* checked when it is drawn */                             \
    X(MODE, 'm', uint8_t)      /* acc_mode */                                             \
    X(CHANNELS, 'n', uint8_t)  /* ACC_RED and so on */                                    \
    X(LABEL, 'l', uint16_t)    /* an index in the table of labels */                      \
    X(DISTANCE, 'j', int32_t)  /* to a jump's target, from the end of this operand */     \
    X(VALUE, 'v', uint32_t)    /* a register to read */                                   \
    X(RESULT, 'r', uint32_t)   /* a register to write, so a temporary */                  \
    X(VARIABLE, 'g', uint16_t) /* the number of a top-level variable */                   \
    X(LOCAL, 'o', uint16_t)    /* the number of a variable within a block */              \
    X(BLOCK, 'k', uint16_t)    /* two locals: a counted block's index, then its count */  \
    X(EVENT, 'E', uint16_t)                                                               \
    X(CUE, 'C', uint16_t)                                                                 \
    X(BOX_KIND, 'B', uint16_t)                                                            \
    X(FONT, 'F', uint16_t)                                                                \
    X(STRING, 'S', uint32_t)                                                              \
    X(EASE, 'e', uint8_t)                                                                 \
    X(FIELD, 'p', uint8_t) /* acc_field */                                                \
    X(GLOBAL, 'G', uint16_t)                                                              \
    X(MARK, 'M', uint16_t)    /* a name of marks in sprites.dat */                        \
    X(SLOT, 'x', uint16_t)    /* a variable; or after those, a local */                   \
    X(RESULTS, 'R', uint32_t) /* the first of up to ACC_ROW_WIDTH temporaries to write */ \
    X(TABLE, 't', uint32_t)   /* the register of a table's first constant */

typedef enum acc_opcode {
#define X(name, ...) ACC_OP_##name,
    ACC_INSTRUCTIONS(X)
#undef X
        ACC_OP_COUNT
} acc_opcode;

typedef enum acc_operand {
#define X(name, letter, type) ACC_OPERAND_##name = (letter),
    ACC_OPERANDS(X)
#undef X
} acc_operand;

/* To yield is to end the frame, and to go on in the next step. */
typedef enum acc_flow {
    ACC_FLOW_NEXT,         /* to the next instruction */
    ACC_FLOW_BRANCH,       /* to its target or to the next instruction */
    ACC_FLOW_JUMP,         /* to its target */
    ACC_FLOW_YIELD,        /* yields, and then as NEXT */
    ACC_FLOW_YIELD_BRANCH, /* yields, and then as BRANCH */
    ACC_FLOW_YIELD_JUMP,   /* yields, and then as JUMP */
    ACC_FLOW_END,          /* nowhere: the object ends */
} acc_flow;

static inline bool acc_flow_yields(acc_flow flow) {
    return flow == ACC_FLOW_YIELD || flow == ACC_FLOW_YIELD_BRANCH || flow == ACC_FLOW_YIELD_JUMP;
}

/* Whether the next instruction can be the next to run. */
static inline bool acc_flow_falls_through(acc_flow flow) {
    return flow != ACC_FLOW_JUMP && flow != ACC_FLOW_YIELD_JUMP && flow != ACC_FLOW_END;
}

enum { ACC_MAX_OPERANDS = 8, ACC_MAX_INSTRUCTION_SIZE = 1 + 4 * ACC_MAX_OPERANDS };

/* The macros that take a row's operands pad the list to eight with empty names. So these constants
 * also exist for the empty name. */
enum {
#define X(name, letter, type) ACC_SIZE_OF_##name = sizeof(type), ACC_LETTER_OF_##name = (letter),
    ACC_OPERANDS(X)
#undef X
        ACC_SIZE_OF_ = 0,
    ACC_LETTER_OF_ = '\0'
};

/* ACC_OPERANDS_SIZE(SPRITE, SHORT) is the bytes that those operands take. */
#define ACC_OPERANDS_SIZE(...) ACC_SIZE_OF_EIGHT(__VA_ARGS__, , , , , , , , )
#define ACC_SIZE_OF_EIGHT(a, b, c, d, e, f, g, h, ...)                                         \
    (ACC_SIZE_OF_##a + ACC_SIZE_OF_##b + ACC_SIZE_OF_##c + ACC_SIZE_OF_##d + ACC_SIZE_OF_##e + \
     ACC_SIZE_OF_##f + ACC_SIZE_OF_##g + ACC_SIZE_OF_##h)

/* A row of the list. It has arrays and no pointers, so that the table stays read-only. */
typedef struct acc_instruction_form {
    char signature[ACC_MAX_OPERANDS + 1]; /* the letter of each operand */
    uint8_t size;                         /* in bytes, with the opcode */
    uint8_t flow;                         /* acc_flow */
    bool is_pure : 1, ends_line : 1;
} acc_instruction_form;

extern const acc_instruction_form acc_instruction_forms[ACC_OP_COUNT];
extern const char *const acc_mnemonics[ACC_OP_COUNT];

/* An instruction taken apart. A double holds any operand exactly. */
typedef struct acc_instruction {
    acc_opcode opcode;
    double operands[ACC_MAX_OPERANDS];
} acc_instruction;

/* Returns the instruction's size, or 0 if `size` bytes do not start with a whole, known one. */
size_t acc_decode(const uint8_t *code, size_t size, acc_instruction *instruction);

/* Each operand must be in its type's range. Returns the instruction's size. */
size_t acc_encode(acc_opcode opcode, const double *operands, uint8_t *code);

/* Arithmetic reads and writes registers, which are one array of doubles so that an operand costs
 * a single look-up. The temporaries come first, and last for one object's step. */
enum { ACC_FIRST_CONSTANT = 1024 };

/* How many temporaries a `row` writes, and a `gather` or `recall`. */
enum { ACC_ROW_WIDTH = 8, ACC_GATHER_WIDTH = 4 };

/* The rows of a table that `row.by.time` reads. */
enum { ACC_ROWS_BY_TIME = 256 };

/* An ease is 0 for linear, or 1 + 3 * its curve + its direction. */
#define ACC_CURVES(X) \
    X(quad) X(cubic) X(sine) X(expo) X(back) X(elastic) X(bounce) X(quart) X(quint) X(circ)
enum { ACC_EASE_IN, ACC_EASE_OUT, ACC_EASE_INOUT, ACC_EASE_COUNT = 1 + 3 * 10 };

/* What a script can name after `self.`. */
#define ACC_FIELDS(X) X(x) X(y) X(sx) X(sy) X(rot) X(color) X(depth) X(facing)
typedef enum acc_field {
#define X(name) ACC_FIELD_##name,
    ACC_FIELDS(X)
#undef X
        ACC_FIELD_COUNT
} acc_field;

/* The last operand of `spawn.as`. */
enum { ACC_SPAWN_INHERIT = 1, ACC_SPAWN_ATTACHED = 2 };

/* Groups and clips that may be open at once. */
enum { ACC_MAX_GROUPS = 32 };

#endif
