/* The statements that have a body: on, over, repeat, hold, loop, while and if; and play, which
 * compiles to an `over`. */
#include "acc/compiler/compiler.h"
#include "runtime/vm/arithmetic.h"

#include <math.h>

/* `frame` is the statement itself if its body is one frame, and otherwise NULL. */
static void compile_scoped(Compiler *compiler, const Statement *statement, const Statement *frame) {
    Scope outer;
    if (!enter_scope(compiler, statement->span.start, &outer))
        return;
    if (frame)
        compiler->scope.frame = frame;
    compiler->scope.in_broken_block |= statement->kind == STATEMENT_ERROR;
    compile_body(compiler, statement->body);
    leave_scope(compiler, &outer);
    locate_statement(compiler, statement);
}

void compile_error_placeholder(Compiler *compiler, const Statement *statement) {
    assemble_error_placeholder(compiler);
    for (const Expression *name = statement->names; name; name = name->next)
        if (name->kind == EXPRESSION_NAME)
            name->symbol->maybe_declared = true;
    Statement broken = *statement;
    broken.kind = STATEMENT_ERROR;
    if (statement->body)
        compile_scoped(compiler, &broken, NULL);
}

static void end_here(Compiler *compiler) {
    if (compiler->assembler.last.falls_through)
        assemble_stop(&compiler->assembler, ACC_OP_END);
}

void compile_on(Compiler *compiler, const Statement *statement) {
    const Expression *name = statement->operands;
    end_here(compiler);
    if (name->kind == EXPRESSION_NAME) {
        Label *label = define_label(compiler, name->symbol, name->place);
        label->block = NULL; /* even if it is misplaced, which has been reported */
        add_event(compiler, label, name->place, false);
    }
    compile_scoped(compiler, statement, NULL);
    end_here(compiler);
}

void check_may_end_frame(Compiler *compiler, const Statement *statement) {
    const Statement *frame = compiler->scope.frame;
    if (frame && !compiler->unclosed_block)
        error_at(compiler, statement->span.start,
                 "'%s' ends a frame, but the body of the '%s' on line %u %s",
                 statement->symbol->text, frame->symbol->text, frame->line,
                 frame->kind == STATEMENT_GROUP || frame->kind == STATEMENT_CLIP ||
                         frame->kind == STATEMENT_TEXT_AS
                     ? "lies within one frame"
                     : "is one frame");
}

/* The loop of an over, repeat or play. */
typedef struct Counted {
    const Statement *statement;
    Scope outer;
    Slot index; /* the count is in the next local */
    Target top, past;
} Counted;

static bool begin_counted(Compiler *compiler, Counted *loop, Value rounds) {
    Assembler *assembler = &compiler->assembler;
    Place place = loop->statement->span.start;
    if (!enter_scope(compiler, place, &loop->outer))
        return false;
    loop->index = (Slot){SLOT_LOCAL, take_local(compiler, place)};
    take_local(compiler, place);
    loop->top = target_new(assembler);
    loop->past = target_new(assembler);
    assemble(assembler, ACC_OP_BEGIN,
             (double[]){loop->index.index, reference_to(compiler, rounds), 0});
    bool known = rounds.is_constant && rounds.type != TYPE_ERROR;
    assemble_branch(assembler,
                    !known                          ? BRANCH_MAYBE
                    : acc_whole(rounds.number) >= 1 ? BRANCH_NEVER
                                                    : BRANCH_ALWAYS,
                    loop->past);
    target_place(assembler, loop->top);
    return true;
}

/* Starts the body of an over or play, by working out how far its ranges have come. */
static void begin_frame(Compiler *compiler, const Counted *loop, uint8_t ease) {
    Scope *scope = &compiler->scope;
    scope->frame = loop->statement;
    scope->timer.exists = true;
    scope->timer.ease = ease;
    scope->timer.index = loop->index.index;
    scope->timer.progress = take_temporary(compiler, loop->statement->span.start);
    assemble(&compiler->assembler, ACC_OP_EASE,
             (double[]){scope->timer.progress, loop->index.index, ease});
}

static void end_counted(Compiler *compiler, const Counted *loop, acc_opcode opcode) {
    Assembler *assembler = &compiler->assembler;
    locate_statement(compiler, loop->statement);
    assemble(assembler, opcode, (double[]){loop->index.index, 0});
    assemble_branch(assembler, opcode == ACC_OP_OVER ? BRANCH_STOPS : BRANCH_MAYBE, loop->top);
    note_jump(compiler, NULL, loop->statement->span.start);
    leave_scope(compiler, &loop->outer);
    target_place(assembler, loop->past);
}

/* A count between 0 and 1 was surely meant as seconds. */
static void warn_of_seconds(Compiler *compiler, const Expression *count, Value frames) {
    if (!frames.is_constant || frames.type == TYPE_ERROR || frames.number <= 0 ||
        acc_whole(frames.number) >= 1)
        return;
    report_warning(compiler->diagnostics, count->span.start,
                   "'over' counts frames, 60 a second, so this block never runs; for %g seconds, "
                   "write %.0f",
                   frames.number, fmax(1, round(frames.number * 60)));
    const Expansion *use = compiler->expansions;
    if (use && use->macro)
        report_note(compiler->diagnostics, use->place, "in this use of '%s'", use->macro->text);
}

