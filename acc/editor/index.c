/* Gathers a project's mentions and declarations, and looks things up among them. */
#include "acc/editor/index.h"

#include <stdlib.h>
#include <xxhash.h>

enum { FIRST_SLOT_COUNT = 64 };

/* The slot that holds such an entity, or else the free one where it belongs. */
static Entity **slot_of(const Index *index, Namespace space, const char *name, Place block) {
    uint64_t seed = (uint64_t)block << 8 | space;
    for (size_t at = XXH3_64bits_withSeed(name, strlen(name), seed);; at++) {
        Entity **slot = &index->slots[at & (index->slot_count - 1)];
        const Entity *held = *slot;
        if (!held ||
            (held->block == block && held->space == space && strcmp(held->name, name) == 0))
            return slot;
    }
}

static void make_slots(Index *index, size_t count) {
    free(index->slots);
    index->slots = memory_zeroed(count, sizeof(Entity *));
    index->slot_count = count;
    for (size_t i = 0; i < index->entities.count; i++) {
        Entity *entity = index->entities.items[i];
        *slot_of(index, entity->space, entity->name, entity->block) = entity;
    }
}

Entity *index_find(const Index *index, Namespace space, const char *name, const Mention *where) {
    Entity *local = where && where->block ? *slot_of(index, space, name, where->block) : NULL;
    for (; local; local = local->namesake)
        if (where->span.start >= local->declaration->scope.start &&
            where->span.start <= local->declaration->scope.end)
            return local;
    return *slot_of(index, space, name, NO_PLACE);
}

static Namespace namespace_of(EntityKind kind) {
    return kind == ENTITY_FONT                            ? NAMESPACE_FONTS
           : kind == ENTITY_EVENT || kind == ENTITY_LABEL ? NAMESPACE_LABELS
           : kind == ENTITY_CUE                           ? NAMESPACE_CUES
           : kind == ENTITY_MARK                          ? NAMESPACE_MARKS
                                                          : NAMESPACE_VALUES;
}

Entity *index_add(Index *index, EntityKind kind, const char *name, const Mention *declaration) {
    Place block = declaration && declaration->scope.start ? declaration->block : NO_PLACE;
    Entity **slot = slot_of(index, namespace_of(kind), name, block), *namesake = *slot;
    if (namesake && !block)
        return namesake;
    Entity *entity = arena_take(&index->arena, sizeof *entity);
    *entity = (Entity){arena_text(&index->arena, name, strlen(name)),
                       namespace_of(kind),
                       block,
                       kind,
                       declaration,
                       .namesake = namesake};
    *slot = entity;
    ARRAY_PUSH(&index->entities, entity);
    if (2 * index->entities.count >= index->slot_count)
        make_slots(index, 4 * index->slot_count);
    return entity;
}

char *index_name_at(const Index *index, Span span) {
    const char *text = source_at(sources_find(&index->reading.sources, span.start), span.start);
    return text_composed(text, span.end - span.start);
}

static void add_declarations(Index *index) {
    Entity *latest = NULL;
    for (size_t i = 0; i < index->mentions.count; i++) {
        const Mention *mention = &index->mentions.items[i];
        if (mention->role != ROLE_DECLARATION)
            continue;
        char *name = index_name_at(index, mention->span);
        Entity *entity = index_add(index, mention->declares, name, mention);
        ARRAY_PUSH(&index->references, (Reference){mention, entity});
        if (mention->declares == ENTITY_PARAMETER && latest &&
            latest->declaration->block == mention->block)
            latest->next_parameter = entity;
        latest = entity;
        free(name);
    }
}

/* A derived name has the place of its line's own name, which comes first in the catalog. */
static void add_sequences(Index *index, const Catalog *catalog) {
    const Entity *owner = NULL;
    for (size_t i = 0; i < catalog->sequences.count; i++) {
        const Sequence *sequence = &catalog->sequences.items[i];
        Entity *entity = index_add(index, ENTITY_SPRITE, sequence->name, NULL);
        if (entity->kind != ENTITY_SPRITE || entity->sprites)
            continue;
        entity->sprites = sequence;
        entity->is_derived = sequence->is_derived;
        if (!sequence->is_derived)
            owner = entity;
        else if (owner && owner->sprites->place == sequence->place)
            entity->owner = owner;
    }
}

static void add_art(Index *index, const Catalog *catalog) {
    add_sequences(index, catalog);
    for (size_t i = 0; i < catalog->fonts.count; i++) {
        const Sequence *glyphs = &catalog->fonts.items[i].sprites;
        index_add(index, ENTITY_FONT, glyphs->name, NULL)->sprites = glyphs;
    }
    for (size_t i = 0; i < catalog->sprites.count; i++)
        for (const Mark *mark = catalog->sprites.items[i].last_mark; mark; mark = mark->previous)
            if (mark->is_from_corner)
                index_add(index, ENTITY_MARK, mark->name, NULL)->is_derived = true;
}

