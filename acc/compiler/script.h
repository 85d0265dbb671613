/* The script compiler and its inverse: obj.txt to obj.oc, and obj.oc to its disassembly.
 * Neither touches the disk. */
#ifndef ACC_COMPILER_SCRIPT_H
#define ACC_COMPILER_SCRIPT_H

#include "base/diagnostics.h"

#include <acc.h>

/* A `const` that stands outside any block. */
typedef struct ScriptConstant {
    const char *name;
    const char *text; /* if it is one; else NULL */
    double number;
    bool is_color;
} ScriptConstant;

typedef struct ScriptConstants {
    ARRAY(ScriptConstant) all;
    Arena strings;
} ScriptConstants;

void script_constants_free(ScriptConstants *constants);

typedef struct ScriptRequest {
    /* Gives the source that an `include` in `from` names by `path`; or NULL, having reported why at
     * `place`. The source must be one of the diagnostics'. For one file it must always be the same,
     * by whatever path that is named. */
    const Source *(*open_include)(void *context, const Source *from, const char *path, Place place);
    void *include_context;

    /* The names and sizes that the script may use; where sprites lie on pages is not read. With
     * NULL, sprites go by number and are not checked. */
    const acc_sprites *sprites;

    /* The sprite list had errors: report the script's own, but no name that may be a sprite's or
     * a font's as unknown. */
    bool sprites_broken;

    /* Leaves the code as it is first assembled. It then gives the same results more slowly, and the
     * diagnostics are the same. */
    bool skips_optimizer;

    /* May be NULL. Receives the script's constants. Free them even if it does not compile. */
    ScriptConstants *constants;

    /* May be NULL. Gives the place in sprites.txt of a name, for the note on a clash with it. */
    Place (*find_sprite)(void *context, const char *name);
    void *context;
} ScriptRequest;

/* Fills an empty buffer with obj.oc, or reports why not. `script` is one of the diagnostics'
 * sources. */
bool script_compile(const Source *script, const ScriptRequest *request, Diagnostics *diagnostics,
                    Buffer *bytes);

/* Appends a disassembly. That of a script in the original language compiles to the same code. */
void script_list(const acc_program *program, Buffer *text);

#endif
