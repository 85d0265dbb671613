/* The files that compile expressions and operands to values. */
#ifndef ACC_COMPILER_EXPRESSIONS_H
#define ACC_COMPILER_EXPRESSIONS_H

#include "acc/compiler/state.h"
#include "base/names.h"

/* values.c. Temporaries are a stack. Where a function takes a `base`, that is how many were in use
 * before the operation's arguments: it frees the rest, and takes one for the result. */

/* The register that holds the value. A constant is added to the program's table for this. */
uint32_t reference_to(Compiler *compiler, Value value);
Value fresh_value(Compiler *compiler, Type type, Place place, uint32_t base);
Value load_value(Compiler *compiler, Type type, Slot slot, Place place);
void store_value(Compiler *compiler, Value value, Slot slot);

/* Stores a local's first value, and describes the local for live reload. */
void initialize_local(Compiler *compiler, const Symbol *name, Binding *local, Value value);

/* Folds or assembles an instruction that gives a value. */
Value compile_operation(Compiler *compiler, acc_opcode opcode, Type type, const Value *arguments,
                        Place place, uint32_t base);

void jump_unless(Compiler *compiler, Value condition, Target target);
void jump(Compiler *compiler, Target target);

/* origins.c */

void origins_begin(Compiler *compiler);

/* `record` is the assembler's number for the variable or local; or -1 if it has none. */
Origin variable_origin(Compiler *compiler, bool is_local, int32_t record);
Origin either_origin(Compiler *compiler, Origin a, Origin b);
Origin result_origin(Compiler *compiler, acc_opcode opcode, const Value *arguments);
void note_stored(Compiler *compiler, const Binding *variable, Value value);
void mark_sprite_variables(Compiler *compiler);

/* expressions.c */

Value compile_expression(Compiler *compiler, const Expression *expression);
Value compile_typed(Compiler *compiler, const Expression *expression, Type type);
Value require_type(Compiler *compiler, Value value, Type type, const Expression *expression);

/* Jumps to `otherwise` if the condition is false. */
void compile_condition(Compiler *compiler, const Expression *condition, Target otherwise);

/* As compile_expression, but a sprite's name wins over a built-in one such as `frame`. */
Value compile_sprite(Compiler *compiler, const Expression *expression);

/* The value that an assignment stores. For += and its kin, `source` is a link. */
Value compile_assigned(Compiler *compiler, const Expression *target, const Expression *source);

Value error_text_as_value(Compiler *compiler, const Symbol *name, const Binding *binding,
                          Place place);

/* False, with no message, if the name has no value. */
bool find_value(Compiler *compiler, const Expression *name, Value *value);

/* functions.c */

typedef struct Function {
    const char *name;
    const char *parameters; /* their names, with ... last if more may follow; NULL for a built-in
                               value, which has no parentheses */
    Value (*compile)(Compiler *compiler, const Expression *call, const struct Function *function);
    acc_opcode opcode;
    const char *summary; /* what it gives, for editors to show */
} Function;

typedef Value FunctionCompiler(Compiler *compiler, const Expression *call,
                               const Function *function);

extern const Function functions[]; /* ends with a zeroed one */

const Function *find_function(const Symbol *symbol);
bool is_built_in_value(const SymbolInfo *info);

/* Offers the names of the built-in values, or else those of the functions. */
void offer_functions(Nearest *nearest, bool values);
Value compile_call(Compiler *compiler, const Expression *call);
Value compile_built_in_value(Compiler *compiler, const Function *function, const Expression *name);
Value compile_sequence(Compiler *compiler, const Expression *expression);
Value sequence_ticks(const Compiler *compiler, Value sequence);

/* `opcode` is ACC_OP_AT for the sprite that shows at that time, or ACC_OP_SINCE for how long it
 * has. */
Value sequence_at(Compiler *compiler, acc_opcode opcode, Value sequence, Value time, Place place,
                  uint32_t base);

/* curves.c */

FunctionCompiler call_lerp, call_keys;
Value compile_range(Compiler *compiler, const Expression *range);
uint8_t ease_operand(Compiler *compiler, const Expression *operand);

/* operands.c */

/* Compiles an operand, and checks a constant against the range of its kind. A message calls it by
 * word number `index` of `names`. */
Value compile_operand(Compiler *compiler, const char *names, size_t index, acc_operand kind,
                      const Expression *operand);

/* The index of the word that the operand spells; or -1, after an error. */
int word_operand(Compiler *compiler, const Expression *operand, const char *what,
                 const char *const *words, size_t count);

/* The colour of a statement that leaves its own out, which is white. */
Value omitted_color(Compiler *compiler, const Statement *statement);

bool check_operand_count(Compiler *compiler, const Statement *statement, const StatementForm *form);

/* "PROBLEM; the form is: ...", about the operand; or if that is NULL, about the statement. */
void error_form(Compiler *compiler, const Statement *statement, const Expression *operand,
                const char *problem);

#endif
