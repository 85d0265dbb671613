/* A script and all that it includes, as tokens. Unlike the compiler, this reads on past any error.
 */
#ifndef ACC_EDITOR_SCRIPT_SET_H
#define ACC_EDITOR_SCRIPT_SET_H

#include "acc/editor/tokens.h"

typedef struct ScannedScript {
    const Source *source;
    char *identity; /* see path_identity */
    Tokens tokens;
} ScannedScript;

typedef struct Inclusion {
    Span path; /* with its quotes */
    const Source *source;
} Inclusion;

/* Empty when zeroed. */
typedef struct ScriptSet {
    ARRAY(ScannedScript) scripts; /* the main one first */
    ARRAY(Inclusion) inclusions;
    HiddenStatements hidden;
} ScriptSet;

/* Text that is equal for all paths to one file, even to one that is not saved yet. Free it. */
char *path_identity(const char *path);

/* The sources are added to the diagnostics'. A file that cannot be read is reported, and left out.
 */
void script_set_read(ScriptSet *set, const char *path, Diagnostics *diagnostics);

/* NULL if the set has no file of that identity. */
const Source *script_set_find(const ScriptSet *set, const char *identity);
void script_set_free(ScriptSet *set);

#endif
