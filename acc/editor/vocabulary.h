/* The words of the language, with their help, from the tables that a build checks them against. */
#ifndef ACC_EDITOR_VOCABULARY_H
#define ACC_EDITOR_VOCABULARY_H

#include "acc/editor/mentions.h"

typedef struct Term {
    Role role;
    const char *word;
    const char *operands; /* what follows the word; or NULL */
    const char *summary;
} Term;

typedef ARRAY(Term) Terms;

/* Appends the words that may stand where a mention is, if it has any of these roles. A statement
 * with two forms comes twice. */
void terms_add(Terms *terms, const Mention *where, Roles roles);

/* How a term is written, such as "draw sprite x y", "sin(angle)" or "rot=". */
void term_spell(const Term *term, Buffer *text);

/* Appends the terms that a word may be: those of these roles that it spells. */
void terms_add_spelt(Terms *terms, const Mention *where, Roles roles, const char *word);

#endif
