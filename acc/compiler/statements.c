/* Sends each statement to the function that compiles it. */
#include "acc/compiler/compiler.h"

enum { SIZE_LIMIT = 1 << 30 };

#define OPTIONS .takes_options = true
#define BLOCK .takes_block = true
#define NAMES .takes_names = true

// clang-format off
const StatementRule statement_rules[STATEMENT_KIND_COUNT] = {
    [STATEMENT_DRAW]        = {compile_values, .opcode = ACC_OP_DRAW, .computed_opcode = ACC_OP_DRAW_V, OPTIONS},
    [STATEMENT_DRAWS]       = {compile_values, .opcode = ACC_OP_DRAWS, .computed_opcode = ACC_OP_DRAWS_V, OPTIONS},
    [STATEMENT_DRAWR]       = {compile_values, .opcode = ACC_OP_DRAWR, .computed_opcode = ACC_OP_DRAWR_V, OPTIONS},
    [STATEMENT_DRAWSR]      = {compile_values, .opcode = ACC_OP_DRAWSR, .computed_opcode = ACC_OP_DRAWSR_V, OPTIONS},
    [STATEMENT_SETDRAWMODE] = {compile_mode, .opcode = ACC_OP_SETDRAWMODE},
    [STATEMENT_SETDATA]     = {compile_values, .opcode = ACC_OP_SETDATA, .computed_opcode = ACC_OP_SETDATA_V},
    [STATEMENT_GOTO]        = {compile_goto, .opcode = ACC_OP_GOTO},
    [STATEMENT_RANDOMJUMP]  = {compile_jump_below, .opcode = ACC_OP_RANDOMJUMP, .computed_opcode = ACC_OP_ROLL},
    [STATEMENT_COUNTJUMP]   = {compile_jump_below, .opcode = ACC_OP_COUNTJUMP, .computed_opcode = ACC_OP_COUNTER},
    [STATEMENT_SETCOUNT]    = {compile_values, .opcode = ACC_OP_SETCOUNT},
    [STATEMENT_INCCOUNT]    = {compile_values, .opcode = ACC_OP_INCCOUNT},
    [STATEMENT_FRAMEEND]    = {compile_stop, .opcode = ACC_OP_FRAMEEND},
    [STATEMENT_END]         = {compile_stop, .opcode = ACC_OP_END, .other_form = STATEMENT_END_ATTACHED},

    [STATEMENT_PLAY]        = {compile_play, OPTIONS, .other_form = STATEMENT_PLAY_AS},
    [STATEMENT_PLAY_AS]     = {compile_play, OPTIONS, BLOCK, NAMES},
    [STATEMENT_DRAWPART]    = {compile_values, .computed_opcode = ACC_OP_DRAWPART, .kinds = "shhffffc", OPTIONS},
    [STATEMENT_RECT]        = {compile_values, .computed_opcode = ACC_OP_RECT, .kinds = "ffffc", OPTIONS},
    [STATEMENT_TEXT]        = {compile_text, OPTIONS, .own_option = "wrap", .other_form = STATEMENT_TEXT_AS},
    [STATEMENT_TEXT_AS]     = {compile_text_body, OPTIONS, BLOCK, NAMES, .own_option = "wrap"},
    [STATEMENT_PANEL]       = {compile_values, .computed_opcode = ACC_OP_PANEL, .kinds = "sffffc", OPTIONS},
    [STATEMENT_LAYER]       = {compile_values, .computed_opcode = ACC_OP_LAYER, .kinds = "b"},
    [STATEMENT_MIRROR]      = {compile_values, .computed_opcode = ACC_OP_MIRROR, .kinds = "v"},
    [STATEMENT_SPAWN]       = {compile_spawn, OPTIONS},
    [STATEMENT_EMIT]        = {compile_named, .opcode = ACC_OP_EMIT, .kinds = "Cv"},
    [STATEMENT_BOX]         = {compile_named, .opcode = ACC_OP_BOX, .kinds = "Bffff", .other_form = STATEMENT_BOX_MARKS},
    [STATEMENT_BOX_MARKS]   = {.compile = compile_box_marks},
    [STATEMENT_END_ATTACHED] = {.compile = compile_end_attached},
    [STATEMENT_MOVE]        = {compile_values, .computed_opcode = ACC_OP_ADVANCE, .kinds = "ff"},
    [STATEMENT_SNAP]        = {compile_values, .opcode = ACC_OP_SNAP},
    [STATEMENT_FIRE]        = {.compile = compile_fire},
    [STATEMENT_GROUP]       = {compile_group, OPTIONS, BLOCK},
    [STATEMENT_CLIP]        = {compile_clip, BLOCK},

    [STATEMENT_CONST]       = {compile_declaration, .declares = true},
    [STATEMENT_VAR]         = {compile_declaration, .declares = true},
    [STATEMENT_INPUT]       = {compile_declaration, .declares = true, .top_level_only = true},
    [STATEMENT_GLOBAL]      = {compile_declaration, .declares = true, .top_level_only = true},
    [STATEMENT_MACRO]       = {define_macro, .declares = true, .top_level_only = true},
    /* script.c follows an include at the top level, so one that gets here is misplaced. */
    [STATEMENT_INCLUDE]     = {compile_error_placeholder, .top_level_only = true},

    [STATEMENT_ON]          = {compile_on, .top_level_only = true},
    [STATEMENT_OVER]        = {.compile = compile_counted},
    [STATEMENT_HOLD]        = {.compile = compile_endless},
    [STATEMENT_REPEAT]      = {.compile = compile_counted},
    [STATEMENT_LOOP]        = {.compile = compile_endless},
    [STATEMENT_WHILE]       = {.compile = compile_while},
    /* `if` and `else` have no rows, because they occur only as the body of a conditional. */
    [STATEMENT_CONDITIONAL] = {.compile = compile_conditional},

    [STATEMENT_ERROR]       = {.compile = compile_error_placeholder},
    [STATEMENT_LABEL]       = {.compile = compile_label},
    [STATEMENT_ASSIGNMENT]  = {.compile = compile_assignment},
    [STATEMENT_MACRO_USE]   = {.compile = compile_macro_use},
};
// clang-format on