Index *index_new(char *const paths[SOURCE_NAME_COUNT], const Catalog *catalog,
                 const Overlay *overlay) {
    Index *index = memory_zeroed(1, sizeof *index);
    index->reading.overlay = overlay;
    make_slots(index, FIRST_SLOT_COUNT);
    for (SourceName list = SPRITES_TXT; list <= TEXTURES_TXT; list++)
        if (paths[list])
            index->lists[list] = diagnostics_read(&index->reading, paths[list], NO_PLACE);
    if (index->lists[SPRITES_TXT])
        sprite_list_mentions(index->lists[SPRITES_TXT], NO_PLACE, &index->mentions);
    if (index->lists[TEXTURES_TXT])
        texture_list_mentions(index->lists[TEXTURES_TXT], &index->mentions);
    if (paths[OBJ_TXT])
        script_set_read(&index->scripts, paths[OBJ_TXT], &index->reading);
    for (size_t i = 0; i < index->scripts.scripts.count; i++) {
        const ScannedScript *script = &index->scripts.scripts.items[i];
        script_mentions(script->source, &script->tokens, &index->scripts.hidden, NO_PLACE,
                        &index->mentions);
    }
    add_declarations(index);
    if (catalog)
        add_art(index, catalog);
    index_resolve(index);
    return index;
}

void index_free(Index *index) {
    if (!index)
        return;
    free(index->slots);
    script_set_free(&index->scripts);
    diagnostics_free(&index->reading);
    free(index->mentions.items);
    free(index->references.items);
    free(index->entities.items);
    arena_free(&index->arena);
    free(index);
}

const Source *index_source(const Index *index, const char *identity) {
    const Source *source = script_set_find(&index->scripts, identity);
    for (SourceName list = 0; !source && list < SOURCE_NAME_COUNT; list++) {
        char *own = index->lists[list] ? path_identity(index->lists[list]->path) : NULL;
        if (own && strcmp(own, identity) == 0)
            source = index->lists[list];
        free(own);
    }
    return source;
}

/* The last mention that starts at the place or before it; or NULL. */
static const Mention *mention_before(const Mentions *mentions, Place place) {
    size_t low = 0, high = mentions->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (mentions->items[middle].span.start <= place)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &mentions->items[low - 1] : NULL;
}

const Mention *index_mention_at(const Index *index, Place place) {
    const Mention *mention = mention_before(&index->mentions, place);
    return mention && place <= mention->span.end ? mention : NULL;
}

const Reference *index_reference_of(const Index *index, const Mention *mention) {
    for (size_t i = 0; i < index->references.count; i++)
        if (index->references.items[i].mention == mention)
            return &index->references.items[i];
    return NULL;
}

Entity *index_macro_of(const Index *index, const Mention *argument) {
    if (argument->form || !argument->word.start || argument->role == ROLE_STATEMENT)
        return NULL;
    char *name = index_name_at(index, argument->word);
    Entity *macro = index_find(index, NAMESPACE_VALUES, name, NULL);
    free(name);
    return macro && macro->kind == ENTITY_MACRO ? macro : NULL;
}

Entity *index_parameter_of(const Index *index, const Mention *argument) {
    Entity *parameter = index_macro_of(index, argument);
    for (uint32_t i = 0; parameter && i <= argument->operand; i++)
        parameter = parameter->next_parameter;
    return parameter;
}

/* An underscore goes in at the place, so that there is a word even where none is typed yet. */
Mention index_probe(const Index *index, const Source *source, Place place) {
    size_t offset = place - source->start;
    Source typed = *source;
    typed.text = memory_zeroed(++typed.size + SOURCE_PADDING, 1);
    memcpy(typed.text, source->text, offset);
    typed.text[offset] = '_';
    memcpy(typed.text + offset + 1, source->text + offset, source->size - offset);

    Mentions mentions = {0};
    Tokens tokens = {0};
    if (source == index->lists[SPRITES_TXT]) {
        sprite_list_mentions(&typed, place, &mentions);
    } else if (source == index->lists[TEXTURES_TXT]) {
        texture_list_mentions(&typed, &mentions);
    } else {
        script_tokenize(&typed, &tokens);
        script_mentions(&typed, &tokens, &index->scripts.hidden, place, &mentions);
    }
    const Mention *found = mention_before(&mentions, place);
    Mention mention = found && place < found->span.end ? *found : (Mention){.span = {place, place}};
    free(tokens.items);
    free(mentions.items);
    free(typed.text);
    return mention;
}
