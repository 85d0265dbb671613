/* Walks a script's tokens, and keeps track of statements, operands, calls and scopes. */
#include "acc/editor/script_roles.h"

#include <stdlib.h>

/* An open (, [ or quote. */
typedef struct Bracket {
    bool is_quote, is_call;
    const Function *function; /* of the innermost call, which may be an outer bracket */
    uint32_t argument;
} Bracket;

typedef struct Walk {
    const Source *source;
    const HiddenStatements *hidden;
    Mentions *mentions;
    Place probe;
    const Token *previous;

    Mention statement; /* what the next mention starts as */
    uint32_t operand_count;
    const Token *operand, *operand_before; /* their first tokens; or NULL */
    ARRAY(Bracket) brackets;

    size_t first_of_block;     /* among the mentions: the first of the top-level statement */
    bool is_in_macro;          /* that statement is one */
    ARRAY(size_t) blocks;      /* for each that is open, how many locals there were before it */
    ARRAY(size_t) locals;      /* the declarations whose scopes have not ended */
    size_t first_unseen_local; /* those from here on have scopes that have not begun */
} Walk;

/* ---- Scopes ---------------------------------------------------------------------------------- */

static Mention *local_at(const Walk *walk, size_t index) {
    return &walk->mentions->items[walk->locals.items[index]];
}

static void begin_scopes(Walk *walk, Place place) {
    for (; walk->first_unseen_local < walk->locals.count; walk->first_unseen_local++)
        local_at(walk, walk->first_unseen_local)->scope = (Span){place, place};
}

static void end_scopes(Walk *walk, size_t first, Place place) {
    begin_scopes(walk, place);
    for (size_t i = first; i < walk->locals.count; i++)
        local_at(walk, i)->scope.end = place;
    walk->first_unseen_local = walk->locals.count = first;
}

static void declare_mention(Walk *walk, Mention *mention) {
    EntityKind kind = mention->declares;
    bool is_in_head = !mention->form || mention->form->token != TOKEN_DECLARE;
    if (kind == ENTITY_LABEL && walk->is_in_macro && walk->blocks.count > 0)
        mention->scope = (Span){mention->block, UINT32_MAX};
    else if (kind == ENTITY_PARAMETER || ((kind == ENTITY_VARIABLE || kind == ENTITY_CONSTANT) &&
                                          (is_in_head || walk->blocks.count > 0)))
        ARRAY_PUSH(&walk->locals, walk->mentions->count);
}

/* ---- Statements ------------------------------------------------------------------------------ */

/* A variable is seen once its declaration is over. The names in the head of a block that did not
 * come are seen nowhere. */
static void end_statement(Walk *walk, Place place) {
    const StatementForm *form = walk->statement.form;
    if (form && form->token == TOKEN_DECLARE)
        begin_scopes(walk, place);
    else
        end_scopes(walk, walk->first_unseen_local, place);
    walk->statement = (Mention){.block = walk->statement.block};
    walk->brackets.count = walk->operand_count = 0;
    walk->operand = walk->operand_before = NULL;
}

static void end_top_level_statement(Walk *walk) {
    Place end = walk->previous->span.end - (walk->previous->kind == TOKEN_NEWLINE);
    for (; walk->first_of_block < walk->mentions->count; walk->first_of_block++) {
        Mention *mention = &walk->mentions->items[walk->first_of_block];
        bool is_head = mention->extent.start == mention->block;
        mention->extent.end = is_head ? MAX(end, mention->span.end) : mention->span.end;
    }
}

static void begin_statement(Walk *walk, const Token *first) {
    end_statement(walk, first->span.start);
    const StatementForm *form =
        first->kind == TOKEN_WORD ? form_of_word(walk->hidden, walk->source, first) : NULL;
    /* These belong at the top level, so a } is missing above them. */
    if (form && (form->token == TOKEN_ON || form->token == TOKEN_MACRO)) {
        end_scopes(walk, 0, first->span.start);
        walk->blocks.count = 0;
    }
    if (walk->blocks.count == 0) {
        end_top_level_statement(walk);
        walk->statement.block = first->span.start;
        walk->is_in_macro = form && form->token == TOKEN_MACRO;
    }
    walk->statement.extent.start = first->span.start;
    walk->statement.form = form;
    if (first->kind == TOKEN_WORD)
        walk->statement.word = first->span;
}

