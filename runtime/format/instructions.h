/* The instruction set. The compiler, the verifier and the listing all work from these tables.
 *
 * An instruction is an opcode byte and its operands, unaligned. Opcodes are numbered in the order
 * of the rows, so a new row goes at the very end. */
#ifndef ACC_FORMAT_INSTRUCTIONS_H
#define ACC_FORMAT_INSTRUCTIONS_H

#include <stddef.h>
#include <stdint.h>

/* X(name, letter in a signature, type in the code) */
#define ACC_OPERANDS(X)                                                                  \
    X(BYTE, 'b', uint8_t)                                                                \
    X(SHORT, 'h', int16_t)                                                               \
    X(INTEGER, 'i', int32_t)                                                             \
    X(FLOAT, 'f', float)       /* finite */                                              \
    X(COLOR, 'c', uint32_t)    /* 0xAARRGGBB */                                          \
    X(SPRITE, 's', uint16_t)   /* checked when it is drawn */                            \
    X(MODE, 'm', uint8_t)      /* acc_mode */                                            \
    X(CHANNELS, 'n', uint8_t)  /* ACC_RED and so on */                                   \
    X(LABEL, 'l', uint16_t)    /* an index in the table of labels */                     \
    X(DISTANCE, 'j', int32_t)  /* to a jump's target, from the end of this operand */    \
    X(VALUE, 'v', uint32_t)    /* a register to read */                                  \
    X(RESULT, 'r', uint32_t)   /* a register to write, so a temporary */                 \
    X(VARIABLE, 'g', uint16_t) /* the number of a top-level variable */                  \
    X(LOCAL, 'o', uint16_t)    /* the number of a variable within a block */             \
    X(BLOCK, 'k', uint16_t)    /* two locals: a counted block's index, then its count */ \
    X(EVENT, 'E', uint16_t)                                                              \
    X(CUE, 'C', uint16_t)                                                                \
    X(BOX_KIND, 'B', uint16_t)                                                           \
    X(FONT, 'F', uint16_t)                                                               \
    X(STRING, 'S', uint32_t)                                                             \
    X(EASE, 'e', uint8_t)

/* X(name, mnemonic, signature) */
#define ACC_ORIGINAL_INSTRUCTIONS(X)    \
    X(END, "end", "")                   \
    X(FRAMEEND, "frameend", "")         \
    X(GOTO, "goto", "l")                \
    X(DRAW, "draw", "shhc")             \
    X(DRAWS, "draws", "shhffc")         \
    X(DRAWR, "drawr", "shhfc")          \
    X(DRAWSR, "drawsr", "shhfffc")      \
    X(SETDRAWMODE, "setdrawmode", "mn") \
    X(SETDATA, "setdata", "bii")        \
    X(RANDOMJUMP, "randomjump", "bl")   \
    X(SETCOUNT, "setcount", "")         \
    X(INCCOUNT, "inccount", "")         \
    X(COUNTJUMP, "countjump", "bl")

#define ACC_ADDED_INSTRUCTIONS(X)                                                             \
    /* Original instructions, with operands that are known only when they run. */             \
    X(DRAW_V, "draw.v", "vvvv")                                                               \
    X(DRAWS_V, "draws.v", "vvvvvv")                                                           \
    X(DRAWR_V, "drawr.v", "vvvvv")                                                            \
    X(DRAWSR_V, "drawsr.v", "vvvvvvv")                                                        \
    X(SETDATA_V, "setdata.v", "vvv")                                                          \
    /* Draws of which only the colour is computed, as in every fade. */                       \
    X(DRAW_TINT, "draw.tint", "shhv")                                                         \
    X(DRAWS_TINT, "draws.tint", "shhffv")                                                     \
    X(DRAWR_TINT, "drawr.tint", "shhfv")                                                      \
    X(DRAWSR_TINT, "drawsr.tint", "shhfffv")                                                  \
    /* The statements of the same names. */                                                   \
    X(DRAWPART, "drawpart", "vvvvvvvv")                                                       \
    X(RECT, "rect", "vvvvv")                                                                  \
    X(BOX, "box", "Bvvvv")                                                                    \
    X(EMIT, "emit", "Cv")                                                                     \
    X(LAYER, "layer", "v")                                                                    \
    X(MIRROR, "mirror", "v")                                                                  \
    X(SPAWN, "spawn", "Evv")                                                                  \
    X(GIVE, "give", "gv")               /* sets a variable of the object just spawned */      \
    X(SAY, "say", "S")                  /* adds to the text that the next `text` draws */     \
    X(SAY_NUMBER, "say.number", "vbbb") /* value, width, decimals, whether to pad with 0 */   \
    X(TEXT, "text", "Fvvvvb")           /* font, x, y, scale, color, align */                 \
    /* Blocks. */                                                                             \
    X(JUMP, "jump", "j")                                                                      \
    X(JUMP_UNLESS, "jump.unless", "vj")                                                       \
    X(BEGIN, "begin", "kvj")  /* index = 0, count = floor(value); jumps if that is below 1 */ \
    X(REPEAT, "repeat", "kj") /* jumps if ++index < count */                                  \
    X(OVER, "over", "kj")     /* the same, and ends the frame */                              \
    X(HOLD, "hold", "j")      /* jumps, and ends the frame */                                 \
    X(EASE, "ease", "rke")    /* how far the ranges of an `over` have come */                 \
    /* The object's state, and the sprites. */                                                \
    X(GET, "get", "rg")                                                                       \
    X(SET, "set", "gv")                                                                       \
    X(GET_LOCAL, "get.local", "ro")                                                           \
    X(SET_LOCAL, "set.local", "ov")                                                           \
    X(FRAME, "frame", "r")                                                                    \
    X(AGE, "age", "r")                                                                        \
    X(COUNTER, "counter", "r")                                                                \
    X(ROLL, "roll", "r") /* 0 to 254, as `randomjump` rolls */                                \
    X(RAND, "rand", "rvv")                                                                    \
    X(WIDTH, "width", "rv")                                                                   \
    X(HEIGHT, "height", "rv")                                                                 \
    X(AT, "at", "rssv") /* the sprite of first..last that shows at a time */

