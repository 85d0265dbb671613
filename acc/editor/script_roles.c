/* An operand's role follows from its name in the form of its statement or function. */
#include "acc/editor/script_roles.h"
#include "base/values.h"

FormWord form_word(const char *form, uint32_t index) {
    static const char separators[] = " ,[]{}";
    FormWord word = {form, 0};
    for (uint32_t i = 0; i <= index && *word.text; i++) {
        word.text += word.length + strspn(word.text + word.length, separators);
        word.length = strcspn(word.text, separators);
    }
    return word;
}

static Role role_named(FormWord word, Role of_name) {
    static const struct {
        const char *word;
        Role role;
    } roles[] = {
        {"sprite", ROLE_SPRITE}, {"sequence", ROLE_SPRITE},   {"font", ROLE_FONT},
        {"label", ROLE_LABEL},   {"Event", ROLE_EVENT},       {"kind", ROLE_MARK},
        {"mode", ROLE_MODE},     {"channels", ROLE_CHANNELS}, {"ease", ROLE_EASE},
        {"align", ROLE_WORD},    {"inherit", ROLE_WORD},      {"attached", ROLE_WORD},
        {"upright", ROLE_WORD},  {"options", ROLE_WORD},      {"", ROLE_WORD},
    };
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (form_word_is(word, roles[i].word))
            return roles[i].role;
    return form_word_is(word, "name") ? of_name : ROLE_VALUE;
}

bool starts_option(const Token *token) {
    if (token->kind == TOKEN_NAME && token[1].kind == TOKEN_DOT && token[2].kind == TOKEN_NAME)
        token += 2;
    return token->kind == TOKEN_NAME && token[1].kind == TOKEN_ASSIGN;
}

bool is_alignment(const Source *source, const Token *token) {
    for (size_t i = 0; token->kind == TOKEN_NAME && i < ALIGN_WORD_COUNT; i++)
        if (token_spells(source, token, align_words[i]))
            return true;
    return false;
}

/* `text` may leave out its scale and colour, so a variable called `top` can be taken for an
 * alignment. It is a value only as one of that pair. */
static bool aligns_text(const Mention *mention, const NameSite *site) {
    enum { SCALE = 4, COLOR = 5 };
    if (mention->form->kind != STATEMENT_TEXT || !is_alignment(site->source, site->name))
        return false;
    const Token *next = site->name + 1;
    next += next->kind == TOKEN_COMMA;
    bool color_follows =
        (ends_value(next->kind) || next->kind == TOKEN_FUNCTION || next->kind == TOKEN_OPEN) &&
        !starts_option(next) && !is_alignment(site->source, next) &&
        !token_spells(site->source, next, "as");
    return mention->operand == SCALE ? !color_follows
                                     : mention->operand == COLOR && site->follows_alignment;
}

static Role operand_role(const Mention *mention, const NameSite *site) {
    TokenKind next = site->name[1].kind;
    if (next == TOKEN_ASSIGN)
        return mention->form && mention->form->kind == STATEMENT_SPAWN ? ROLE_MEMBER : ROLE_OPTION;
    if (site->previous->kind == TOKEN_ASSIGN && mention->form &&
        mention->form->kind != STATEMENT_SPAWN &&
        token_spells(site->source, site->previous - 1, "mode"))
        return ROLE_MODE;
    if (!mention->starts_operand || next == TOKEN_DOTS || next == TOKEN_OPEN_DOTS ||
        next == TOKEN_OPEN_SQUARE)
        return ROLE_VALUE;
    if (!mention->form)
        return ROLE_ARGUMENT;
    if (aligns_text(mention, site))
        return ROLE_WORD;
    return role_named(form_word(mention->form->operands, mention->operand), ROLE_CUE);
}

static Role argument_role(const Mention *mention, const NameSite *site) {
    TokenKind previous = site->previous->kind, next = site->name[1].kind;
    if (!site->is_in_call)
        return ROLE_VALUE;
    if (mention->function->opcode == ACC_OP_KEY)
        return ends_value(previous) ? ROLE_EASE : ROLE_VALUE;
    /* The line's end stands for the ) that is not typed yet. */
    bool is_alone = (previous == TOKEN_OPEN || previous == TOKEN_COMMA) &&
                    (next == TOKEN_CLOSE || next == TOKEN_COMMA || next == TOKEN_NEWLINE ||
                     next == TOKEN_CONTINUATION || next == TOKEN_COMMENT);
    return is_alone
               ? role_named(form_word(mention->function->parameters, mention->argument), ROLE_MARK)
               : ROLE_VALUE;
}

/* ENTITY_KIND_COUNT if a name outside all brackets declares nothing. */
static EntityKind declared_kind(const Mention *mention, const NameSite *site) {
    TokenKind previous = site->previous->kind;
    StatementKind statement = mention->form ? mention->form->kind : STATEMENT_MACRO_USE;
    if (mention->follows_as || (statement == STATEMENT_REPEAT && mention->operand == 1))
        return ENTITY_VARIABLE;
    if (statement == STATEMENT_MACRO)
        return previous == TOKEN_WORD ? ENTITY_MACRO : ENTITY_PARAMETER;
    if (previous != TOKEN_WORD && previous != TOKEN_COMMA)
        return ENTITY_KIND_COUNT;
    return statement == STATEMENT_ON       ? ENTITY_EVENT
           : statement == STATEMENT_CONST  ? ENTITY_CONSTANT
           : statement == STATEMENT_VAR    ? ENTITY_VARIABLE
           : statement == STATEMENT_INPUT  ? ENTITY_INPUT
           : statement == STATEMENT_GLOBAL ? ENTITY_GLOBAL
                                           : ENTITY_KIND_COUNT;
}

static Role field_role(const NameSite *site) {
    const Token *owner = site->previous - 1;
    return token_spells(site->source, owner, "parent") ? ROLE_MEMBER
           : token_spells(site->source, owner, "self") ? ROLE_FIELD
                                                       : ROLE_NONE;
}

void assign_role(Mention *mention, const NameSite *site) {
    bool ends_count =
        mention->form && mention->form->kind == STATEMENT_OVER && mention->operand == 1;
    if (site->name[1].kind == TOKEN_DOT)
        mention->role = ROLE_OWNER;
    else if (site->name->kind == TOKEN_TARGET)
        mention->role = ROLE_VALUE;
    else if (site->previous->kind == TOKEN_DOT)
        mention->role = field_role(site);
    else if (site->brackets > 0)
        mention->role = argument_role(mention, site);
    else if ((mention->declares = declared_kind(mention, site)) != ENTITY_KIND_COUNT)
        mention->role = ROLE_DECLARATION;
    else if (has_spaced_operands(mention))
        mention->role = operand_role(mention, site);
    else
        mention->role = ends_count ? ROLE_EASE : ROLE_VALUE;
}