static void open_block(Walk *walk, Place brace) {
    ARRAY_PUSH(&walk->blocks, walk->first_unseen_local);
    begin_scopes(walk, brace);
    end_statement(walk, brace);
}

static void close_block(Walk *walk, Place brace) {
    end_statement(walk, brace);
    if (walk->blocks.count > 0)
        end_scopes(walk, walk->blocks.items[--walk->blocks.count], brace);
}

/* ---- Operands and brackets ------------------------------------------------------------------- */

/* `as` is no reserved word. It counts if only names stand between it and a block, or the probe. */
static bool starts_names(const Walk *walk, const Token *token) {
    const StatementForm *form = walk->statement.form;
    StatementKind other = form ? statement_rules[form->kind].other_form : 0;
    if (!other || !statement_rules[other].takes_names || !token_spells(walk->source, token, "as"))
        return false;
    const Token *last = token;
    while (last < token + 2 && last[1].kind == TOKEN_NAME &&
           !token_spells(walk->source, last + 1, "as"))
        last++;
    return last > token && (last[1].kind == TOKEN_OPEN_BRACE ||
                            (walk->probe > token->span.end && walk->probe < last->span.end));
}

static bool starts_operand(const Walk *walk, TokenKind kind) {
    TokenKind previous = walk->previous->kind;
    const StatementForm *form = walk->statement.form;
    if (!has_spaced_operands(&walk->statement))
        return previous == TOKEN_WORD ||
               (form && form->token != TOKEN_DECLARE && kind == TOKEN_NAME && ends_value(previous));
    bool can_start = kind == TOKEN_FUNCTION || kind == TOKEN_OPEN || kind == TOKEN_OPEN_QUOTE ||
                     kind == TOKEN_PLUS || kind == TOKEN_MINUS ||
                     (ends_value(kind) && kind != TOKEN_CLOSE && kind != TOKEN_CLOSE_SQUARE);
    return can_start && (previous == TOKEN_WORD || previous == TOKEN_COMMA || ends_value(previous));
}

static void begin_operand(Walk *walk, const Token *token) {
    walk->statement.is_in_option = starts_option(token) && has_spaced_operands(&walk->statement);
    if (walk->statement.is_in_option)
        return;
    walk->statement.operand = walk->operand_count++;
    walk->operand_before = walk->operand;
    walk->operand = token;
}

static const Function *function_called(const Source *source, const Token *name) {
    for (const Function *function = functions; function->name; function++)
        if (function->parameters && token_spells(source, name, function->name))
            return function;
    return NULL;
}

static Bracket innermost_bracket(const Walk *walk) {
    return walk->brackets.count ? walk->brackets.items[walk->brackets.count - 1] : (Bracket){0};
}

static void track_brackets(Walk *walk, const Token *token) {
    TokenKind kind = token->kind;
    Bracket outer = innermost_bracket(walk);
    if (kind == TOKEN_OPEN || kind == TOKEN_OPEN_SQUARE || kind == TOKEN_OPEN_QUOTE) {
        const Function *function = walk->previous->kind == TOKEN_FUNCTION
                                       ? function_called(walk->source, walk->previous)
                                       : NULL;
        ARRAY_PUSH(&walk->brackets, function ? (Bracket){false, true, function, 0}
                                             : (Bracket){kind == TOKEN_OPEN_QUOTE, false,
                                                         outer.function, outer.argument});
    } else if (kind == TOKEN_CLOSE_QUOTE || kind == TOKEN_UNCLOSED_HOLE) {
        while (walk->brackets.count > 0 && !walk->brackets.items[--walk->brackets.count].is_quote)
            continue;
    } else if (kind == TOKEN_CLOSE || kind == TOKEN_CLOSE_SQUARE) {
        walk->brackets.count -= walk->brackets.count > 0 && !outer.is_quote;
    } else if (kind == TOKEN_COMMA && outer.is_call) {
        walk->brackets.items[walk->brackets.count - 1].argument++;
    } else if (kind == TOKEN_COMMA && walk->brackets.count == 0 && walk->statement.form &&
               walk->statement.form->token == TOKEN_DECLARE) {
        begin_scopes(walk, token->span.start);
    }
}

