/* Finds the names, paths and options in the lines of a list. */
#include "acc/art/option_readers.h"
#include "acc/editor/mentions.h"

typedef struct ListWalk {
    const Source *source;
    Place probe;
    Mentions *mentions;
    Mention line; /* what the next mention starts as */
} ListWalk;

static Span span_of_value(const ListValue *value) {
    return (Span){value->place,
                  value->place + (Place)value->length + (value->kind == LIST_STRING ? 2 : 0)};
}

static void add_mention(ListWalk *walk, const ListValue *value, Role role) {
    Mention mention = walk->line;
    mention.span = span_of_value(value);
    mention.role = role;
    bool is_probed = walk->probe >= mention.span.start && walk->probe < mention.span.end;
    if (value->kind != LIST_NOTHING && (role != ROLE_NONE || is_probed))
        ARRAY_PUSH(walk->mentions, mention);
}

static bool is_color(const ListValue *value) {
    return value->kind == LIST_WORD && value->length == sizeof "0xAARRGGBB" - 1 &&
           value->text[0] == '0' && (value->text[1] | ' ') == 'x' &&
           strspn(value->text + 2, "0123456789abcdefABCDEF") == 8;
}

static void add_options(ListWalk *walk, const ListValue *value) {
    for (uint32_t count = 0; value->kind != LIST_NOTHING; value++) {
        bool is_word = value->kind == LIST_WORD && !is_color(value) && *value->text > '9';
        walk->line.operand = count++;
        add_mention(walk, value,
                    is_word                    ? ROLE_LIST_OPTION
                    : is_color(value)          ? ROLE_COLOR
                    : value->kind == LIST_PATH ? ROLE_PATH
                                               : ROLE_NONE);
        if (is_option_word(value) || (is_word && walk->line.line_kind == LINE_SETTINGS)) {
            walk->line.word = span_of_value(value);
            count = 0;
        }
    }
}

static Place line_start(const Source *source, Place place) {
    return source->start +
           (Place)(source_line_start(source, source_at(source, place)) - source->text);
}

/* Until its `at` or `rect` is typed, a mark's line reads as that of a sprite called `mark`. */
static bool is_unfinished_mark(const ListWalk *walk, const ListLine *line) {
    return line->kind == LINE_IMAGES && value_is_word(&line->name, "mark") &&
           line->path.kind == LIST_WORD && walk->probe >= line->path.place &&
           walk->probe < walk->line.extent.end;
}

static void add_mark(ListWalk *walk, const ListValue *name, const ListValue *sprites,
                     const ListValue *options) {
    walk->line.line_kind = LINE_MARK;
    walk->line.declares = ENTITY_MARK;
    add_mention(walk, name, walk->probe ? ROLE_MARK : ROLE_DECLARATION);
    add_mention(walk, sprites, ROLE_SPRITE);
    add_options(walk, options);
}

static bool visit_line(void *context, const ListLine *line) {
    ListWalk *walk = context;
    const ListValue *options = line->options.items;
    Place last = options[line->options.count].place, start = line_start(walk->source, last);
    Place first = start + (Place)strspn(source_at(walk->source, start), " \t");
    walk->line =
        (Mention){.line_kind = line->kind == LINE_BROKEN ? LINE_IMAGES : line->kind,
                  .extent = {first, last + (Place)strcspn(source_at(walk->source, last), "\n")}};
    /* The line's first word is a keyword if its name comes later. */
    bool has_keyword = line->name.place > first && strchr("fFmM", *source_at(walk->source, first));
    if (has_keyword || line->kind == LINE_SETTINGS)
        add_mention(walk, &(ListValue){LIST_WORD, first, NULL, 4}, ROLE_LINE_KIND);

    if (line->kind == LINE_MARK) {
        add_mark(walk, &line->name, &line->path, options);
    } else if (is_unfinished_mark(walk, line)) {
        add_mark(walk, &line->path, options, options + (line->options.count > 0));
    } else {
        walk->line.declares = has_keyword ? ENTITY_FONT : ENTITY_SPRITE;
        bool is_probed_start = walk->probe && !has_keyword;
        add_mention(walk, &line->name, is_probed_start ? ROLE_LINE_KIND : ROLE_DECLARATION);
        add_mention(walk, &line->path, ROLE_PATH);
        for (size_t i = 0; i < line->more_paths.count; i++)
            add_mention(walk, &line->more_paths.items[i], ROLE_PATH);
        add_options(walk, options);
    }
    return true;
}

void sprite_list_mentions(const Source *source, Place probe, Mentions *mentions) {
    Diagnostics ignored = {0};
    list_read_sprites(source, &ignored, visit_line,
                      &(ListWalk){source, probe, .mentions = mentions});
    diagnostics_free(&ignored);
}

static bool visit_texture(void *mentions, const ListValue *path) {
    if (path->kind != LIST_NOTHING)
        ARRAY_PUSH((Mentions *)mentions,
                   (Mention){{path->place, path->place + (Place)path->length}, .role = ROLE_PATH});
    return true;
}

void texture_list_mentions(const Source *source, Mentions *mentions) {
    Diagnostics ignored = {0};
    list_read_textures(source, &ignored, visit_texture, mentions);
    diagnostics_free(&ignored);
}
