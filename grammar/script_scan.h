/* What the script's scanner and parser share, and the helpers behind their thin actions. */
#ifndef ACC_GRAMMAR_SCRIPT_SCAN_H
#define ACC_GRAMMAR_SCRIPT_SCAN_H

#include "grammar/script.h"

typedef struct Scan {
    ScriptReader *reader;
    Source *source;
    uint32_t file;
    void *scanner;
    Arena kept; /* the trees, up to the last statement that was kept */
    bool stopped;

    const char *token; /* the last one read */
    size_t token_length;
    uint32_t line;

    Place open_braces[NESTING_LIMIT], open_parentheses[NESTING_LIMIT];
    size_t brace_count, parenthesis_count;
    Place quote;         /* that opened the current string */
    size_t open_choices; /* in a string's hole: each ? claims a colon before a format can */

    bool owes_newline; /* after a } that the scanner made up */

    /* Of the current line. They last until its next statement starts, as the parser finds an
     * error only after the scanner has passed the line's end. */
    uint32_t statement_line;
    const Keyword *keyword; /* of its latest statement, or NULL */
    Statement *instruction; /* if its word was the last token that the parser got */
    bool in_operands, declares;
    uint32_t failed_line; /* one syntax error a line is enough */
    ARRAY(Symbol *) declared;
} Scan;

static inline Place scan_place(const Scan *scan) {
    return scan->source->start + (Place)(scan->token - scan->source->text);
}

static inline Expression *expression_new(const Scan *scan, ExpressionKind kind, Place place,
                                         Expression *parts) {
    Expression *expression = arena_take(scan->reader->trees, sizeof *expression);
    *expression = (Expression){.kind = kind, .place = place, .parts = parts};
    return expression;
}

/* While a list grows it is a ring, held by its last item. So each of the parser's values is one
 * word, which bison copies several times as fast as two. Closing a ring gives its first item. */
#define RING_FUNCTIONS(Type, name)                           \
    static inline Type *name##_add(Type *last, Type *item) { \
        item->next = last ? last->next : item;               \
        if (last)                                            \
            last->next = item;                               \
        return item;                                         \
    }                                                        \
    static inline Type *name##_close(Type *last) {           \
        Type *first = last ? last->next : NULL;              \
        if (last)                                            \
            last->next = NULL;                               \
        return first;                                        \
    }
RING_FUNCTIONS(Expression, expressions)
RING_FUNCTIONS(Statement, statements)

static inline void instruction_add(Statement *instruction, Expression *operand) {
    instruction->operands = expressions_add(instruction->operands, operand);
}

static inline Statement *instruction_close(Statement *instruction) {
    instruction->operands = expressions_close(instruction->operands);
    return instruction;
}

/* script_tokens.c: the values of tokens. Each reads the token that was just matched. */

/* The token for a statement's first word. */
int scan_word(Scan *scan, Statement **statement);
Statement *scan_statement(Scan *scan, StatementKind kind);
Expression *scan_name(Scan *scan, ExpressionKind kind);
Expression *scan_integer(Scan *scan);
Expression *scan_real(Scan *scan);
Expression *scan_hex(Scan *scan);
Expression *scan_bad_number(Scan *scan);
Expression *scan_path(Scan *scan);
Expression *scan_text(Scan *scan);
Expression *scan_format(Scan *scan);

/* Whether a token such as -13 is an operand, and not part of an expression. */
static inline bool scan_is_operand(const Scan *scan) {
    return scan->in_operands && scan->parenthesis_count == 0 && scan->token[-1] == ' ';
}

void scan_line_ends(Scan *scan);

/* False past the nesting limit, which stops the scan. */
bool scan_open(Scan *scan, Place *stack, size_t *count);

/* script_errors.c */

void scan_error(Scan *scan, Place place, const char *format, ...) PRINTF_LIKE(3, 4);
void scan_bad_character(Scan *scan, const char *character);
void scan_bare_operator(Scan *scan, Place place);
void scan_unclosed_block(Scan *scan);

/* Reports the last token, which the parser could not use. */
void scan_unexpected(Scan *scan, bool wants_value);

/* script_tree.c */

Expression *expression_join(const Scan *scan, Expression *left, Operator operation, Place place,
                            Expression *right);
Expression *expression_of(const Scan *scan, ExpressionKind kind, Place place, Expression *first,
                          Expression *second, Expression *third);
Expression *expression_negated(const Scan *scan, Place sign, Expression *operand);
Expression *expression_with(Expression *expression, ExpressionKind kind, Expression *parts);

/* The operand after a + or -, which must not look like the middle of a sum. */
Expression *signed_operand(Scan *scan, Place sign, Expression *operand);

Statement *statement_with(Statement *statement, Expression *operands, Statement *body);
Statement *statement_broken(const Scan *scan, Statement *body);

Statement *statement_if(const Scan *scan, Statement *first_branch);

/* Hands over a top-level statement. False if the parse is to stop. */
bool scan_deliver(Scan *scan, Statement *statement);

#endif