/* ---- Tokens ---------------------------------------------------------------------------------- */

static Role role_of_other_token(const Token *token) {
    enum { COLOR_LENGTH = sizeof "0xAARRGGBB" - 1 };
    bool is_color = token->kind == TOKEN_HEX && token->span.end - token->span.start == COLOR_LENGTH;
    return token->kind == TOKEN_WORD       ? ROLE_STATEMENT
           : token->kind == TOKEN_LABEL    ? ROLE_DECLARATION
           : token->kind == TOKEN_FUNCTION ? ROLE_FUNCTION
           : token->kind == TOKEN_PATH     ? ROLE_PATH
           : is_color                      ? ROLE_COLOR
                                           : ROLE_NONE;
}

static void take_token(Walk *walk, const Token *token) {
    bool starts = walk->brackets.count == 0 && walk->statement.word.start &&
                  token->kind != TOKEN_WORD && starts_operand(walk, token->kind);
    bool is_as = starts && token->kind == TOKEN_NAME && starts_names(walk, token);
    if (starts)
        begin_operand(walk, token);

    Bracket bracket = innermost_bracket(walk);
    Mention mention = walk->statement;
    mention.span = token->span;
    mention.starts_operand = starts && !mention.is_in_option;
    mention.function = bracket.function;
    mention.argument = bracket.argument;
    mention.role = role_of_other_token(token);
    mention.declares = ENTITY_LABEL;
    if (is_as) {
        walk->statement.follows_as = true;
        walk->operand_count = 0;
    } else if (token->kind == TOKEN_NAME || token->kind == TOKEN_TARGET) {
        bool follows_alignment =
            walk->operand_before && is_alignment(walk->source, walk->operand_before);
        assign_role(&mention, &(NameSite){walk->source, token, walk->previous, walk->brackets.count,
                                          bracket.is_call, follows_alignment});
    }
    if (mention.role == ROLE_DECLARATION)
        declare_mention(walk, &mention);
    if (mention.role != ROLE_NONE ||
        (walk->probe >= token->span.start && walk->probe < token->span.end))
        ARRAY_PUSH(walk->mentions, mention);
    track_brackets(walk, token);
}

void script_mentions(const Source *source, const Tokens *tokens, const HiddenStatements *hidden,
                     Place probe, Mentions *mentions) {
    const Token start = {TOKEN_NEWLINE, 1, {source->start, source->start}}, *token = tokens->items;
    Walk walk = {source, hidden, mentions, probe, &start, .first_of_block = mentions->count};
    for (; token->kind != TOKEN_END; token++) {
        TokenKind kind = token->kind;
        /* A dot that starts the file has no token before it to be the owner of a field. */
        if (kind == TOKEN_COMMENT || kind == TOKEN_CONTINUATION ||
            (kind == TOKEN_DOT && token == tokens->items))
            continue;
        if (kind == TOKEN_WORD || kind == TOKEN_TARGET || kind == TOKEN_LABEL)
            begin_statement(&walk, token);
        if (kind == TOKEN_NEWLINE)
            end_statement(&walk, token->span.start);
        else if (kind == TOKEN_OPEN_BRACE)
            open_block(&walk, token->span.start);
        else if (kind == TOKEN_CLOSE_BRACE)
            close_block(&walk, token->span.start);
        else
            take_token(&walk, token);
        if (kind != TOKEN_NEWLINE || walk.previous->kind != TOKEN_NEWLINE)
            walk.previous = token;
    }
    end_scopes(&walk, 0, token->span.start);
    end_top_level_statement(&walk);
    free(walk.brackets.items);
    free(walk.blocks.items);
    free(walk.locals.items);
}
