/* The open documents, and an analysis of each project that one of them belongs to. */
#ifndef ACC_EDITOR_WORKSPACE_H
#define ACC_EDITOR_WORKSPACE_H

#include "acc/editor/analysis.h"
#include "acc/editor/documents.h"

/* It must stay at one address. */
typedef struct Workspace {
    Documents documents;
    Overlay overlay;
    ARRAY(Analysis *) analyses;
    bool must_assign; /* a document may belong to another project now */
} Workspace;

void workspace_start(Workspace *workspace);
void workspace_free(Workspace *workspace);

/* Call it when a document's text has changed, and before one is closed. */
void workspace_note_change(Workspace *workspace, const Document *document);

/* Gives each document its analysis, and brings all of those up to date. */
void workspace_update(Workspace *workspace);

/* The work for when the user pauses. True if there may be new diagnostics. */
bool workspace_idle(Workspace *workspace);

/* The folder of the project whose build reads this file; or NULL. Free it. */
char *workspace_project_of(const Workspace *workspace, const char *path);

/* Reads the scripts of the project whose build reads this script; or else it, with its includes. */
void read_scripts_around(ScriptSet *scripts, const char *path, Diagnostics *diagnostics);

/* Whether it is a .txt file within a project, but no source of any. It may well be notes, a chart
 * or a font's characters, though any words will parse as the use of a macro. */
bool is_other_text(const char *path);

#endif
