/* Reads the `pack` line of sprites.txt, which holds options of the packer. */
#include "acc/art/art.h"
#include "acc/art/list_values.h"
#include "acc/art/lists.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A setting may keep the dashes that it has on the command line. */
static ListValue without_dashes(ListValue word) {
    for (; word.length > 1 && *word.text == '-'; word.length--, word.place++)
        word.text++;
    return word;
}

/* PACK_SETTING_COUNT if the value names none that a list may hold. */
static PackSetting setting_named(const ListValue *value) {
    ListValue word = without_dashes(*value);
    for (PackSetting setting = 0; setting < PACK_SETTING_COUNT; setting++)
        if (pack_setting_shapes_result(setting) && value_is_word(&word, pack_options[setting].name))
            return setting;
    return PACK_SETTING_COUNT;
}

static void report_unknown_setting(const ListValue *value, Diagnostics *diagnostics) {
    ListValue word = without_dashes(*value);
    char *wanted = value_text(&word);
    Nearest nearest = {.wanted = wanted};
    for (PackSetting setting = 0; setting < PACK_SETTING_COUNT; setting++)
        if (pack_setting_shapes_result(setting))
            nearest_offer(&nearest, pack_options[setting].name);
    bool leaves_out = value_is_word(&word, "exclude") || value_is_word(&word, "except");
    value_report_unknown(&word, "setting", &nearest,
                         leaves_out ? "; to leave files out, write 'except PATTERN' on the line of "
                                      "their folder"
                                    : "; see 'acc build --help'",
                         diagnostics);
    free(wanted);
}

/* Whether a value goes on a list, as the second of `1,0.5` does. To the scanner a comma is a
 * blank, so this looks at the text. */
static bool continues_list(const ListValue *value) {
    const char *gap = value[-1].text + value[-1].length;
    return value->kind != LIST_NOTHING && memchr(gap, ',', (size_t)(value->text - gap)) &&
           (value->kind != LIST_WORD || setting_named(value) == PACK_SETTING_COUNT);
}

/* Takes a setting's value as it would be typed on the command line. */
static const char *take_value(Catalog *catalog, const ListValue **next) {
    if ((*next)->kind == LIST_NOTHING)
        return "";
    Buffer text = {0};
    do {
        buffer_format(&text, "%s%.*s", text.count ? "," : "", (*next)->length, (*next)->text);
    } while (continues_list(++*next));
    return catalog_keep(catalog, text.items);
}

static bool read_setting(Catalog *catalog, const ListValue **next) {
    const ListValue *word = (*next)++;
    PackSetting setting = setting_named(word);
    if (setting == PACK_SETTING_COUNT) {
        report_unknown_setting(word, catalog->diagnostics);
        return false;
    }
    const Option *option = &pack_options[setting];
    if (catalog->options.values[setting])
        return report(catalog->diagnostics, word->place, "'%s' is given twice", option->name);
    const char *text = option->value ? take_value(catalog, next) : "";
    catalog->options.places[setting] = word->place;
    Buffer expected = {0};
    bool fine =
        pack_options_set(&catalog->options, setting, text, &expected) ||
        report(catalog->diagnostics, word[1].place, "%s must be %s", option->name, expected.items);
    free(expected.items);
    return fine;
}

void pack_line_read(Catalog *catalog, const ListLine *line) {
    const ListValue *next = line->options.items;
    while (next->kind != LIST_NOTHING && read_setting(catalog, &next))
        continue;
}

void pack_line_suggest(const ListLine *line, Diagnostics *diagnostics) {
    PackSetting setting = setting_named(&line->name);
    if (setting != PACK_SETTING_COUNT)
        report_note(diagnostics, NO_PLACE, "settings follow the word pack, as in: pack %s",
                    pack_options[setting].value ? "max-size 2048 padding 4"
                                                : pack_options[setting].name);
}

static bool read_pack_line(void *catalog, const ListLine *line) {
    if (line->kind == LINE_SETTINGS)
        pack_line_read(catalog, line);
    return true;
}

/* Much quicker than parsing a long list, which a build with nothing to do would have to wait for.
 */
static bool mentions_pack(const char *text) {
    while ((text = strpbrk(text, "pP")) && strncasecmp(text, "pack", 4) != 0)
        text++;
    return text;
}

PackOptions art_listed_options(const char *sprites_path, const Overlay *overlay, Arena *arena) {
    Diagnostics ignored = {.overlay = overlay};
    Catalog catalog = {.diagnostics = &ignored};
    const Source *source = sprites_path ? diagnostics_read(&ignored, sprites_path, NO_PLACE) : NULL;
    if (source && mentions_pack(source->text))
        list_read_sprites(source, &ignored, read_pack_line, &catalog);
    PackOptions options = catalog.options;
    for (PackSetting setting = 0; setting < PACK_SETTING_COUNT; setting++) {
        options.places[setting] = NO_PLACE; /* the source is about to be freed */
        if (options.texts[setting])
            options.texts[setting] =
                arena_text(arena, options.texts[setting], strlen(options.texts[setting]));
    }
    catalog_free(&catalog);
    diagnostics_free(&ignored);
    return options;
}
