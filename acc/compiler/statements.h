/* The files that compile statements. */
#ifndef ACC_COMPILER_STATEMENTS_H
#define ACC_COMPILER_STATEMENTS_H

#include "acc/compiler/expressions.h"

/* statements.c */

typedef void StatementCompiler(Compiler *compiler, const Statement *statement);

/* How one kind of statement compiles. */
typedef struct StatementRule {
    StatementCompiler *compile;
    acc_opcode opcode;
    acc_opcode computed_opcode; /* serves when an operand does not fit `opcode` */
    const char *kinds;          /* of its operands, as in a signature; NULL for those of `opcode` */
    const char *own_option; /* one that it takes besides those of all drawing statements; or NULL */
    StatementKind other_form; /* of the same word, for when it does not fit this one; or 0 */
    bool takes_options;
    bool takes_block; /* it is an instruction, and must have one */
    bool takes_names; /* and `as` before that, with one name or two */
    bool top_level_only;
    bool declares; /* a second pass compiles it before any code, if it is at the top level */
} StatementRule;

extern const StatementRule statement_rules[STATEMENT_KIND_COUNT];

static inline const char *operand_names(const Statement *statement) {
    return statement_forms[statement->kind].operands;
}

/* Makes this the line that the next instructions are said to come from. */
static inline void locate_statement(Compiler *compiler, const Statement *statement) {
    compiler->assembler.line = statement->line;
}

void compile_statement(Compiler *compiler, const Statement *statement);
void compile_body(Compiler *compiler, const Statement *body);

/* Stands in for a statement that had an error. That may have been meant to end the frame, so this
 * does, and a loop around it is not reported as endless. */
void assemble_error_placeholder(Compiler *compiler);

/* declarations.c */

StatementCompiler compile_declaration, compile_assignment;

/* Call it at the start of a block's body. */
void clear_variables(Compiler *compiler, const Statement *body);

/* instructions.c */

StatementCompiler compile_stop, compile_goto, compile_jump_below, compile_mode, compile_named;

/* draws.c */

StatementCompiler compile_values;

/* Assembles an instruction that draws, in the scope's mode if that has one. */
void assemble_in_mode(Compiler *compiler, acc_opcode opcode, const double *operands);

/* Draws the sprite with the simplest instruction that gives the transform. */
void assemble_draw(Compiler *compiler, Value sprite, const Transform *transform);

/* options.c */

extern const char *const option_names[], *const option_summaries[]; /* NULL ends the names */

Transform identity_transform(void);
bool transform_scales(const Transform *transform);
bool transform_rotates(const Transform *transform);

/* Compiles the statement's options, but for its rule's own, and adds them to the transform. Their
 * temporaries last until the statement ends, and so does the scope's mode, which `mode=` sets. */
void apply_options(Compiler *compiler, const Statement *statement, Transform *transform);

/* The value of the option of this name; or NULL. */
const Expression *find_option(const Statement *statement, const char *name);

/* Whether it is an option's name, as in `scale 2`, that stands for nothing else. */
bool is_bare_option(Compiler *compiler, Symbol *symbol);
void warn_of_degrees(Compiler *compiler, const Expression *angle);

/* groups.c */

StatementCompiler compile_group, compile_clip;

/* Enters a scope that lies within one frame, and in which `levels` more groups are open. Past a
 * limit it is false. Otherwise pass `outer` to leave_scope. */
bool enter_groups(Compiler *compiler, const Statement *statement, uint32_t levels, Scope *outer);

typedef struct OpenGroup {
    const Statement *statement;
    Scope outer;
    Target past;
    bool is_needed; /* it changes something, and so has code */
} OpenGroup;

/* Enters such a scope, and assembles the start of a group. If it is true, call end_group. */
bool begin_group(Compiler *compiler, const Statement *statement, const Transform *transform,
                 OpenGroup *group);
void end_group(Compiler *compiler, const OpenGroup *group);

/* Compiles the operand `x` and the one after it as the transform's x and y. */
void compile_position(Compiler *compiler, const Expression *x, Transform *transform);

