/* The index of a project: each thing that has a name, and each place that names it. */
#ifndef ACC_EDITOR_INDEX_H
#define ACC_EDITOR_INDEX_H

#include "acc/art/catalog.h"
#include "acc/editor/mentions.h"
#include "acc/editor/script_set.h"
#include "base/folder_kind.h"

/* The sets of names, of which docs/language.md tells under "Who sees a name". */
typedef enum Namespace {
    NAMESPACE_VALUES,
    NAMESPACE_FONTS,
    NAMESPACE_LABELS,
    NAMESPACE_CUES,
    NAMESPACE_MARKS,
} Namespace;

typedef struct Entity {
    const char *name; /* with its accents composed */
    Namespace space;
    Place block; /* of a local: the top-level statement that holds it; else NO_PLACE */
    EntityKind kind;
    const Mention *declaration; /* NULL for a cue, a kind of box, and a name that art gives */
    struct Entity *namesake;    /* an earlier local of the same name and block */

    const Sequence *sprites;    /* of a sprite or a font, unless its line has an error */
    bool is_derived;            /* the name comes from a file, a tag or a slice */
    const struct Entity *owner; /* the sprite whose name starts a derived one; or NULL */

    struct Entity *next_parameter; /* a macro's first, or the one after this parameter */
    Roles roles;                   /* that a parameter has in its macro's body */
} Entity;

/* A macro's argument has two of these if the body uses it as, say, a sprite and a cue. */
typedef struct Reference {
    const Mention *mention;
    Entity *entity;
} Reference;

typedef struct Index {
    Diagnostics reading; /* holds the sources; its messages are ignored */
    ScriptSet scripts;
    const Source *lists[SOURCE_NAME_COUNT]; /* NULL for OBJ_TXT, and for one that is absent */
    Mentions mentions;                      /* these two are in the order of their places */
    ARRAY(Reference) references;
    ARRAY(Entity *) entities;
    Entity **slots; /* a hash table, by name, namespace and block; of namesakes it has the last */
    size_t slot_count; /* a power of two, and more than twice the entities */
    Arena arena;
} Index;

/* Any path may be NULL. So may the catalog, which must outlast the index. */
Index *index_new(char *const paths[SOURCE_NAME_COUNT], const Catalog *catalog,
                 const Overlay *overlay);
void index_free(Index *index);

/* The source that has this identity; or NULL. */
const Source *index_source(const Index *index, const char *identity);

/* Each gives NULL if there is none. A place just past a word counts as within it. */
const Mention *index_mention_at(const Index *index, Place place);
const Reference *index_reference_of(const Index *index, const Mention *mention);

/* What a name stands for where a mention is; or with NULL for that, at the top level. */
Entity *index_find(const Index *index, Namespace space, const char *name, const Mention *where);

/* The macro that a mention is an argument of, and the parameter that it goes to; or NULL. */
Entity *index_macro_of(const Index *index, const Mention *argument);
Entity *index_parameter_of(const Index *index, const Mention *argument);

/* The mention that a word would be if it were typed at this place. Its role is ROLE_NONE where no
 * word can stand. Its places after the given one are one too high. */
Mention index_probe(const Index *index, const Source *source, Place place);

/* For index.c and index_references.c. */

/* The name at a span with its accents composed. Free it. */
char *index_name_at(const Index *index, Span span);

/* Gives a new entity; but at the top level, the one that has the name already, if any does. */
Entity *index_add(Index *index, EntityKind kind, const char *name, const Mention *declaration);
void index_resolve(Index *index);

#endif
