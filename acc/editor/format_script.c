/* Lays a script out from its tokens, once the parser has found no error in them. */
#include "acc/editor/draft.h"
#include "acc/editor/tokens.h"

#include <stdlib.h>

enum { INDENT = 4 };

typedef struct Printer {
    Draft *draft;
    HiddenStatements hidden;
    const Token *previous; /* on the current line; NULL if the next token starts a line */
    uint32_t typed_line;   /* of the last token that was printed */
    size_t loose_comments; /* the first line of those that wait for the next code's indent */

    size_t depth;
    bool fits_one_line[NESTING_LIMIT + 1]; /* of each open block */
    bool follows_label;                    /* at the top level, where that indents the code */
    size_t statement_indent;

    /* Of the current statement. */
    bool has_operands;          /* which spaces separate */
    bool follows_sign;          /* the previous token is a + or - with nothing to its left */
    size_t brackets;            /* how many ( and [ are open */
    ARRAY(size_t) open_choices; /* for each ? that lacks its colon, the brackets around it */
} Printer;

/* ---- Within a line --------------------------------------------------------------------------- */

static bool is_between_operands(const Printer *printer) {
    return printer->has_operands && printer->brackets == 0;
}

static bool colon_ends_choice(const Printer *printer) {
    size_t count = printer->open_choices.count;
    return count > 0 && printer->open_choices.items[count - 1] == printer->brackets;
}

static bool touches_next(const Printer *printer, TokenKind kind) {
    return kind == TOKEN_OPEN || kind == TOKEN_OPEN_SQUARE || kind == TOKEN_FUNCTION ||
           kind == TOKEN_DOT || kind == TOKEN_DOTS || kind == TOKEN_OPEN_DOTS ||
           kind == TOKEN_NOT || printer->follows_sign ||
           (kind == TOKEN_ASSIGN && is_between_operands(printer));
}

static bool touches_previous(const Printer *printer, TokenKind kind) {
    /* Without its space, `1. ..5` would read as `1.. .5`. */
    if (kind == TOKEN_DOTS || kind == TOKEN_OPEN_DOTS)
        return *source_at(printer->draft->source, printer->previous->span.end - 1) != '.';
    return kind == TOKEN_CLOSE || kind == TOKEN_OPEN_SQUARE || kind == TOKEN_CLOSE_SQUARE ||
           kind == TOKEN_COMMA || kind == TOKEN_DOT ||
           (kind == TOKEN_COLON && !colon_ends_choice(printer)) ||
           (kind == TOKEN_ASSIGN && is_between_operands(printer));
}

/* The token before this one in its statement, which may lie on an earlier line. */
static TokenKind kind_before(const Token *token) {
    do
        token--;
    while (token->kind == TOKEN_COMMENT || token->kind == TOKEN_CONTINUATION);
    return token->kind;
}

static void note_token(Printer *printer, const Token *token) {
    TokenKind kind = token->kind;
    printer->follows_sign = (kind == TOKEN_MINUS || kind == TOKEN_PLUS) &&
                            (is_between_operands(printer) || !ends_value(kind_before(token)));
    if (kind == TOKEN_WORD) {
        const StatementForm *form = form_of_word(&printer->hidden, printer->draft->source, token);
        printer->has_operands = !form || form->token == TOKEN_INSTRUCTION;
    } else if (kind == TOKEN_TARGET) {
        printer->has_operands = false;
    } else if (kind == TOKEN_OPEN || kind == TOKEN_OPEN_SQUARE) {
        printer->brackets++;
    } else if (kind == TOKEN_CLOSE || kind == TOKEN_CLOSE_SQUARE) {
        printer->brackets--;
    } else if (kind == TOKEN_QUESTION) {
        ARRAY_PUSH(&printer->open_choices, printer->brackets);
    } else if (kind == TOKEN_COLON) {
        printer->open_choices.count -= colon_ends_choice(printer);
    }
}

/* ---- Lines ----------------------------------------------------------------------------------- */

static DraftLine *last_line(const Printer *printer) {
    return &printer->draft->lines.items[printer->draft->lines.count - 1];
}

static size_t body_indent(const Printer *printer) {
    return printer->brackets > 0 ? printer->statement_indent + INDENT
                                 : INDENT * (printer->depth + printer->follows_label);
}

/* A label stands out to the left of its code. */
static size_t indent_of(Printer *printer, const Token *first) {
    if (printer->brackets > 0)
        return printer->statement_indent +
               (first->kind == TOKEN_CLOSE && printer->brackets == 1 ? 0 : INDENT);
    if (first->kind == TOKEN_LABEL)
        return printer->depth > 0 ? body_indent(printer) - INDENT : 0;
    if (first->kind == TOKEN_CLOSE_BRACE)
        return body_indent(printer) - INDENT;
    const StatementForm *form = first->kind == TOKEN_WORD && printer->depth == 0
                                    ? form_of_word(&printer->hidden, printer->draft->source, first)
                                    : NULL;
    if (form && (form->token == TOKEN_ON || form->token == TOKEN_MACRO))
        printer->follows_label = false;
    bool declares = form && (form->token == TOKEN_DECLARE || form->token == TOKEN_INCLUDE);
    return declares ? 0 : body_indent(printer);
}

