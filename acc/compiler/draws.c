/* The draws, and the other statements whose operands are all values. */
#include "acc/compiler/compiler.h"

/* The instruction that is like each original draw, but computes its colour. */
static const acc_opcode tinted_draws[ACC_OP_COUNT] = {
    [ACC_OP_DRAW] = ACC_OP_DRAW_TINT,
    [ACC_OP_DRAWS] = ACC_OP_DRAWS_TINT,
    [ACC_OP_DRAWR] = ACC_OP_DRAWR_TINT,
    [ACC_OP_DRAWSR] = ACC_OP_DRAWSR_TINT,
};

static inline const char *operand_kinds(const StatementRule *rule) {
    return rule->kinds ? rule->kinds : acc_instruction_forms[rule->opcode].signature;
}

/* The mode is set and put back around each draw, and not around a whole group. So a jump out of
 * the group, or a fault that skips it, has nothing to undo. */
void assemble_in_mode(Compiler *compiler, acc_opcode opcode, const double *operands) {
    Assembler *assembler = &compiler->assembler;
    ModeOption option = compiler->scope.mode;
    if (option.place == NO_PLACE) {
        assemble(assembler, opcode, operands);
        return;
    }
    double former = take_temporary(compiler, option.place);
    double mode = add_constant(assembler, option.mode);
    assemble(assembler, ACC_OP_SWAP_MODE, (double[]){former, mode});
    assemble(assembler, opcode, operands);
    assemble(assembler, ACC_OP_SWAP_MODE, (double[]){former, former});
}

/* Such a statement becomes one instruction. That is the original one if each operand is a constant
 * that fits it, or a tinted draw if all but the colour are. Otherwise it is the one that reads all
 * its operands from registers. */
static inline void assemble_values(Compiler *compiler, StatementKind kind, const Value *values,
                                   size_t count) {
    const StatementRule *rule = &statement_rules[kind];
    const char *kinds = operand_kinds(rule);
    double operands[ACC_MAX_OPERANDS];
    size_t fitting = 0;
    for (; fitting < count && values[fitting].is_constant; fitting++) {
        operands[fitting] = values[fitting].number;
        if (kinds[fitting] == ACC_OPERAND_SHORT && !is_whole(operands[fitting]))
            break;
    }
    acc_opcode opcode = rule->opcode;
    if (rule->kinds || fitting < count) {
        bool tinted = tinted_draws[opcode] && fitting == count - 1;
        opcode = tinted ? tinted_draws[opcode] : rule->computed_opcode;
        for (size_t i = tinted ? fitting : 0; i < count; i++)
            operands[i] = reference_to(compiler, values[i]);
    }
    /* Of these statements, those that take options are those that draw. */
    if (compiler->scope.mode.place != NO_PLACE && rule->takes_options)
        assemble_in_mode(compiler, opcode, operands);
    else
        assemble(&compiler->assembler, opcode, operands);
}

void assemble_draw(Compiler *compiler, Value sprite, const Transform *transform) {
    bool scales = transform_scales(transform), rotates = transform_rotates(transform);
    Value values[ACC_MAX_OPERANDS] = {sprite, transform->x, transform->y};
    size_t count = 3;
    if (scales) {
        values[count++] = transform->sx;
        values[count++] = transform->sy;
    }
    if (rotates)
        values[count++] = transform->rot;
    values[count++] = transform->color;
    assemble_values(compiler,
                    scales ? (rotates ? STATEMENT_DRAWSR : STATEMENT_DRAWS)
                           : (rotates ? STATEMENT_DRAWR : STATEMENT_DRAW),
                    values, count);
}

/* One sprite needs no group: its options become operands. */
static void draw_with_options(Compiler *compiler, const Statement *statement, const Value *values,
                              size_t count) {
    Transform transform = identity_transform();
    transform.x = values[1];
    transform.y = values[2];
    if (statement->kind == STATEMENT_DRAWS || statement->kind == STATEMENT_DRAWSR) {
        transform.sx = values[3];
        transform.sy = values[4];
    }
    if (statement->kind == STATEMENT_DRAWR || statement->kind == STATEMENT_DRAWSR)
        transform.rot = values[count - 2];
    transform.color = values[count - 1];
    apply_options(compiler, statement, &transform);
    assemble_draw(compiler, values[0], &transform);
}

/* Any other statement is put in a group if its options scale or rotate it. */
static void group_with_options(Compiler *compiler, const Statement *statement, Value *values,
                               size_t count) {
    Transform transform = identity_transform();
    transform.color = values[count - 1];
    apply_options(compiler, statement, &transform);
    values[count - 1] = transform.color;
    transform.color = WHITE_VALUE;
    if (statement->kind == STATEMENT_DRAWPART &&
        (transform_scales(&transform) || transform_rotates(&transform))) {
        transform.x = values[1];
        transform.y = values[2];
        values[1] = values[2] = constant(TYPE_NUMBER, 0);
    }
    OpenGroup group;
    if (!begin_group(compiler, statement, &transform, &group))
        return;
    assemble_values(compiler, statement->kind, values, count);
    end_group(compiler, &group);
}

void compile_values(Compiler *compiler, const Statement *statement) {
    const StatementRule *rule = &statement_rules[statement->kind];
    const char *kinds = operand_kinds(rule), *names = operand_names(statement);
    Value values[ACC_MAX_OPERANDS];
    size_t count = 0;
    for (const Expression *operand = statement->operands; operand; operand = operand->next, count++)
        values[count] = compile_operand(compiler, names, count, kinds[count], operand);
    if (kinds[count] == ACC_OPERAND_COLOR)
        values[count++] = omitted_color(compiler, statement);

    if (!statement->options)
        assemble_values(compiler, statement->kind, values, count);
    else if (tinted_draws[rule->opcode])
        draw_with_options(compiler, statement, values, count);
    else
        group_with_options(compiler, statement, values, count);
}
