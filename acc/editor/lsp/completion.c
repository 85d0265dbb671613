/* Completion: the names, words and paths that can stand where the cursor is. */
#include "acc/art/import/kinds.h"
#include "acc/editor/lsp/request.h"
#include "acc/editor/vocabulary.h"
#include "base/folder_listing.h"
#include "base/path.h"
#include "base/spelling.h"
#include "runtime/vm/text.h"

#include <ctype.h>
#include <stdlib.h>

/* The protocol's CompletionItemKind. */
enum { ITEM_FUNCTION = 3, ITEM_FIELD = 5, ITEM_KEYWORD = 14, ITEM_FILE = 17, ITEM_FOLDER = 19 };

/* Editors list items in this order, as far as they match equally well. */
typedef enum Rank { RANK_EXPECTED, RANK_USUAL, RANK_UNLIKELY } Rank;

typedef struct Completion {
    Request *request;
    Mention where;
    Roles roles;
    const char *typed; /* the part of the word before the cursor */
    size_t typed_length;
    cJSON *items;
    bool is_incomplete; /* more typing may bring items that are not among these */
} Completion;

/* Editors match loosely, so a word is left out only if it lacks what was typed, in that order. */
static bool matches(const Completion *completion, const char *word) {
    size_t matched = 0;
    for (; *word && matched < completion->typed_length; word++)
        matched += tolower((uint8_t)*word) == tolower((uint8_t)completion->typed[matched]);
    return matched == completion->typed_length;
}

/* A list may have thousands of items, so this spares cJSON its copies and its slow numbers. */
static cJSON *add_item(const Completion *completion, const char *label, int kind, Rank rank) {
    cJSON *item = json_append_object(completion->items);
    Buffer order = {0};
    buffer_append(&order, &(char){(char)('0' + rank)}, 1);
    spell(&order, label);
    char number[ACC_MAX_NUMBER_TEXT];
    cJSON_AddItemToObjectCS(item, "label", cJSON_CreateString(label));
    cJSON_AddItemToObjectCS(
        item, "kind", cJSON_CreateRaw(acc_format_number(kind, (acc_number_format){0}, number)));
    cJSON_AddItemToObjectCS(item, "sortText", cJSON_CreateString(order.items));
    free(order.items);
    return item;
}

/* What the place asks for first. Once an instruction has its operands, options and words fit too.
 */
static Roles roles_at(const Index *index, const Mention *where) {
    const Entity *parameter =
        where->role == ROLE_ARGUMENT ? index_parameter_of(index, where) : NULL;
    Roles roles = parameter && parameter->roles  ? parameter->roles
                  : where->role == ROLE_ARGUMENT ? ROLE_BIT(ROLE_VALUE)
                                                 : ROLE_BIT(where->role);
    if (where->role == ROLE_MEMBER && !where->starts_operand)
        roles |= ROLE_BIT(ROLE_FIELD); /* after `parent.` */
    const StatementForm *form = where->form;
    if (!form || form->token != TOKEN_INSTRUCTION || !where->starts_operand || where->follows_as)
        return roles;
    /* `box kind sprite` and `play sequence as sprite` have fewer operands than the first form. */
    if (form->kind == STATEMENT_BOX && where->operand == 1)
        return ROLE_BIT(ROLE_SPRITE);
    if (where->operand >= form->fewest || (form->kind == STATEMENT_PLAY && where->operand == 1))
        roles |= ROLE_BIT(ROLE_WORD) | ROLE_BIT(ROLE_OPTION) |
                 (form->kind == STATEMENT_SPAWN ? ROLE_BIT(ROLE_MEMBER) | ROLE_BIT(ROLE_OWNER) : 0);
    return roles;
}

#define VALUE_ROLES (ROLE_BIT(ROLE_VALUE) | ROLE_BIT(ROLE_SPRITE))