/* A comment is indented as the code below it is, but for one that ends the paragraph above. */
static void indent_comments(const Printer *printer, size_t indent) {
    DraftLine *lines = printer->draft->lines.items;
    size_t first = printer->loose_comments, count = printer->draft->lines.count, blank = first;
    while (blank < count && !is_blank_line(&lines[blank]))
        blank++;
    for (size_t i = blank < count && first > 0 ? blank : first; i < count; i++)
        lines[i].indent = indent;
}

static void begin_line(Printer *printer, const Token *first) {
    Draft *draft = printer->draft;
    const DraftLine *above = draft->lines.count ? last_line(printer) : NULL;
    bool opens_block =
        above && above->code.count && above->code.items[above->code.count - 1] == '{';
    bool closes_block = first->kind == TOKEN_CLOSE_BRACE;
    if (first->line > printer->typed_line + 1 && !opens_block && !closes_block)
        draft_add_blank_line(draft);
    if (first->kind == TOKEN_COMMENT) {
        draft_add_line(draft)->indent = body_indent(printer);
        return;
    }
    size_t indent = indent_of(printer, first);
    if (!closes_block && first->kind != TOKEN_CLOSE)
        indent_comments(printer, indent);
    if (printer->brackets == 0)
        printer->statement_indent = indent;
    draft_add_line(draft)->indent = indent;
    printer->loose_comments = draft->lines.count;
}

/* Whether the block that a { opens was typed with no line end between its statements. */
static bool block_fits_one_line(const Token *brace) {
    size_t depth = 0;
    for (const Token *token = brace; token->kind != TOKEN_NEWLINE; token++) {
        depth += token->kind == TOKEN_OPEN_BRACE;
        if (token->kind == TOKEN_CLOSE_BRACE && --depth == 0)
            return true;
    }
    return false;
}

/* Prints a token, or all those of a string, which stays as it was typed. Gives the last. */
static const Token *print_code(Printer *printer, const Token *first) {
    const Token *last = first;
    while (first->kind == TOKEN_OPEN_QUOTE && last->kind != TOKEN_CLOSE_QUOTE)
        last++;
    /* A block that takes several lines has none of its statements beside its braces. */
    bool is_at_brace = first->kind == TOKEN_CLOSE_BRACE ||
                       (printer->previous && printer->previous->kind == TOKEN_OPEN_BRACE);
    if (!printer->previous || (is_at_brace && !printer->fits_one_line[printer->depth]))
        begin_line(printer, first);
    else if (!touches_next(printer, printer->previous->kind) &&
             !touches_previous(printer, first->kind))
        buffer_append(&last_line(printer)->code, " ", 1);
    buffer_append(&last_line(printer)->code, source_at(printer->draft->source, first->span.start),
                  last->span.end - first->span.start);

    note_token(printer, first);
    if (first->kind == TOKEN_OPEN_BRACE)
        printer->fits_one_line[++printer->depth] = block_fits_one_line(first);
    printer->depth -= first->kind == TOKEN_CLOSE_BRACE;
    printer->follows_label |= first->kind == TOKEN_LABEL && printer->depth == 0;
    return printer->previous = last;
}

static void print_tokens(Printer *printer, const Token *token) {
    for (; token->kind != TOKEN_END; token++) {
        if (token->kind == TOKEN_NEWLINE || token->kind == TOKEN_CONTINUATION) {
            printer->previous = NULL;
            continue;
        }
        if (token->kind == TOKEN_COMMENT) {
            if (!printer->previous)
                begin_line(printer, token);
            draft_add_comment(printer->draft, token->span.start);
            printer->previous = NULL;
        } else {
            token = print_code(printer, token);
        }
        printer->typed_line = token->line;
    }
    indent_comments(printer, 0);
}

/* ---- The check for errors -------------------------------------------------------------------- */

static ParseAction discard_statement(void *context, Statement *statement) {
    (void)context, (void)statement;
    return PARSE_DISCARD;
}

static bool is_hidden(void *context, const Symbol *word) {
    const HiddenStatements *hidden = context;
    return hidden->has[statement_form_find(word)->kind];
}

static bool parses(const Source *source, HiddenStatements *hidden, Diagnostics *diagnostics) {
    size_t errors = diagnostics->error_count;
    Symbols symbols = {0};
    Arena trees = {0};
    ScriptParser parser = {.diagnostics = diagnostics,
                           .symbols = &symbols,
                           .trees = &trees,
                           .take = discard_statement,
                           .context = hidden,
                           .is_macro = is_hidden};
    script_parse(&parser, source);
    symbols_free(&symbols);
    arena_free(&trees);
    return diagnostics->error_count == errors && !diagnostics_flooded(diagnostics);
}

void lay_out_script(Draft *draft, Diagnostics *diagnostics) {
    Tokens tokens = {0};
    Printer printer = {.draft = draft, .hidden = draft->hidden};
    script_tokenize(draft->source, &tokens);
    hidden_statements_add(&printer.hidden, draft->source, &tokens);
    if (parses(draft->source, &printer.hidden, diagnostics))
        print_tokens(&printer, tokens.items);
    free(printer.open_choices.items);
    free(tokens.items);
}
