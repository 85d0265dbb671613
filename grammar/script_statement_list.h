/* Every statement that starts with a word of the language. To use the list, define STATEMENT and
 * include this file.
 *
 * STATEMENT(NAME, word, claim, syntax, fewest, most, operands, summary)
 *   claim         a macro may take a FREE word as its name, and then hides the statement. Every new
 *                 word is free, so that older scripts keep their meaning.
 *   syntax        the parser's token for the word. INSTRUCTION means that plain operands follow.
 *   fewest, most  how many operands it takes, where the grammar does not settle that.
 *   operands      their names, for messages. Those in brackets may be left out.
 *   summary       what it does. The manual has the same form and sentence.
 *
 * A word with two forms has two rows. The parser gives the first, and the compiler chooses.
 * A new statement also needs a row in acc/compiler/statements.c, which says how it compiles. */

// clang-format off
STATEMENT(DRAW, "draw", RESERVED, INSTRUCTION, 3, 4, "sprite x y [color] [options]",
          "Draws the sprite with its pivot at (x, y), multiplied by the colour.")
STATEMENT(DRAWS, "draws", RESERVED, INSTRUCTION, 5, 6, "sprite x y sx sy [color] [options]",
          "Draws the sprite scaled; a negative scale mirrors it.")
STATEMENT(DRAWR, "drawr", RESERVED, INSTRUCTION, 4, 5, "sprite x y rot [color] [options]",
          "Draws the sprite rotated about its pivot.")
STATEMENT(DRAWSR, "drawsr", RESERVED, INSTRUCTION, 6, 7, "sprite x y sx sy rot [color] [options]",
          "Draws the sprite scaled, and then rotated.")
STATEMENT(SETDRAWMODE, "setdrawmode", RESERVED, INSTRUCTION, 1, 2, "mode [channels]",
          "Sets how the object's later draws blend with what is under them.")
STATEMENT(SETDATA, "setdata", RESERVED, INSTRUCTION, 3, 3, "slot x y",
          "Hands the game a point in a numbered slot, exactly as it is written.")
STATEMENT(GOTO, "goto", RESERVED, INSTRUCTION, 1, 1, "label",
          "Jumps to the label.")
STATEMENT(RANDOMJUMP, "randomjump", RESERVED, INSTRUCTION, 2, 2, "p label",
          "Jumps with a chance of p in 255.")
STATEMENT(SETCOUNT, "setcount", RESERVED, INSTRUCTION, 0, 0, "",
          "Sets the object's counter to 0.")
STATEMENT(INCCOUNT, "inccount", RESERVED, INSTRUCTION, 0, 0, "",
          "Adds 1 to the object's counter, which never wraps round.")
STATEMENT(COUNTJUMP, "countjump", RESERVED, INSTRUCTION, 2, 2, "limit label",
          "Jumps if the object's counter is below the limit.")
STATEMENT(FRAMEEND, "frameend", RESERVED, INSTRUCTION, 0, 0, "",
          "Ends the object's frame; its next step resumes after this line.")
STATEMENT(END, "end", RESERVED, INSTRUCTION, 0, 0, "",
          "Ends the object; what it drew in this frame still shows.")

STATEMENT(PLAY, "play", RESERVED, INSTRUCTION, 3, 4, "sequence x y [color] [options]",
          "Shows each sprite of a sequence in turn, for its duration.")
STATEMENT(PLAY_AS, "play", RESERVED, INSTRUCTION, 1, 3, "sequence [x y] [options] as sprite [t] { }",
          "Runs its body on each frame of the sequence, with the sprite and the steps since that appeared.")
STATEMENT(DRAWPART, "drawpart", RESERVED, INSTRUCTION, 7, 8, "sprite x y left top right bottom [color] [options]",
          "Draws a part of the sprite's image, where that part lies in the whole.")
STATEMENT(RECT, "rect", RESERVED, INSTRUCTION, 4, 5, "left top right bottom [color] [options]",
          "Draws a plain rectangle.")
STATEMENT(TEXT, "text", RESERVED, INSTRUCTION, 4, 8, "font \"text\" x y [scale color] [align] [options]",
          "Draws text, in which a value in braces shows as a number.")
STATEMENT(TEXT_AS, "text", RESERVED, INSTRUCTION, 4, 8, "font \"text\" x y [scale color] [align] [options] as sprite [i] { }",
          "Runs its body for each glyph of the text, in a group at that glyph's place.")
STATEMENT(PANEL, "panel", FREE, INSTRUCTION, 5, 6, "sprite left top right bottom [color] [options]",
          "Stretches the sprite over the rectangle, while its corners keep their size.")