static void declare_index(Compiler *compiler, const Expression *name, Slot slot) {
    declare(
        compiler, name->symbol,
        (Binding){
            .kind = BINDING_INDEX, .place = name->place, .value.type = TYPE_NUMBER, .slot = slot});
    /* A debugger can show it wherever the object waits, which is never within a frame. */
    if (!compiler->scope.frame)
        add_local(&compiler->assembler, name->symbol->text, slot.index, ACC_NAME_INDEX);
}

void compile_counted(Compiler *compiler, const Statement *statement) {
    bool is_over = statement->kind == STATEMENT_OVER;
    const Expression *name = statement->operands->next;
    if (is_over)
        check_may_end_frame(compiler, statement);
    Counted loop = {.statement = statement};
    Value rounds = compile_operand(compiler, operand_names(statement), 0, ACC_OPERAND_VALUE,
                                   statement->operands);
    if (is_over)
        warn_of_seconds(compiler, statement->operands, rounds);
    if (!begin_counted(compiler, &loop, rounds))
        return;
    if (is_over)
        begin_frame(compiler, &loop, name ? ease_operand(compiler, name) : 0);
    else if (name && name->kind == EXPRESSION_NAME)
        declare_index(compiler, name, loop.index);
    compile_body(compiler, statement->body);
    end_counted(compiler, &loop, is_over ? ACC_OP_OVER : ACC_OP_REPEAT);
}

/* Compiles the operands after the sequence, and the options. */
static Transform play_transform(Compiler *compiler, const Statement *statement) {
    Transform transform = identity_transform();
    const Expression *x = statement->operands->next;
    if (x && !x->next)
        error_form(compiler, statement, x, "a position needs both x and y");
    else if (x)
        compile_position(compiler, x, &transform);
    if (x && x->next && !statement->has_block)
        transform.color =
            x->next->next ? compile_operand(compiler, "color", 0, ACC_OPERAND_COLOR, x->next->next)
                          : omitted_color(compiler, statement);
    apply_options(compiler, statement, &transform);
    return transform;
}

/* What `at` or `since` gives for the current frame of a play. */
static Value playing(Compiler *compiler, const Counted *loop, acc_opcode opcode, Value sequence) {
    Place place = loop->statement->span.start;
    Value time = load_value(compiler, TYPE_NUMBER, loop->index, place);
    return sequence_at(compiler, opcode, sequence, time, place, time.reference);
}

void compile_play(Compiler *compiler, const Statement *statement) {
    check_may_end_frame(compiler, statement);
    Value sequence = compile_sequence(compiler, statement->operands);
    Counted loop = {.statement = statement};
    if (!begin_counted(compiler, &loop, sequence_ticks(compiler, sequence)))
        return;
    begin_frame(compiler, &loop, 0);
    Value sprite = playing(compiler, &loop, ACC_OP_AT, sequence);
    Value since = count_expressions(statement->names) > 1
                      ? playing(compiler, &loop, ACC_OP_SINCE, sequence)
                      : ERROR_VALUE;
    Transform transform = play_transform(compiler, statement);
    OpenGroup group;
    if (!statement->has_block) {
        assemble_draw(compiler, sprite, &transform);
    } else if (begin_group(compiler, statement, &transform, &group)) {
        declare_as_names(compiler, statement, sprite, since);
        compile_body(compiler, statement->body);
        end_group(compiler, &group);
    }
    end_counted(compiler, &loop, ACC_OP_OVER);
}

void compile_endless(Compiler *compiler, const Statement *statement) {
    Assembler *assembler = &compiler->assembler;
    bool is_hold = statement->kind == STATEMENT_HOLD;
    if (is_hold)
        check_may_end_frame(compiler, statement);
    Target top = target_new(assembler);
    target_place(assembler, top);
    compile_scoped(compiler, statement, is_hold ? statement : NULL);
    assemble(assembler, is_hold ? ACC_OP_HOLD : ACC_OP_JUMP, (double[]){0});
    assemble_branch(assembler, is_hold ? BRANCH_STOPS : BRANCH_ALWAYS, top);
    note_jump(compiler, NULL, statement->span.start);
}

void compile_while(Compiler *compiler, const Statement *statement) {
    Assembler *assembler = &compiler->assembler;
    Target top = target_new(assembler), past = target_new(assembler);
    target_place(assembler, top);
    compile_condition(compiler, statement->operands, past);
    compile_scoped(compiler, statement, NULL);
    jump(compiler, top);
    note_jump(compiler, NULL, statement->span.start);
    target_place(assembler, past);
}

void compile_conditional(Compiler *compiler, const Statement *statement) {
    Assembler *assembler = &compiler->assembler;
    Target done = target_new(assembler);
    for (const Statement *branch = statement->body; branch && !compiler->stopped;
         branch = branch->next) {
        Target next = target_new(assembler);
        locate_statement(compiler, branch);
        if (branch->operands)
            compile_condition(compiler, branch->operands, next);
        compile_scoped(compiler, branch, NULL);
        if (branch->next && assembler->last.falls_through)
            jump(compiler, done);
        target_place(assembler, next);
    }
    target_place(assembler, done);
}
