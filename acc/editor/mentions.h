/* A mention is a word in a script or a list, with the role that its place gives it.
 *
 * Roles come from tokens and from the forms of statements, and not from trees. So a half-typed line
 * has them too, as does the body of a macro that is never used and so never compiled. */
#ifndef ACC_EDITOR_MENTIONS_H
#define ACC_EDITOR_MENTIONS_H

#include "acc/compiler/compiler.h"
#include "acc/editor/tokens.h"
#include "grammar/list.h"

typedef enum Role {
    ROLE_NONE,
    ROLE_DECLARATION,
    ROLE_COLOR, /* a literal one */
    ROLE_PATH,

    /* Names that the user gave. A macro's parameter may stand for any but the first three. */
    ROLE_STATEMENT,
    ROLE_MEMBER,   /* a top-level variable, after `parent.` or as a setting of `spawn` */
    ROLE_ARGUMENT, /* a macro's, which has the roles that the body gives the parameter */
    ROLE_VALUE,
    ROLE_SPRITE,
    ROLE_FONT,
    ROLE_LABEL,
    ROLE_EVENT,
    ROLE_CUE,
    ROLE_MARK, /* or a kind of box, since `box hit sprite` makes one of the other */

    /* Words of the language. A parameter may stand for the first four. */
    ROLE_MODE,
    ROLE_CHANNELS,
    ROLE_EASE,
    ROLE_WORD, /* one of the statement's own, such as `inherit` or `center` */
    ROLE_OPTION,
    ROLE_FUNCTION,
    ROLE_OWNER, /* `self` or `parent` */
    ROLE_FIELD,
    ROLE_LINE_KIND, /* `font`, `mark` or `pack` */
    ROLE_LIST_OPTION,
    ROLE_COUNT
} Role;

typedef uint32_t Roles;
#define ROLE_BIT(role) ((Roles)1 << (role))

typedef enum EntityKind {
    ENTITY_SPRITE,
    ENTITY_CONSTANT,
    ENTITY_VARIABLE,
    ENTITY_INPUT,
    ENTITY_GLOBAL,
    ENTITY_PARAMETER,
    ENTITY_MACRO,
    ENTITY_FONT,
    ENTITY_EVENT,
    ENTITY_LABEL,
    ENTITY_CUE,
    ENTITY_MARK,
    ENTITY_KIND_COUNT
} EntityKind;

typedef struct Mention {
    Span span;
    Role role;
    Place block; /* the start of the top-level statement that holds it */

    /* Of a declaration. */
    EntityKind declares;
    Span scope;  /* where it is seen; zeroed if that is everywhere */
    Span extent; /* its statement, with any block */

    /* For hints. In a list, `word` is the latest option and `operand` counts its values. */
    Span word;                 /* the statement's first; zeroed in an assignment */
    const StatementForm *form; /* the first of that word; NULL in the use of a macro */
    uint32_t operand;          /* from 0; after `as`, counted afresh */
    bool starts_operand, is_in_option, follows_as;
    const Function *function; /* the innermost call around it; or NULL */
    uint32_t argument;        /* of that call, from 0 */
    ListLineKind line_kind;
} Mention;

typedef ARRAY(Mention) Mentions;

/* These append in the order of the source. Whatever token holds the place `probe` is included, even
 * if it is no word. */
void script_mentions(const Source *source, const Tokens *tokens, const HiddenStatements *hidden,
                     Place probe, Mentions *mentions);
void sprite_list_mentions(const Source *source, Place probe, Mentions *mentions);
void texture_list_mentions(const Source *source, Mentions *mentions);

/* Word number `index` of a form such as "sprite x y [color]", without brackets or commas. It is
 * empty if there are too few. */
typedef struct FormWord {
    const char *text;
    size_t length;
} FormWord;

FormWord form_word(const char *form, uint32_t index);

static inline bool form_word_is(FormWord word, const char *text) {
    return strlen(text) == word.length && memcmp(word.text, text, word.length) == 0;
}

#endif
