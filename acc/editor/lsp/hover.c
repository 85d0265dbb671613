/* Hover: what the word under the pointer is. */
#include "acc/editor/lsp/request.h"
#include "acc/editor/vocabulary.h"
#include "runtime/format/sprites.h"

#include <stdlib.h>

enum { MOST_COMMENT_LINES = 12, LONGEST_LINE = 200, MOST_MARKS = 12 };

static bool is_comment_line(const char *line) {
    line += strspn(line, " \t");
    return line[0] == '#' || (line[0] == '/' && line[1] == '/');
}

/* The line that declares a name, under the comments that stand right above it. */
static void append_declaration(Buffer *text, const Index *index, const Mention *declaration) {
    const Source *source = sources_find(&index->reading.sources, declaration->span.start);
    const char *last = source_line_start(source, source_at(source, declaration->span.start));
    const char *line = last;
    for (int i = 0; i < MOST_COMMENT_LINES && line > source->text &&
                    is_comment_line(source_line_start(source, line - 1));
         i++)
        line = source_line_start(source, line - 1);
    buffer_format(text, "```%s\n", source == index->lists[SPRITES_TXT] ? "acc-list" : "acc");
    for (; line <= last; line = strchr(line, '\n') + 1) {
        const char *start = line + strspn(line, " \t`");
        size_t length = strcspn(start, "\n"), shown = MIN(length, LONGEST_LINE);
        while (shown > 0 && (start[shown] & 0xc0) == 0x80)
            shown--;
        buffer_format(text, "%.*s%s\n", (int)shown, start, shown < length ? "..." : "");
    }
    buffer_format(text, "```\n");
}

static void append_marks(Buffer *text, const acc_sprites *sprites, const Sequence *sequence) {
    size_t shown = 0;
    for (uint32_t name = 0; name < acc_mark_name_count(sprites) && shown < MOST_MARKS; name++) {
        bool has_mark = false;
        for (uint32_t i = 0; i < sequence->count && !has_mark; i++)
            has_mark = acc_mark_count(sprites, sequence->first + i, name) > 0;
        if (has_mark)
            buffer_format(text, "%s`%s`", shown++ ? ", " : "; marks ",
                          acc_mark_name(sprites, name));
    }
}

static void append_measures(Buffer *text, const acc_sprites *sprites, const Entity *entity) {
    const Sequence *sequence = entity->sprites;
    if (entity->kind == ENTITY_FONT) {
        buffer_format(text, ": %u glyphs", sequence->count);
        return;
    }
    acc_sprite first = acc_sprite_at(sprites, sequence->first);
    buffer_format(text, ": %u × %u, pivot %g %g", first.width, first.height, first.pivot_x,
                  first.pivot_y);
    if (sequence->count > 1)
        buffer_format(text, "; %u sprites, %u frames long", sequence->count,
                      acc_start_tick(sprites, sequence->first + sequence->count) -
                          acc_start_tick(sprites, sequence->first));
    append_marks(text, sprites, sequence);
}

static void describe_entity(Buffer *text, const Request *request, const Entity *entity) {
    const Analysis *analysis = request->document->analysis;
    const Mention *declaration = entity->owner ? entity->owner->declaration : entity->declaration;
    buffer_format(text, "%s `%s`", entity_looks[entity->kind].noun, entity->name);
    if (entity->sprites && entity->sprites->count > 0 && analysis->table.count > 0)
        append_measures(text, &analysis->sprites, entity);
    buffer_format(text, "\n\n");
    if (entity->sprites && request->shows_pictures)
        append_picture(text, analysis->survey, entity->sprites);
    if (declaration)
        append_declaration(text, request->index, declaration);
}

static void describe_word(Buffer *text, const Request *request, const Mention *mention) {
    const Entity *parameter =
        mention->role == ROLE_ARGUMENT ? index_parameter_of(request->index, mention) : NULL;
    Roles roles = ROLE_BIT(mention->role) | (parameter ? parameter->roles : 0);
    /* These may stand where an operand would, as `upright` and `frame` do. */
    if (mention->role >= ROLE_ARGUMENT && mention->role <= ROLE_SPRITE)
        roles |= ROLE_BIT(ROLE_VALUE) | ROLE_BIT(ROLE_WORD);
    if (mention->role == ROLE_MEMBER && !mention->starts_operand)
        roles |= ROLE_BIT(ROLE_FIELD); /* after `parent.` */
    char *word = index_name_at(request->index, mention->span);
    Terms terms = {0};
    terms_add_spelt(&terms, mention, roles, word);
    for (size_t i = 0; i < terms.count; i++) {
        buffer_format(text, "%s```\n", i ? "\n" : "");
        term_spell(&terms.items[i], text);
        buffer_format(text, "\n```\n%s\n", terms.items[i].summary);
    }
    free(terms.items);
    free(word);
}

cJSON *answer_hover(Request *request) {
    const Mention *mention = index_mention_at(request->index, request->place);
    const Reference *reference = request_reference(request);
    Buffer text = {0};
    if (reference)
        describe_entity(&text, request, reference->entity);
    else if (mention)
        describe_word(&text, request, mention);
    if (!text.items)
        return NULL;
    cJSON *hover = cJSON_CreateObject(), *contents = cJSON_AddObjectToObject(hover, "contents");
    cJSON_AddStringToObject(contents, "kind", "markdown");
    cJSON_AddStringToObject(contents, "value", text.items);
    cJSON_AddItemToObject(hover, "range", locator_range(&request->locator, mention->span));
    free(text.items);
    return hover;
}
