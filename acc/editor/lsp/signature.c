/* Operand hints: the form of the statement, call or option at the cursor, and the part that is due.
 */
#include "acc/editor/lsp/request.h"
#include "acc/editor/vocabulary.h"

#include <stdlib.h>

enum { NO_PART = 1 << 16 }; /* past any form's parts, so that editors mark none */

/* The parts of a statement's form are its words, and those of a function's lie between commas. */
static FormWord form_part(const Term *term, uint32_t index) {
    if (term->role != ROLE_FUNCTION)
        return form_word(term->operands ? term->operands : "", index);
    const char *start = term->operands;
    for (; index > 0 && *start; index--) {
        start += strcspn(start, ",");
        start += strspn(start, ", ");
    }
    size_t length = strcspn(start, ",");
    while (length > 0 && strchr(" [", start[length - 1]))
        length--;
    return (FormWord){start,
                      length - (length > 0 && !strchr(start, '[') && start[length - 1] == ']')};
}

static uint32_t find_part(const Term *term, const char *word) {
    FormWord part;
    for (uint32_t i = 0; (part = form_part(term, i)).length > 0; i++)
        if (form_word_is(part, word))
            return i;
    return NO_PART;
}

/* Where the cursor is in a form. What comes before "..." may be repeated. */
static uint32_t active_part(const Term *term, const Mention *where) {
    uint32_t more = find_part(term, "..."), options = find_part(term, "options");
    if (term->role == ROLE_FUNCTION)
        return MIN(where->argument, more - 1);
    if (where->follows_as)
        return find_part(term, "as") + 1 + where->operand;
    if (where->is_in_option)
        return MIN(options, more - 1);
    if (where->form && where->form->token == TOKEN_DECLARE)
        return where->role == ROLE_DECLARATION ? 0 : 2;
    if (term->role == ROLE_LIST_OPTION && more != NO_PART && more > 0)
        return where->operand % more;
    return MIN(where->operand, MIN(options, more - 1));
}

static void add_signature(cJSON *signatures, const Term *term, const Mention *where) {
    Buffer label = {0};
    term_spell(term, &label);
    cJSON *signature = json_append_object(signatures);
    cJSON_AddStringToObject(signature, "label", label.items);
    if (term->summary)
        cJSON_AddStringToObject(signature, "documentation", term->summary);
    cJSON *parameters = cJSON_AddArrayToObject(signature, "parameters");
    uint32_t first = utf16_length(term->word, strlen(term->word)) + 1;
    FormWord part;
    for (uint32_t i = 0; i < NESTING_LIMIT && (part = form_part(term, i)).length > 0; i++) {
        int start =
            (int)(first + utf16_length(term->operands, (size_t)(part.text - term->operands)));
        int offsets[] = {start, start + (int)utf16_length(part.text, part.length)};
        cJSON_AddItemToObject(json_append_object(parameters), "label",
                              cJSON_CreateIntArray(offsets, 2));
    }
    cJSON_AddNumberToObject(signature, "activeParameter", active_part(term, where));
    free(label.items);
}

/* Of a word's two forms, the second is meant after `as`, and wherever the first has run out. */
static bool means_second_form(const Terms *terms, const Mention *where) {
    return terms->count > 1 && (where->follows_as || where->operand >= where->form->most) &&
           (where->follows_as || form_part(&terms->items[1], where->operand).length > 0) &&
           where->follows_as == (find_part(&terms->items[1], "as") != NO_PART);
}

static cJSON *json_help(const Terms *terms, const Mention *where) {
    if (terms->count == 0)
        return NULL;
    cJSON *help = cJSON_CreateObject(), *signatures = cJSON_AddArrayToObject(help, "signatures");
    for (size_t i = 0; i < terms->count; i++)
        add_signature(signatures, &terms->items[i], where);
    size_t active = where->form && means_second_form(terms, where);
    cJSON_AddNumberToObject(help, "activeSignature", (double)active);
    cJSON_AddNumberToObject(help, "activeParameter", active_part(&terms->items[active], where));
    return help;
}

cJSON *answer_signature(Request *request) {
    Mention where = index_probe(request->index, request->source, request->place);
    const Entity *macro = where.block ? index_macro_of(request->index, &where) : NULL;
    Buffer parameters = {0};
    Terms terms = {0};
    if (where.function) {
        terms_add_spelt(&terms, &where, ROLE_BIT(ROLE_FUNCTION), where.function->name);
    } else if (macro) {
        for (const Entity *next = macro->next_parameter; next; next = next->next_parameter)
            buffer_format(&parameters, "%s%s", parameters.count ? " " : "", next->name);
        ARRAY_PUSH(&terms, (Term){ROLE_STATEMENT, macro->name, parameters.items, NULL});
    } else if (where.word.start && where.role != ROLE_STATEMENT && (where.form || !where.block)) {
        char *word = index_name_at(request->index, where.word);
        terms_add_spelt(&terms, &where, ROLE_BIT(where.form ? ROLE_STATEMENT : ROLE_LIST_OPTION),
                        word);
        free(word);
    }
    cJSON *help = json_help(&terms, &where);
    free(terms.items);
    free(parameters.items);
    return help;
}
