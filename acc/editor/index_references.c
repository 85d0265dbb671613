/* Finds what each mention refers to, by the compiler's rules of who sees a name. */
#include "acc/editor/index.h"

#include <stdlib.h>

static bool names_built_in_value(const char *name) {
    for (const Function *function = functions; function->name; function++)
        if (!function->parameters && strcmp(function->name, name) == 0)
            return true;
    return false;
}

/* A sprite called `frame` is meant only where a sprite is expected. A font serves as a sequence if
 * nothing else has its name. */
static Entity *find_value_named(const Index *index, const char *name, const Mention *where,
                                bool wants_sprite) {
    Entity *entity = index_find(index, NAMESPACE_VALUES, name, where);
    bool is_built_in =
        (!entity || (entity->kind == ENTITY_SPRITE && !wants_sprite)) && names_built_in_value(name);
    return is_built_in ? NULL : entity ? entity : index_find(index, NAMESPACE_FONTS, name, NULL);
}

/* Cues and kinds of box need no declaration, so their first use adds them. */
static Entity *find_in_role(Index *index, const char *name, const Mention *where, Role role) {
    switch (role) {
    case ROLE_STATEMENT:
        return where->form ? NULL : index_find(index, NAMESPACE_VALUES, name, NULL);
    case ROLE_MEMBER: {
        /* `parent.x` is a field, and not a constant or a sprite that is called x. */
        Entity *entity = index_find(index, NAMESPACE_VALUES, name, NULL);
        return entity && (entity->kind == ENTITY_VARIABLE || entity->kind == ENTITY_INPUT) ? entity
                                                                                           : NULL;
    }
    case ROLE_VALUE:
    case ROLE_SPRITE:
        return find_value_named(index, name, where, role == ROLE_SPRITE);
    case ROLE_FONT:
        return index_find(index, NAMESPACE_FONTS, name, NULL);
    case ROLE_LABEL:
    case ROLE_EVENT:
        return index_find(index, NAMESPACE_LABELS, name, role == ROLE_LABEL ? where : NULL);
    case ROLE_CUE:
    case ROLE_MARK:
        return index_add(index, role == ROLE_CUE ? ENTITY_CUE : ENTITY_MARK, name, NULL);
    default:
        return NULL;
    }
}

/* The parameter that a mention names; or NULL. */
static Entity *parameter_named(const Index *index, const char *name, const Mention *mention) {
    Entity *entity = mention->role >= ROLE_ARGUMENT && mention->role <= ROLE_WORD
                         ? index_find(index, NAMESPACE_VALUES, name, mention)
                         : NULL;
    return entity && entity->kind == ENTITY_PARAMETER ? entity : NULL;
}

static void add_reference(Index *index, const Mention *mention, Entity *entity) {
    for (size_t i = index->references.count;
         i-- > 0 && index->references.items[i].mention == mention;)
        if (index->references.items[i].entity == entity)
            return;
    if (entity)
        ARRAY_PUSH(&index->references, (Reference){mention, entity});
}

/* A parameter that is handed on to another macro, and the parameter that it becomes there. */
typedef struct Handover {
    Entity *from;
    const Entity *to;
} Handover;

typedef ARRAY(Handover) Handovers;
typedef ARRAY(const Mention *) MentionList;

/* Puts off the arguments of macros, whose roles are not known yet. */
static void resolve_mention(Index *index, const Mention *mention, Handovers *handovers,
                            MentionList *arguments) {
    char *name = index_name_at(index, mention->span);
    Entity *parameter = parameter_named(index, name, mention);
    const Entity *target = NULL;
    if (parameter && mention->role != ROLE_ARGUMENT)
        parameter->roles |= ROLE_BIT(mention->role);
    else if (parameter && (target = index_parameter_of(index, mention)))
        ARRAY_PUSH(handovers, (Handover){parameter, target});
    else if (!parameter && mention->role == ROLE_ARGUMENT)
        ARRAY_PUSH(arguments, mention);
    add_reference(index, mention,
                  parameter ? parameter : find_in_role(index, name, mention, mention->role));
    free(name);
}

static void hand_roles_back(const Handovers *handovers) {
    bool changed = true;
    for (int depth = 0; changed && depth < NESTING_LIMIT; depth++) {
        changed = false;
        for (size_t i = 0; i < handovers->count; i++) {
            Handover handover = handovers->items[i];
            changed |= (handover.to->roles & ~handover.from->roles) != 0;
            handover.from->roles |= handover.to->roles;
        }
    }
}

static void resolve_argument(Index *index, const Mention *argument) {
    const Entity *parameter = index_parameter_of(index, argument);
    Roles roles = parameter && parameter->roles ? parameter->roles : ROLE_BIT(ROLE_VALUE);
    char *name = index_name_at(index, argument->span);
    for (Role role = ROLE_VALUE; role <= ROLE_MARK; role++)
        if (roles & ROLE_BIT(role))
            add_reference(index, argument, find_in_role(index, name, argument, role));
    free(name);
}

static int compare_references(const void *left, const void *right) {
    const Reference *a = left, *b = right;
    return a->mention != b->mention ? (a->mention < b->mention ? -1 : 1)
                                    : (int)a->entity->space - (int)b->entity->space;
}

void index_resolve(Index *index) {
    Handovers handovers = {0};
    MentionList arguments = {0};
    for (size_t i = 0; i < index->mentions.count; i++) {
        const Mention *mention = &index->mentions.items[i];
        if (mention->role >= ROLE_STATEMENT && mention->role <= ROLE_WORD &&
            !(mention->role == ROLE_STATEMENT && mention->form))
            resolve_mention(index, mention, &handovers, &arguments);
    }
    hand_roles_back(&handovers);
    for (size_t i = 0; i < arguments.count; i++)
        resolve_argument(index, arguments.items[i]);
    if (index->references.count > 0)
        qsort(index->references.items, index->references.count, sizeof(Reference),
              compare_references);
    free(handovers.items);
    free(arguments.items);
}