STATEMENT(LAYER, "layer", RESERVED, INSTRUCTION, 1, 1, "n",
          "Sets the layer of the object's later draws, from 0 at the back to 255 at the front.")
STATEMENT(MIRROR, "mirror", RESERVED, MIRROR, 1, 1, "condition",
          "Mirrors the object from left to right if the condition is not 0, and otherwise stops that.")
STATEMENT(SPAWN, "spawn", RESERVED, INSTRUCTION, 3, 5, "Event x y [inherit] [attached] [name=value ...]",
          "Starts a new object at (x, y), with those of its top-level variables set.")
STATEMENT(EMIT, "emit", RESERVED, INSTRUCTION, 1, 2, "name [value]",
          "Sends the game a cue, such as a sound to play.")
STATEMENT(BOX, "box", RESERVED, INSTRUCTION, 5, 5, "kind left top right bottom",
          "Gives the object a collision box for this frame.")
STATEMENT(BOX_MARKS, "box", RESERVED, INSTRUCTION, 2, 2, "kind sprite",
          "Gives the object a box for each of the sprite's marks that has the kind's name.")
STATEMENT(END_ATTACHED, "end", RESERVED, INSTRUCTION, 1, 1, "attached",
          "Ends the objects that are attached to this one, which goes on.")
STATEMENT(MOVE, "move", FREE, INSTRUCTION, 2, 2, "dx dy",
          "Moves the object along its own turned and mirrored axes.")
STATEMENT(SNAP, "snap", FREE, INSTRUCTION, 0, 0, "",
          "Marks a jump, so that a game which blends between steps shows it at once.")
STATEMENT(FIRE, "fire", FREE, INSTRUCTION, 1, 1, "Event",
          "Sends the object to the event at once, and sets `frame` to 0.")
STATEMENT(GROUP, "group", FREE, INSTRUCTION, 0, 3, "[x y] [upright] [options] { }",
          "Scales, rotates, moves and colours all that its body draws or places.")
STATEMENT(CLIP, "clip", FREE, INSTRUCTION, 4, 4, "left top right bottom { }",
          "Cuts the draws of its body to the rectangle.")

STATEMENT(CONST, "const", RESERVED, DECLARE, 0, ANY_NUMBER, "NAME = value",
          "Names a value that is worked out when the script is compiled.")
STATEMENT(VAR, "var", RESERVED, DECLARE, 0, ANY_NUMBER, "name [= value], ...",
          "Declares variables, of which each object has its own.")
STATEMENT(INPUT, "input", RESERVED, DECLARE, 0, ANY_NUMBER, "name [= value], ...",
          "Declares top-level variables that the game can set and read.")
STATEMENT(GLOBAL, "global", FREE, DECLARE, 0, ANY_NUMBER, "name [= value], ...",
          "Declares values that the game sets once for the whole world, and that every object can read.")
STATEMENT(INCLUDE, "include", RESERVED, INCLUDE, 0, ANY_NUMBER, "\"file\"",
          "Reads another script here, unless it has been read already.")
STATEMENT(MACRO, "macro", RESERVED, MACRO, 0, ANY_NUMBER, "name [parameter ...] { }",
          "Defines a new instruction, which stands for its body.")

STATEMENT(ON, "on", RESERVED, ON, 0, ANY_NUMBER, "Name { }",
          "Defines an event, which runs its body and then ends the object.")
STATEMENT(OVER, "over", RESERVED, COUNTED, 0, ANY_NUMBER, "frames [ease] { }",
          "Runs its body once on each of that many frames.")
STATEMENT(HOLD, "hold", RESERVED, ENDLESS, 0, ANY_NUMBER, "{ }",
          "Runs its body once on every frame, until an event is fired.")
STATEMENT(REPEAT, "repeat", RESERVED, COUNTED, 0, ANY_NUMBER, "count [index] { }",
          "Runs its body that many times, with the index counting from 0.")
STATEMENT(LOOP, "loop", RESERVED, ENDLESS, 0, ANY_NUMBER, "{ }",
          "Runs its body again and again.")
STATEMENT(WHILE, "while", FREE, WHILE, 0, ANY_NUMBER, "condition { }",
          "Runs its body again and again, for as long as the condition is not 0.")
STATEMENT(IF, "if", RESERVED, IF, 0, ANY_NUMBER, "condition { } [else { }]",
          "Runs its body if the condition is not 0.")
STATEMENT(ELSE, "else", RESERVED, ELSE, 0, ANY_NUMBER, "[if condition] { }",
          "Runs its body if no branch before it ran.")
// clang-format on