/* The roles in which an entity is what is asked for, and those in which it merely fits. */
static void roles_of(const Entity *entity, Roles *expected, Roles *fitting) {
    static const Roles by_kind[ENTITY_KIND_COUNT][2] = {
        [ENTITY_SPRITE] = {ROLE_BIT(ROLE_SPRITE), ROLE_BIT(ROLE_VALUE)},
        [ENTITY_CONSTANT] = {ROLE_BIT(ROLE_VALUE), ROLE_BIT(ROLE_SPRITE)},
        [ENTITY_VARIABLE] = {ROLE_BIT(ROLE_VALUE),
                             ROLE_BIT(ROLE_SPRITE) | ROLE_BIT(ROLE_STATEMENT)},
        [ENTITY_INPUT] = {ROLE_BIT(ROLE_VALUE), ROLE_BIT(ROLE_SPRITE) | ROLE_BIT(ROLE_STATEMENT)},
        [ENTITY_GLOBAL] = {ROLE_BIT(ROLE_VALUE), ROLE_BIT(ROLE_SPRITE)},
        [ENTITY_PARAMETER] = {ROLE_BIT(ROLE_WORD) - ROLE_BIT(ROLE_VALUE)},
        [ENTITY_MACRO] = {ROLE_BIT(ROLE_STATEMENT)},
        [ENTITY_FONT] = {ROLE_BIT(ROLE_FONT)},
        [ENTITY_EVENT] = {ROLE_BIT(ROLE_EVENT) | ROLE_BIT(ROLE_LABEL)},
        [ENTITY_LABEL] = {ROLE_BIT(ROLE_LABEL), ROLE_BIT(ROLE_EVENT)},
        [ENTITY_CUE] = {ROLE_BIT(ROLE_CUE)},
        [ENTITY_MARK] = {ROLE_BIT(ROLE_MARK)},
    };
    bool is_member =
        !entity->block && (entity->kind == ENTITY_VARIABLE || entity->kind == ENTITY_INPUT);
    *expected = by_kind[entity->kind][0] | (is_member ? ROLE_BIT(ROLE_MEMBER) : 0);
    *fitting = by_kind[entity->kind][1];
}

/* A cue or a kind of box exists as soon as it is named, so the half-typed word would offer itself.
 */
static bool is_only_being_typed(const Completion *completion, const Entity *entity) {
    const Index *index = completion->request->index;
    if ((entity->kind != ENTITY_CUE && entity->kind != ENTITY_MARK) || entity->is_derived)
        return false;
    for (size_t i = 0; i < index->references.count; i++)
        if (index->references.items[i].entity == entity &&
            index->references.items[i].mention->span.start != completion->where.span.start)
            return false;
    return true;
}

/* Frames such as `walk_3` would bury all else, so they wait until more than `walk` is typed. */
static bool is_early_frame(const Completion *completion, const Entity *entity) {
    if (!entity->owner)
        return false;
    size_t length = strlen(entity->owner->name);
    const char *number = entity->name + length + 1;
    return completion->typed_length <= length && !number[strspn(number, "0123456789")];
}

static void add_entities(Completion *completion) {
    const Index *index = completion->request->index;
    bool is_in_list = completion->request->source == index->lists[SPRITES_TXT];
    bool is_setting = completion->where.starts_operand;
    for (size_t i = 0; i < index->entities.count; i++) {
        const Entity *entity = index->entities.items[i];
        Roles expected = 0, fitting = 0;
        roles_of(entity, &expected, &fitting);
        expected &= completion->roles;
        fitting &= is_in_list ? 0 : completion->roles;
        if (!(expected | fitting) || !matches(completion, entity->name) ||
            is_only_being_typed(completion, entity))
            continue;
        if (is_early_frame(completion, entity)) {
            completion->is_incomplete = true;
            continue;
        }
        /* A local may hide it, but not from `parent.name` or a setting. */
        const Mention *where = expected == ROLE_BIT(ROLE_MEMBER) ? NULL : &completion->where;
        if (index_find(index, entity->space, entity->name, where) != entity)
            continue;
        cJSON *item = add_item(completion, entity->name, entity_looks[entity->kind].completion_kind,
                               expected ? RANK_EXPECTED : RANK_UNLIKELY);
        cJSON_AddItemToObjectCS(item, "detail",
                                cJSON_CreateStringReference(entity_looks[entity->kind].noun));
        char *setting = !where && is_setting ? text_format("%s=", entity->name) : NULL;
        if (setting)
            cJSON_AddStringToObject(item, "insertText", setting);
        free(setting);
    }
}