void assemble_error_placeholder(Compiler *compiler) {
    assemble_stop(&compiler->assembler, ACC_OP_FRAMEEND);
}

static inline bool has_operands_of(const Statement *statement, StatementKind kind) {
    size_t count = count_expressions(statement->operands);
    return count >= statement_forms[kind].fewest && count <= statement_forms[kind].most;
}

/* Whether an instruction is only a word and the right count of operands, as most are. */
static inline bool is_plain(const Statement *statement) {
    return !statement->options && !statement->has_block &&
           !statement_rules[statement->kind].takes_block &&
           has_operands_of(statement, statement->kind);
}

static const Expression *find_as(const Statement *statement) {
    const Expression *operand = statement->operands;
    while (operand && !(operand->kind == EXPRESSION_NAME && symbol_spells(operand->symbol, "as")))
        operand = operand->next;
    return operand;
}

static StatementKind choose_form(const Statement *statement) {
    StatementKind other = statement_rules[statement->kind].other_form;
    if (!other)
        return statement->kind;
    if (statement_rules[other].takes_block)
        return statement->has_block ||
                       (!has_operands_of(statement, statement->kind) && find_as(statement))
                   ? other
                   : statement->kind;
    return has_operands_of(statement, other) ? other : statement->kind;
}

/* An operand that stands after an option, unless it may be a word such as `inherit`; or NULL. */
static const Expression *find_late_operand(const Statement *statement) {
    size_t index = 0;
    for (const Expression *operand = statement->operands; statement->options && operand;
         operand = operand->next, index++) {
        bool may_be_word =
            operand->kind == EXPRESSION_NAME && index >= statement_forms[statement->kind].fewest;
        if (operand->span.start > statement->options->span.start && !may_be_word &&
            operand->kind != EXPRESSION_ERROR)
            return operand;
    }
    return NULL;
}

/* The first of the names after `as` that is no name, or is one too many; or NULL. */
static const Expression *find_bad_name(const Statement *statement) {
    size_t count = 0;
    for (const Expression *name = statement->names; name; name = name->next)
        if (++count > 2 || (name->kind != EXPRESSION_NAME && name->kind != EXPRESSION_ERROR))
            return name;
    return NULL;
}

static bool check_form(Compiler *compiler, const Statement *statement) {
    const StatementRule *rule = &statement_rules[statement->kind];
    const Expression *late = find_late_operand(statement), *bad_name = find_bad_name(statement);
    if (statement->options && !rule->takes_options)
        error_form(compiler, statement, statement->options, "this statement takes no options");
    else if (statement->has_block != rule->takes_block)
        error_form(compiler, statement, NULL,
                   rule->takes_block ? "this needs a block" : "this takes no block");
    else if (statement->names && !rule->takes_names)
        error_form(compiler, statement, statement->names, "this takes no 'as'");
    else if (rule->takes_names && (!statement->names || bad_name))
        error_form(compiler, statement, bad_name,
                   "expected 'as' and one or two names before the block");
    else if (late)
        error_form(compiler, statement, late,
                   "operands go before options, and an option takes one value");
    else
        return check_operand_count(compiler, statement, &statement_forms[statement->kind]);
    return false;
}

static void compile_checked(Compiler *compiler, const Statement *written) {
    Statement statement = *written;
    statement.kind = choose_form(written);
    ModeOption outer_mode = compiler->scope.mode;
    if (check_form(compiler, &statement))
        statement_rules[statement.kind].compile(compiler, &statement);
    else
        compile_error_placeholder(compiler, &statement);
    compiler->scope.mode = outer_mode;
}

void compile_statement(Compiler *compiler, const Statement *statement) {
    const StatementRule *rule = &statement_rules[statement->kind];
    locate_statement(compiler, statement);
    if (rule->top_level_only && compiler->depth > 0 && !compiler->unclosed_block)
        error_at(compiler, statement->span.start, "'%s' belongs outside any block",
                 statement->symbol->text);

    uint32_t temporaries = compiler->scope.temporaries;
    if (is_instruction(statement->kind) && !is_plain(statement))
        compile_checked(compiler, statement);
    else
        rule->compile(compiler, statement);
    /* A statement's temporaries are freed, but for those that hold a variable: see take_slot. */
    if (!rule->declares)
        compiler->scope.temporaries = temporaries;

    if (compiler->assembler.instruction_count > INSTRUCTION_LIMIT)
        error_over_limit(compiler, statement->span.start, INSTRUCTION_LIMIT_MESSAGE);
    if (assembled_size(&compiler->assembler) > SIZE_LIMIT)
        error_over_limit(compiler, statement->span.start,
                         "the script compiles to more than the limit of 1 GiB");
}

void compile_body(Compiler *compiler, const Statement *body) {
    clear_variables(compiler, body);
    for (; body && !compiler->stopped; body = body->next)
        compile_statement(compiler, body);
}
