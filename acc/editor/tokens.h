/* What the formatter and the index both need to know of a script's tokens. */
#ifndef ACC_EDITOR_TOKENS_H
#define ACC_EDITOR_TOKENS_H

#include "grammar/script_scanner.h"

/* Whether the token is this lower-case ASCII word, in any case. */
bool token_spells(const Source *source, const Token *token, const char *word);

/* Whether an operand or a value can end with it. If so, a + or - after it is no sign. */
bool ends_value(TokenKind kind);

/* The statements whose words macros have taken. Empty when zeroed. */
typedef struct HiddenStatements {
    bool has[STATEMENT_FORM_COUNT];
} HiddenStatements;

void hidden_statements_add(HiddenStatements *hidden, const Source *source, const Tokens *tokens);

/* The first form of the statement that a word starts; or NULL for the use of a macro. */
const StatementForm *form_of_word(const HiddenStatements *hidden, const Source *source,
                                  const Token *word);

#endif