/* Declares the names after `as`. Each value is in a temporary that lasts for the body. The second
 * is read only if there is a second name. */
void declare_as_names(Compiler *compiler, const Statement *statement, Value first, Value second);

/* objects.c */

/* The field of `self` that the name spells, in lower case; or NULL. */
const char *field_named(const Symbol *name);

/* As error_unknown_name, but the name of a field gets the advice to put `self.` before it. */
void error_unknown_variable(Compiler *compiler, Place place, const char *kind, const Symbol *name,
                            const Nearest *nearest, const char *hint);

StatementCompiler compile_spawn, compile_end_attached;

/* These take `self.x` or `parent.hp`. The value of an assignment may be a link, as for +=. */
Value compile_field(Compiler *compiler, const Expression *field);
void assign_field(Compiler *compiler, const Expression *field, const Expression *value);

/* marks.c */

StatementCompiler compile_box_marks;
FunctionCompiler call_mark;

/* text.c */

StatementCompiler compile_text, compile_text_body;

/* text_mixing.c */

/* Reports a text that stands where a value is assigned to the variable. */
void error_text_for_value(Compiler *compiler, const Symbol *name, const Binding *variable,
                          const Expression *text);

/* If the chain or range tries to join texts, as "Hi " + name does, reports that and gives true. */
bool report_joined_texts(Compiler *compiler, const Expression *expression);

/* Folds the comparison of `left` with the link's right side. At least one of the two is text. */
Value compare_texts(Compiler *compiler, const Expression *left, const Expression *link);

/* text_phrases.c */

/* Whether the expression is a text. Such a one has no Value, and is compiled by the calls below. */
bool is_text(Compiler *compiler, const Expression *expression);

/* text_values.c. `rule` is the message for a text that is not constant. */

FunctionCompiler call_length, call_lines, call_textwidth, call_textheight;

Binding bind_text_constant(Compiler *compiler, const Expression *setting, const char *rule);
void bind_text_argument(Compiler *compiler, const Expression *expression, const Symbol *name,
                        Binding *parameter);

/* What a text variable starts as. */
Value compile_initial_text(Compiler *compiler, const Expression *expression, const char *rule);

/* Sets a top-level variable of this object, or of the one just spawned. */
void store_text(Compiler *compiler, const Expression *expression, uint32_t variable,
                bool is_for_child);

/* blocks.c */

StatementCompiler compile_on, compile_counted, compile_endless, compile_while, compile_conditional,
    compile_play, compile_error_placeholder;

/* Reports a statement that ends a frame within a body that must be one frame. */
void check_may_end_frame(Compiler *compiler, const Statement *statement);

/* macros.c */

StatementCompiler define_macro, compile_macro_use;

/* macro_names.c */

/* Finds the macros of the script and its includes that are named as an instruction is. */
void find_hiding_macros(Compiler *compiler, const Source *script);

/* labels.c */

StatementCompiler compile_label, compile_fire;

Label *label_new(Compiler *compiler, Symbol *symbol);
Label *find_private_label(Compiler *compiler, Symbol *symbol);
Label *define_label(Compiler *compiler, Symbol *symbol, Place place);

/* Assembles `goto`, or an instruction with a limit and a label. */
void jump_to_label(Compiler *compiler, acc_opcode opcode, double limit, BranchKind kind,
                   const Expression *operand);

/* Notes the jump that was just assembled, for resolve_labels. */
void note_jump(Compiler *compiler, Label *label, Place place);

/* Notes that the instruction that is assembled next takes this event as its first operand. False
 * after an error. */
bool note_event_use(Compiler *compiler, const Expression *operand);

/* Makes an event of a top-level statement that opens the script. True if it needs no code. */
bool compile_opening(Compiler *compiler, const Statement *statement);
void add_event(Compiler *compiler, Label *label, Place place, bool opens_script);

/* Numbers the events, and makes the checks that need all labels to be known. */
void resolve_labels(Compiler *compiler);

#endif