static void add_term(const Completion *completion, const Term *term) {
    Buffer form = {0};
    term_spell(term, &form);
    bool takes_equals = term->role == ROLE_OPTION && completion->where.role != ROLE_OPTION;
    char *label = text_format("%s%s", term->word, takes_equals ? "=" : "");
    cJSON *item = add_item(completion, label,
                           term->role == ROLE_FUNCTION                             ? ITEM_FUNCTION
                           : term->role == ROLE_FIELD || term->role == ROLE_OPTION ? ITEM_FIELD
                                                                                   : ITEM_KEYWORD,
                           completion->roles & ROLE_BIT(term->role) ? RANK_EXPECTED : RANK_USUAL);
    cJSON_AddStringToObject(item, "detail", form.items);
    cJSON_AddStringToObject(item, "documentation", term->summary);
    free(label);
    free(form.items);
}

static void add_terms(const Completion *completion) {
    Roles roles = completion->roles;
    if (roles & VALUE_ROLES && completion->where.block)
        roles |= ROLE_BIT(ROLE_FUNCTION) | ROLE_BIT(ROLE_OWNER) | ROLE_BIT(ROLE_VALUE);
    if (roles & ROLE_BIT(ROLE_STATEMENT))
        roles |= ROLE_BIT(ROLE_OWNER);
    Terms terms = {0};
    terms_add(&terms, &completion->where, roles);
    for (size_t i = 0; i < terms.count; i++) {
        const Term *term = &terms.items[i];
        bool is_second_form = false;
        for (size_t j = 0; term->role == ROLE_STATEMENT && j < i; j++)
            is_second_form |= strcmp(terms.items[j].word, term->word) == 0;
        if (!is_second_form && matches(completion, term->word))
            add_term(completion, term);
    }
    free(terms.items);
}

/* ---- Paths ----------------------------------------------------------------------------------- */

static bool suits(const Completion *completion, const ListingEntry *entry) {
    bool is_include = completion->where.form;
    return *entry->name != '.' && matches(completion, entry->name) &&
           (entry->kind == ACC_FOLDER ||
            (is_include ? path_ends_in(entry->name, ".txt") || path_ends_in(entry->name, ".acc")
                        : file_kind_by_name(entry->name) != NULL));
}

/* Offers the entries of the folder that is typed so far, to replace what follows its last slash. */
static void add_paths(Completion *completion) {
    Request *request = completion->request;
    const char *start = completion->typed, *cursor = start + completion->typed_length;
    bool is_quoted = *start == '"' || request->source == request->index->lists[TEXTURES_TXT];
    start += *start == '"' && start < cursor;
    const char *name = cursor;
    while (name > start && name[-1] != '/' && name[-1] != '\\')
        name--;
    completion->typed = name;
    completion->typed_length = (size_t)(cursor - name);

    char *folder = path_beside(request->source, start, (size_t)(name - start));
    Listing listing;
    listing_read(&listing, folder);
    for (size_t i = 0; i < listing.entries.count; i++) {
        const ListingEntry *entry = &listing.entries.items[i];
        if (!suits(completion, entry) || (!is_quoted && strpbrk(entry->name, " ,#")))
            continue;
        bool is_folder = entry->kind == ACC_FOLDER;
        char *label = text_format("%s%s", entry->name, is_folder ? "/" : "");
        Span replaced = {request->place - (Place)completion->typed_length, request->place};
        cJSON_AddItemToObject(
            add_item(completion, label, is_folder ? ITEM_FOLDER : ITEM_FILE, RANK_EXPECTED),
            "textEdit", locator_edit(&request->locator, replaced, label));
        free(label);
    }
    listing_free(&listing);
    free(folder);
}

cJSON *answer_completion(Request *request) {
    Mention where = index_probe(request->index, request->source, request->place);
    Completion completion = {request,
                             where,
                             roles_at(request->index, &where),
                             source_at(request->source, where.span.start),
                             request->place - where.span.start,
                             cJSON_CreateArray(),
                             false};
    /* A slash opens the list only in a path, and not in `a / b` or at the start of a comment. */
    const char *trigger = cJSON_GetStringValue(
        json_member(json_member(request->params, "context"), "triggerCharacter"));
    if (where.role == ROLE_PATH) {
        add_paths(&completion);
    } else if (where.role >= ROLE_STATEMENT &&
               (!trigger || where.role == ROLE_FIELD || where.role == ROLE_MEMBER)) {
        add_entities(&completion);
        add_terms(&completion);
    }
    if (!completion.is_incomplete)
        return completion.items;
    cJSON *list = cJSON_CreateObject();
    cJSON_AddTrueToObject(list, "isIncomplete");
    cJSON_AddItemToObject(list, "items", completion.items);
    return list;
}
