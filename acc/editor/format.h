/* The formatter, which gives scripts and lists one layout. It changes only the blanks and line ends
 * between tokens, so it cannot change what a file means. */
#ifndef ACC_EDITOR_FORMAT_H
#define ACC_EDITOR_FORMAT_H

#include "acc/editor/tokens.h"
#include "base/diagnostics.h"
#include "base/folder_kind.h"

/* SPRITES_TXT or TEXTURES_TXT for a file of that name, and OBJ_TXT for any other: a script. */
SourceName language_of(const char *path);

/* Whether a file has one of the names that make its folder a project. */
bool is_source_name(const char *path);

/* Appends the formatted text of a file, with the BOM and the kind of line end that it has. False
 * after reporting its syntax errors. `path` gives the language, and names the file in messages.
 * `hidden` are the statements that the project's macros hide, or NULL for a file on its own. */
bool format_file(const char *path, const Buffer *bytes, const HiddenStatements *hidden,
                 Diagnostics *diagnostics, Buffer *formatted);

#endif
