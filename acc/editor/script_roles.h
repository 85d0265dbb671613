/* Tells the role of a name in a script from the tokens around it. */
#ifndef ACC_EDITOR_SCRIPT_ROLES_H
#define ACC_EDITOR_SCRIPT_ROLES_H

#include "acc/editor/mentions.h"

typedef struct NameSite {
    const Source *source;
    const Token *name, *previous; /* comments and line ends within parentheses are passed over */
    size_t brackets;              /* how many are open, with quotes */
    bool is_in_call;              /* the innermost of those is a function's */
    bool follows_alignment;       /* the operand before is a word such as `center` */
} NameSite;

/* Whether spaces separate the operands of the mention's statement. */
static inline bool has_spaced_operands(const Mention *mention) {
    return mention->word.start && (!mention->form || mention->form->token == TOKEN_INSTRUCTION);
}

/* Whether the token starts `name=` or `self.name=`. */
bool starts_option(const Token *token);
bool is_alignment(const Source *source, const Token *token);

/* Sets the role of a mention whose other members are known, and what it declares. */
void assign_role(Mention *mention, const NameSite *site);

#endif
