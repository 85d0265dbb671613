/* Questions about a script's tokens. */
#include "acc/editor/tokens.h"

#include <strings.h>

bool token_spells(const Source *source, const Token *token, const char *word) {
    size_t length = token->span.end - token->span.start;
    const char *text = source_at(source, token->span.start);
    return (*text | ' ') == *word && strncasecmp(text, word, length) == 0 && word[length] == '\0';
}

bool ends_value(TokenKind kind) {
    return kind == TOKEN_NAME || kind == TOKEN_INTEGER || kind == TOKEN_REAL || kind == TOKEN_HEX ||
           kind == TOKEN_BAD_NUMBER || kind == TOKEN_CLOSE || kind == TOKEN_CLOSE_SQUARE ||
           kind == TOKEN_CLOSE_QUOTE;
}

const StatementForm *form_of_word(const HiddenStatements *hidden, const Source *source,
                                  const Token *word) {
    for (size_t i = 0; i < STATEMENT_FORM_COUNT; i++)
        if (token_spells(source, word, statement_forms[i].word))
            return hidden->has[i] ? NULL : &statement_forms[i];
    return NULL;
}

void hidden_statements_add(HiddenStatements *hidden, const Source *source, const Tokens *tokens) {
    for (const Token *token = tokens->items; token->kind != TOKEN_END; token++) {
        if (token->kind != TOKEN_WORD || token[1].kind != TOKEN_NAME ||
            !token_spells(source, token, "macro"))
            continue;
        const StatementForm *form = form_of_word(hidden, source, token + 1);
        if (form && !form->is_reserved)
            hidden->has[form->kind] = true;
    }
}