/* The result of these depends on their values alone, so the compiler can fold them. */
#define ACC_PURE_INSTRUCTIONS(X)        \
    X(MOVE, "move", "rv")               \
    X(NEGATE, "negate", "rv")           \
    X(NOT, "not", "rv")                 \
    X(ADD, "add", "rvv")                \
    X(SUBTRACT, "subtract", "rvv")      \
    X(MULTIPLY, "multiply", "rvv")      \
    X(DIVIDE, "divide", "rvv")          \
    X(MODULO, "modulo", "rvv")          \
    X(LESS, "less", "rvv")              \
    X(AT_MOST, "at.most", "rvv")        \
    X(GREATER, "greater", "rvv")        \
    X(AT_LEAST, "at.least", "rvv")      \
    X(EQUAL, "equal", "rvv")            \
    X(UNEQUAL, "unequal", "rvv")        \
    X(DEG, "deg", "rv")                 \
    X(SIN, "sin", "rv")                 \
    X(COS, "cos", "rv")                 \
    X(ATAN2, "atan2", "rvv")            \
    X(SQRT, "sqrt", "rv")               \
    X(ABS, "abs", "rv")                 \
    X(FLOOR, "floor", "rv")             \
    X(MIN, "min", "rvv")                \
    X(MAX, "max", "rvv")                \
    X(CLAMP, "clamp", "rvvv")           \
    X(LERP, "lerp", "rvvv")             \
    X(LERP_COLOR, "lerp.color", "rvvv") \
    X(RGBA, "rgba", "rvvvv")            \
    X(ALPHA, "alpha", "rvv")            \
    X(FADE, "fade", "rvvvv") /* alpha(a, lerp(b, c, d)) */

#define ACC_INSTRUCTIONS(X) \
    ACC_ORIGINAL_INSTRUCTIONS(X) ACC_ADDED_INSTRUCTIONS(X) ACC_PURE_INSTRUCTIONS(X)

typedef enum acc_opcode {
#define X(name, mnemonic, signature) ACC_OP_##name,
    ACC_INSTRUCTIONS(X)
#undef X
        ACC_OP_COUNT
} acc_opcode;

typedef enum acc_operand {
#define X(name, letter, type) ACC_OPERAND_##name = (letter),
    ACC_OPERANDS(X)
#undef X
} acc_operand;

enum { ACC_MAX_OPERANDS = 8 };

/* Arrays, not pointers, so that the table needs no relocation and stays read-only. */
typedef struct acc_instruction_form {
    char mnemonic[12];
    char signature[ACC_MAX_OPERANDS + 1];
} acc_instruction_form;

extern const acc_instruction_form acc_instruction_forms[ACC_OP_COUNT];

/* An instruction taken apart. A double holds any operand exactly. */
typedef struct acc_instruction {
    acc_opcode opcode;
    double operands[ACC_MAX_OPERANDS];
} acc_instruction;

enum { ACC_MAX_INSTRUCTION_SIZE = 1 + 4 * ACC_MAX_OPERANDS };

/* Returns the instruction's size, or 0 if `size` bytes do not start with a whole, known one. */
size_t acc_decode(const uint8_t *code, size_t size, acc_instruction *instruction);

/* Each operand must be in its type's range. Returns the instruction's size. */
size_t acc_encode(acc_opcode opcode, const double *operands, uint8_t *code);

/* Arithmetic reads and writes registers, which are one array of doubles so that an operand costs
 * a single look-up. The temporaries come first, and last for one object's step. */
enum { ACC_FIRST_CONSTANT = 1024 };

/* An ease is 0 for linear, or 1 + 3 * its curve + its direction. */
#define ACC_CURVES(X) X(quad) X(cubic) X(sine) X(expo) X(back) X(elastic) X(bounce)
enum { ACC_EASE_IN, ACC_EASE_OUT, ACC_EASE_INOUT, ACC_EASE_COUNT = 1 + 3 * 7 };

#endif
