/* The instruction set, as one list. The assembler, verifier, disassembler and VM all work from it.
 *
 * A row's place in the list is its opcode, and built files hold those numbers. So a new row goes at
 * the very end, and no row is ever moved or removed. The columns are:
 *
 *     name       The opcode is ACC_OP_name.
 *     mnemonic   What the disassembler prints.
 *     purity     A PURE instruction's result depends on its values alone, so the compiler can fold
 *                it. Its meaning is a line of acc_compute, in runtime/vm/arithmetic.h. An IMPURE
 *                one's is the function acc_op_name, in runtime/vm. The VM does not compile without.
 *     flow       Where the object goes afterwards: an acc_flow.
 *     ends line  1 if the next instruction counts as on the next source line, which spares the
 *                one-instruction statements of the original language an entry in the line table.
 *     operands   Rows of ACC_OPERANDS. A result comes first, and a jump's target last.
 *     sentence   What it does, as docs/formats.md prints it. a, b, c and d are its values. */
#ifndef ACC_FORMAT_INSTRUCTION_LIST_H
#define ACC_FORMAT_INSTRUCTION_LIST_H

// clang-format off
#define ACC_INSTRUCTIONS(X)                                                                        \
    X(END, "end", IMPURE, END, 1, (), "Ends the object.")                                          \
    X(FRAMEEND, "frameend", IMPURE, YIELD, 1, (),                                                  \
      "Ends the frame. The next frame begins after it.")                                           \
    X(GOTO, "goto", IMPURE, JUMP, 1, (LABEL), "Jumps to the label.")                               \
    X(DRAW, "draw", IMPURE, NEXT, 1, (SPRITE, SHORT, SHORT, COLOR),                                \
      "Draws a sprite at x, y in a colour.")                                                       \
    X(DRAWS, "draws", IMPURE, NEXT, 1, (SPRITE, SHORT, SHORT, FLOAT, FLOAT, COLOR),                \
      "Draws a sprite at x, y, scaled by sx, sy, in a colour.")                                    \
    X(DRAWR, "drawr", IMPURE, NEXT, 1, (SPRITE, SHORT, SHORT, FLOAT, COLOR),                       \
      "Draws a sprite at x, y, rotated by an angle, in a colour.")                                 \
    X(DRAWSR, "drawsr", IMPURE, NEXT, 1, (SPRITE, SHORT, SHORT, FLOAT, FLOAT, FLOAT, COLOR),       \
      "Draws a sprite at x, y, scaled by sx, sy and then rotated, in a colour.")                   \
    X(SETDRAWMODE, "setdrawmode", IMPURE, NEXT, 1, (MODE, CHANNELS),                               \
      "Sets the blend mode and the channels of the object's later draws.")                         \
    X(SETDATA, "setdata", IMPURE, NEXT, 1, (BYTE, INTEGER, INTEGER),                               \
      "Hands the game a slot's number and a point.")                                               \
    X(RANDOMJUMP, "randomjump", IMPURE, BRANCH, 1, (BYTE, LABEL),                                  \
      "Jumps if a random number from 0 to 254 is below the byte.")                                 \
    X(SETCOUNT, "setcount", IMPURE, NEXT, 1, (), "Sets the object's counter to 0.")                \
    X(INCCOUNT, "inccount", IMPURE, NEXT, 1, (), "Adds 1 to the counter, which stops at 255.")     \
    X(COUNTJUMP, "countjump", IMPURE, BRANCH, 1, (BYTE, LABEL),                                    \
      "Jumps if the counter is below the byte.")                                                   \
    X(DRAW_V, "draw.v", IMPURE, NEXT, 0, (VALUE, VALUE, VALUE, VALUE),                             \
      "Is `draw` with computed operands.")                                                         \
    X(DRAWS_V, "draws.v", IMPURE, NEXT, 0, (VALUE, VALUE, VALUE, VALUE, VALUE, VALUE),             \
      "Is `draws` with computed operands.")                                                        \
    X(DRAWR_V, "drawr.v", IMPURE, NEXT, 0, (VALUE, VALUE, VALUE, VALUE, VALUE),                    \
      "Is `drawr` with computed operands.")                                                        \
    X(DRAWSR_V, "drawsr.v", IMPURE, NEXT, 0, (VALUE, VALUE, VALUE, VALUE, VALUE, VALUE, VALUE),    \
      "Is `drawsr` with computed operands.")                                                       \
    X(SETDATA_V, "setdata.v", IMPURE, NEXT, 0, (VALUE, VALUE, VALUE),                              \
      "Is `setdata` with computed operands.")                                                      \
    X(DRAW_TINT, "draw.tint", IMPURE, NEXT, 0, (SPRITE, SHORT, SHORT, VALUE),                      \
      "Is `draw` with a computed colour.")                                                         \
    X(DRAWS_TINT, "draws.tint", IMPURE, NEXT, 0, (SPRITE, SHORT, SHORT, FLOAT, FLOAT, VALUE),      \
      "Is `draws` with a computed colour.")                                                        \
    X(DRAWR_TINT, "drawr.tint", IMPURE, NEXT, 0, (SPRITE, SHORT, SHORT, FLOAT, VALUE),             \
      "Is `drawr` with a computed colour.")                                                        \
    X(DRAWSR_TINT, "drawsr.tint", IMPURE, NEXT, 0,                                                 \
      (SPRITE, SHORT, SHORT, FLOAT, FLOAT, FLOAT, VALUE),                                          \
      "Is `drawsr` with a computed colour.")                                                       \
    X(DRAWPART, "drawpart", IMPURE, NEXT, 0,                                                       \
      (VALUE, VALUE, VALUE, VALUE, VALUE, VALUE, VALUE, VALUE),                                    \
      "Draws part of a sprite, given sprite, x, y, left, top, right, bottom and colour.")          \
    X(RECT, "rect", IMPURE, NEXT, 0, (VALUE, VALUE, VALUE, VALUE, VALUE),                          \
      "Draws a plain rectangle, given left, top, right, bottom and colour.")                       \
    X(BOX, "box", IMPURE, NEXT, 0, (BOX_KIND, VALUE, VALUE, VALUE, VALUE),                         \
      "Adds a collision box, given the x and y of two opposite corners.")                          \
    X(EMIT, "emit", IMPURE, NEXT, 0, (CUE, VALUE), "Hands the game a cue with a value.")           \
    X(LAYER, "layer", IMPURE, NEXT, 0, (VALUE), "Sets the layer of the object's later draws.")     \
    X(MIRROR, "mirror", IMPURE, NEXT, 0, (VALUE),                                                  \
      "Mirrors the object, or stops mirroring it if the value is 0.")                              \
    X(SPAWN, "spawn", IMPURE, NEXT, 0, (EVENT, VALUE, VALUE),                                      \
      "Starts a new object at x, y from this one.")                                                \
    X(GIVE, "give", IMPURE, NEXT, 0, (VARIABLE, VALUE),                                            \
      "Sets a variable of the object that was just spawned.")                                      \
    X(SAY, "say", IMPURE, NEXT, 0, (STRING),                                                       \
      "Adds a string to the text that the next `text` draws.")                                     \
    X(SAY_NUMBER, "say.number", IMPURE, NEXT, 0, (VALUE, BYTE, BYTE, BYTE),                        \
      "Adds a number to that text, given its width, decimals and whether to pad with zeros.")      \
    X(TEXT, "text", IMPURE, NEXT, 0, (FONT, VALUE, VALUE, VALUE, VALUE, BYTE),                     \
      "Draws the text that was said, given font, x, y, scale, colour and alignment.")              \
    X(JUMP, "jump", IMPURE, JUMP, 0, (DISTANCE), "Jumps.")                                         \
    X(JUMP_UNLESS, "jump.unless", IMPURE, BRANCH, 0, (VALUE, DISTANCE),                            \
      "Jumps if the value is 0.")                                                                  \
    X(BEGIN, "begin", IMPURE, BRANCH, 0, (BLOCK, VALUE, DISTANCE),                                 \
      "Sets a block's index to 0 and its count to the value, and jumps if that is below 1.")       \
    X(REPEAT, "repeat", IMPURE, BRANCH, 0, (BLOCK, DISTANCE),                                      \
      "Adds 1 to a block's index, and jumps if it is still below the count.")                      \
    X(OVER, "over", IMPURE, YIELD_BRANCH, 0, (BLOCK, DISTANCE),                                    \
      "Does as `repeat` does, and ends the frame.")                                                \
    X(HOLD, "hold", IMPURE, YIELD_JUMP, 0, (DISTANCE), "Jumps, and ends the frame.")               \
    X(EASE, "ease", IMPURE, NEXT, 0, (RESULT, BLOCK, EASE),                                        \
      "Gives a block's eased progress, which is 0 on its first round and 1 on its last.")          \
    X(GET, "get", IMPURE, NEXT, 0, (RESULT, VARIABLE), "Gives a top-level variable's value.")      \
    X(SET, "set", IMPURE, NEXT, 0, (VARIABLE, VALUE), "Sets a top-level variable.")                \
    X(GET_LOCAL, "get.local", IMPURE, NEXT, 0, (RESULT, LOCAL), "Gives a local's value.")          \
    X(SET_LOCAL, "set.local", IMPURE, NEXT, 0, (LOCAL, VALUE), "Sets a local.")                    \
    X(FRAME, "frame", IMPURE, NEXT, 0, (RESULT),                                                   \
      "Gives the steps since the object was last started or fired.")                               \
    X(AGE, "age", IMPURE, NEXT, 0, (RESULT), "Gives the steps since the object was started.")      \
    X(COUNTER, "counter", IMPURE, NEXT, 0, (RESULT), "Gives the object's counter.")                \
    X(ROLL, "roll", IMPURE, NEXT, 0, (RESULT), "Gives a random whole number from 0 to 254.")       \
    X(RAND, "rand", IMPURE, NEXT, 0, (RESULT, VALUE, VALUE),                                       \
      "Gives a random number from a to just below b.")                                             \
    X(WIDTH, "width", IMPURE, NEXT, 0, (RESULT, VALUE),                                            \
      "Gives the width of a sprite's untrimmed image.")                                            \
    X(HEIGHT, "height", IMPURE, NEXT, 0, (RESULT, VALUE),                                          \
      "Gives the height of a sprite's untrimmed image.")                                           \
    X(AT, "at", IMPURE, NEXT, 0, (RESULT, SPRITE, SPRITE, VALUE),                                  \
      "Gives the sprite, from a first to a last, that shows at a time, looping.")                  \
    X(MOVE, "move", PURE, NEXT, 0, (RESULT, VALUE), "Gives a.")                                    \
    X(NEGATE, "negate", PURE, NEXT, 0, (RESULT, VALUE), "Gives -a.")                               \
    X(NOT, "not", PURE, NEXT, 0, (RESULT, VALUE), "Gives 1 if a is 0, else 0.")                    \
    X(ADD, "add", PURE, NEXT, 0, (RESULT, VALUE, VALUE), "Gives a + b.")                           \
    X(SUBTRACT, "subtract", PURE, NEXT, 0, (RESULT, VALUE, VALUE), "Gives a - b.")                 \
    X(MULTIPLY, "multiply", PURE, NEXT, 0, (RESULT, VALUE, VALUE), "Gives a times b.")             \
    X(DIVIDE, "divide", PURE, NEXT, 0, (RESULT, VALUE, VALUE), "Gives a / b.")                     \
    X(MODULO, "modulo", PURE, NEXT, 0, (RESULT, VALUE, VALUE),                                     \
      "Gives the remainder of a / b, with the sign of b.")                                         \
    X(LESS, "less", PURE, NEXT, 0, (RESULT, VALUE, VALUE), "Gives 1 if a is below b, else 0.")     \
    X(AT_MOST, "at.most", PURE, NEXT, 0, (RESULT, VALUE, VALUE),                                   \
      "Gives 1 if a is at most b, else 0.")                                                        \
    X(GREATER, "greater", PURE, NEXT, 0, (RESULT, VALUE, VALUE),                                   \
      "Gives 1 if a is above b, else 0.")                                                          \
    X(AT_LEAST, "at.least", PURE, NEXT, 0, (RESULT, VALUE, VALUE),                                 \
      "Gives 1 if a is at least b, else 0.")                                                       \
    X(EQUAL, "equal", PURE, NEXT, 0, (RESULT, VALUE, VALUE), "Gives 1 if a equals b, else 0.")     \
    X(UNEQUAL, "unequal", PURE, NEXT, 0, (RESULT, VALUE, VALUE), "Gives 0 if a equals b, else 1.") \
    X(DEG, "deg", PURE, NEXT, 0, (RESULT, VALUE), "Gives a degrees in radians.")                   \
    X(SIN, "sin", PURE, NEXT, 0, (RESULT, VALUE), "Gives the sine of a.")                          \
    X(COS, "cos", PURE, NEXT, 0, (RESULT, VALUE), "Gives the cosine of a.")                        \
    X(ATAN2, "atan2", PURE, NEXT, 0, (RESULT, VALUE, VALUE),                                       \
      "Gives the angle of the point whose y is a and whose x is b.")                               \
    X(SQRT, "sqrt", PURE, NEXT, 0, (RESULT, VALUE), "Gives the square root of a.")                 \
    X(ABS, "abs", PURE, NEXT, 0, (RESULT, VALUE), "Gives a without its sign.")                     \
    X(FLOOR, "floor", PURE, NEXT, 0, (RESULT, VALUE), "Gives a rounded down.")                     \
    X(MIN, "min", PURE, NEXT, 0, (RESULT, VALUE, VALUE), "Gives the lesser of a and b.")           \
    X(MAX, "max", PURE, NEXT, 0, (RESULT, VALUE, VALUE), "Gives the greater of a and b.")          \
    X(CLAMP, "clamp", PURE, NEXT, 0, (RESULT, VALUE, VALUE, VALUE),                                \
      "Gives a, raised to at least b and then lowered to at most c.")                              \
    X(LERP, "lerp", PURE, NEXT, 0, (RESULT, VALUE, VALUE, VALUE),                                  \
      "Gives the number that is the fraction c of the way from a to b.")                           \
    X(LERP_COLOR, "lerp.color", PURE, NEXT, 0, (RESULT, VALUE, VALUE, VALUE),                      \
      "Does as `lerp` does, for each channel of two colours.")                                     \
    X(RGBA, "rgba", PURE, NEXT, 0, (RESULT, VALUE, VALUE, VALUE, VALUE),                           \
      "Gives the colour with red a, green b, blue c and alpha d.")                                 \
    X(ALPHA, "alpha", PURE, NEXT, 0, (RESULT, VALUE, VALUE),                                       \
      "Gives the colour a with its alpha replaced by b.")                                          \
    X(FADE, "fade", PURE, NEXT, 0, (RESULT, VALUE, VALUE, VALUE, VALUE),                           \
      "Gives the colour a with its alpha replaced by `lerp` of b, c and d.")                       \
    X(GROUP, "group", IMPURE, BRANCH, 0,                                                           \
      (VALUE, VALUE, VALUE, VALUE, VALUE, VALUE, BYTE, DISTANCE),                                  \
      "Opens a group, given x, y, sx, sy, rot, colour and whether it is upright. A fault jumps.")  \
    X(CLIP, "clip", IMPURE, BRANCH, 0, (VALUE, VALUE, VALUE, VALUE, DISTANCE),                     \
      "Opens a group that clips, given the x and y of two opposite corners. A fault jumps.")       \
    X(UNGROUP, "ungroup", IMPURE, NEXT, 0, (BYTE),                                                 \
      "Closes groups until that many are open. The end of the frame closes all.")                  \
    X(GET_SELF, "get.self", IMPURE, NEXT, 0, (RESULT, FIELD), "Gives a field of the object.")      \
    X(SET_SELF, "set.self", IMPURE, NEXT, 0, (FIELD, VALUE), "Sets a field of the object.")        \
    X(GIVE_SELF, "give.self", IMPURE, NEXT, 0, (FIELD, VALUE),                                     \
      "Sets a field of the object that was just spawned.")                                         \
    X(ADVANCE, "advance", IMPURE, NEXT, 0, (VALUE, VALUE),                                         \
      "Moves the object along its own turned and mirrored axes.")                                  \
    X(SPAWN_AS, "spawn.as", IMPURE, NEXT, 0, (EVENT, VALUE, VALUE, BYTE),                          \
      "Is `spawn`, with a sum of 1 to inherit and 2 to attach.")                                   \
    X(END_ATTACHED, "end.attached", IMPURE, NEXT, 0, (),                                           \
      "Ends the objects that are attached to this one.")                                           \
    X(GET_PARENT, "get.parent", IMPURE, NEXT, 0, (RESULT, VARIABLE),                               \
      "Gives a top-level variable of the parent, or of the object itself if it is not attached.")  \
    X(GET_GLOBAL, "get.global", IMPURE, NEXT, 0, (RESULT, GLOBAL), "Gives a global's value.")      \
    X(FIRE, "fire", IMPURE, NEXT, 0, (EVENT),                                                      \
      "Makes this frame the first of the event, and closes all groups. It does not jump.")         \
    X(EASE_OPEN, "ease.open", IMPURE, NEXT, 0, (RESULT, BLOCK, EASE),                              \
      "Is `ease`, but would give 1 only on the round after the last.")                             \
    X(SINCE, "since", IMPURE, NEXT, 0, (RESULT, SPRITE, SPRITE, VALUE),                            \
      "Gives the steps for which the sprite that `at` gives has shown.")                           \
    X(MARK_X, "mark.x", IMPURE, NEXT, 0, (RESULT, VALUE, MARK),                                    \
      "Gives the x of a sprite's first mark of a name, or NaN if it has none.")                    \
    X(MARK_Y, "mark.y", IMPURE, NEXT, 0, (RESULT, VALUE, MARK), "Gives the y of that mark.")       \
    X(HAS_MARK, "has.mark", IMPURE, NEXT, 0, (RESULT, VALUE, MARK),                                \
      "Gives 1 if a sprite has a mark of a name, else 0.")                                         \
    X(BOX_MARKS, "box.marks", IMPURE, NEXT, 0, (BOX_KIND, VALUE, MARK),                            \
      "Adds a collision box for each of a sprite's marks of a name.")                              \
    X(KEY, "key", PURE, NEXT, 0, (RESULT, VALUE, VALUE, VALUE, VALUE),                             \
      "Gives 1 from the time c on, 0 up to b, and between them how far a has come, with ease d.")  \
    X(POW, "pow", PURE, NEXT, 0, (RESULT, VALUE, VALUE), "Gives a to the power of b.")             \
    X(EXP, "exp", PURE, NEXT, 0, (RESULT, VALUE), "Gives e to the power of a.")                    \
    X(ROUND, "round", PURE, NEXT, 0, (RESULT, VALUE),                                              \
      "Gives the whole number nearest to a; a half goes away from 0.")                             \
    X(SIGN, "sign", PURE, NEXT, 0, (RESULT, VALUE),                                                \
      "Gives -1, 0 or 1, as a is below, at or above 0.")                                           \
    X(HSV, "hsv", PURE, NEXT, 0, (RESULT, VALUE, VALUE, VALUE),                                    \
      "Gives the opaque colour with a hue of a degrees, saturation b and value c.")                \
    X(MULTIPLY_COLOR, "tint", PURE, NEXT, 0, (RESULT, VALUE, VALUE),                               \
      "Gives the product of two colours, channel by channel.")                                     \
    X(SAY_TEXT, "say.text", IMPURE, NEXT, 0, (VALUE),                                              \
      "Adds the text that a text variable's value stands for to what was said.")                   \
    X(SAY_LINE, "say.line", IMPURE, NEXT, 0, (VALUE, VALUE),                                       \
      "Adds line b of such a text a, or nothing if it has no such line.")                          \
    X(WRAP, "wrap", IMPURE, NEXT, 0, (VALUE),                                                      \
      "Sets the width at which the text that was said wraps.")                                     \
    X(GLYPHS, "glyphs", IMPURE, NEXT, 0, (FONT, BYTE),                                             \
      "Lays out the text that was said for `next.glyph`, given font and alignment.")               \
    X(NEXT_GLYPH, "next.glyph", IMPURE, BRANCH, 0, (RESULT, DISTANCE),                             \
      "Gives the next glyph's sprite and opens a group there, or jumps if none is left.")          \
    X(GLYPH_INDEX, "glyph.index", IMPURE, NEXT, 0, (RESULT),                                       \
      "Gives the number of characters before that glyph.")                                         \
    X(MEASURE, "measure", IMPURE, NEXT, 0, (RESULT, FONT, BYTE),                                   \
      "Gives the width of the text that was said, or if the byte is not 0, its height.")           \
    X(COUNT_TEXT, "count.text", IMPURE, NEXT, 0, (RESULT, VALUE, BYTE),                            \
      "Counts the characters of a variable's text, or if the byte is not 0, its lines.")           \
    X(COUNT_SAID, "count.said", IMPURE, NEXT, 0, (RESULT, BYTE),                                   \
      "Does as `count.text` does, for the text that was said.")                                    \
    X(KEEP_TEXT, "keep.text", IMPURE, NEXT, 0, (VARIABLE, BYTE),                                   \
      "Stores what was said in a variable: if the byte is not 0, of the object just spawned.")     \
    X(PANEL, "panel", IMPURE, NEXT, 0, (VALUE, VALUE, VALUE, VALUE, VALUE, VALUE),                 \
      "Draws a nine-slice, given sprite, left, top, right, bottom and colour.")                    \
    X(ROW, "row", IMPURE, NEXT, 0, (RESULTS, BLOCK, TABLE, BYTE),                                  \
      "Gives 8 numbers from the row for a block's index, in a table whose width is the byte.")     \
    X(ROW_TIMED, "row.timed", IMPURE, BRANCH, 0, (RESULTS, BLOCK, TABLE, BYTE, SHORT, DISTANCE),   \
      "If `frame` is the block's index plus the last number, does as `row` does and jumps.")       \
    X(GATHER, "gather", IMPURE, NEXT, 0, (RESULTS, SLOT, SLOT, SLOT, SLOT),                        \
      "Gives the values of four slots.")                                                           \
    X(RECALL, "recall", IMPURE, BRANCH, 0, (RESULTS, SLOT, SLOT, SLOT, SLOT, DISTANCE),            \
      "Does as `gather` does, and jumps unless the first value is NaN.")                           \
    X(ADD_SET, "add.set", IMPURE, NEXT, 0, (RESULT, SLOT, VALUE, VALUE),                           \
      "Gives a + b, and sets a slot to it.")                                                       \
    X(MULTIPLY_ADD, "multiply.add", PURE, NEXT, 0, (RESULT, VALUE, VALUE, VALUE),                  \
      "Gives a times b, rounded, plus c.")                                                         \
    X(MULTIPLY_SUBTRACT, "multiply.subtract", PURE, NEXT, 0, (RESULT, VALUE, VALUE, VALUE),        \
      "Gives c less the rounded product of a and b.")                                              \
    X(JUMP_UNLESS_LESS, "jump.unless.less", IMPURE, BRANCH, 0, (VALUE, VALUE, DISTANCE),           \
      "Jumps unless a is below b.")                                                                \
    X(JUMP_UNLESS_AT_MOST, "jump.unless.at.most", IMPURE, BRANCH, 0, (VALUE, VALUE, DISTANCE),     \
      "Jumps unless a is at most b.")                                                              \
    X(JUMP_UNLESS_EQUAL, "jump.unless.equal", IMPURE, BRANCH, 0, (VALUE, VALUE, DISTANCE),         \
      "Jumps unless a equals b.")                                                                  \
    X(SNAP, "snap", IMPURE, NEXT, 0, (), "Marks a jump, which is not blended between steps.")      \
    X(ROW_COUNTED, "row.counted", IMPURE, BRANCH, 0,                                               \
      (RESULTS, BLOCK, TABLE, BYTE, BYTE, BYTE, DISTANCE),                                         \
      "Does as `row` does and jumps, if the table has the count: from a least to a most.")         \
    X(ROW_BY_TIME, "row.by.time", IMPURE, BRANCH, 0, (RESULTS, BYTE, TABLE, BYTE, DISTANCE),       \
      "If `frame` is below 256, gives that row and jumps. A first byte of 1 takes `age` instead.") \
    X(SWAP_MODE, "swap.mode", IMPURE, NEXT, 0, (RESULT, VALUE),                                    \
      "Gives the object's blend mode, and then sets it to a. The channels stay.")                  \
    X(GET_PARENT_FIELD, "get.parent.field", IMPURE, NEXT, 0, (RESULT, FIELD),                      \
      "Gives a field of the parent, or of the object itself if it is not attached.")
// clang-format on

#endif
