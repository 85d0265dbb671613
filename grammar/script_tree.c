/* Builds a script's syntax tree, for the parser's actions. */
#include "grammar/script_scan.h"

#include <string.h>

Expression *expression_join(const Scan *scan, Expression *left, Operator operation, Place place,
                            Expression *right) {
    Expression *link = expression_new(scan, EXPRESSION_LINK, place, right);
    link->operation = operation;
    Expression *chain = left;
    if (left->kind != EXPRESSION_CHAIN) {
        chain = expression_new(scan, EXPRESSION_CHAIN, left->place, left);
        chain->last_link = left;
    }
    chain->last_link->next = link;
    chain->last_link = link;
    return chain;
}

Expression *expression_of(const Scan *scan, ExpressionKind kind, Place place, Expression *first,
                          Expression *second, Expression *third) {
    first->next = second;
    second->next = third;
    return expression_new(scan, kind, place, first);
}

Expression *expression_with(Expression *expression, ExpressionKind kind, Expression *parts) {
    if (expression->kind != EXPRESSION_BROKEN)
        expression->kind = kind;
    expression->parts = parts;
    return expression;
}

Expression *expression_negated(const Scan *scan, Place sign, Expression *operand) {
    if (operand->kind != EXPRESSION_DECIMAL)
        return expression_new(scan, EXPRESSION_NEGATE, sign, operand);
    operand->number = -operand->number;
    operand->place = sign;
    return operand;
}

static bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

Expression *signed_operand(Scan *scan, Place sign, Expression *operand) {
    const char *text = scan->source->text + (sign - scan->source->start);
    bool starts_operand = is_blank(text[-1]) || strchr(",=.", text[-1]);
    if (!starts_operand || is_blank(text[1])) {
        scan_bare_operator(scan, sign);
        return expression_new(scan, EXPRESSION_BROKEN, sign, NULL);
    }
    return *text == '-' ? expression_negated(scan, sign, operand) : operand;
}

Statement *statement_with(Statement *statement, Expression *operands, Statement *body) {
    statement->operands = operands;
    statement->body = body;
    return statement;
}

static Statement *statement_new(const Scan *scan, Statement model) {
    return memcpy(arena_take(scan->reader->trees, sizeof model), &model, sizeof model);
}

Statement *statement_broken(const Scan *scan, Statement *body) {
    return statement_new(scan, (Statement){.kind = STATEMENT_BROKEN,
                                           .place = scan_place(scan),
                                           .file = scan->file,
                                           .body = body});
}

Statement *statement_if(const Scan *scan, Statement *first_branch) {
    return statement_new(scan, (Statement){.kind = STATEMENT_IF,
                                           .place = first_branch->place,
                                           .line = first_branch->line,
                                           .file = scan->file,
                                           .body = first_branch});
}

bool scan_deliver(Scan *scan, Statement *statement) {
    Arena *trees = scan->reader->trees;
    Verdict verdict =
        scan->stopped ? VERDICT_STOP : scan->reader->take(scan->reader->context, statement);
    /* The parser has read no token past the statement, so nothing newer is in the arena. */
    if (verdict == VERDICT_DROP)
        arena_rewind(trees, &scan->kept);
    else
        scan->kept = *trees;
    return verdict != VERDICT_STOP;
}
