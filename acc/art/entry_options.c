/* The table of the options of sprites.txt: which values each takes, and where it may stand. */
#include "acc/art/list_values.h"
#include "acc/art/option_readers.h"
#include "runtime/format/sprites.h"

#include <stdlib.h>

enum { MAX_FONT_SIZE = 1024, MAX_ISLAND_GAP = 64, MAX_SIDE = ACC_MAX_IMAGE_SIDE };

enum { FOR_SPRITES = 1, FOR_FONTS = 2, FOR_MARKS = 4, FOR_BOTH = FOR_SPRITES | FOR_FONTS };
enum { ANY_SOURCE = INT32_MAX, MAX_INTEGERS = 4 };
enum {
    SEARCHES = 1 << SOURCE_PATTERN | 1 << SOURCE_FOLDER | 1 << SOURCE_SEVERAL,
    IMAGE_FILES = 1 << SOURCE_IMAGE | SEARCHES,
    NOT_BAKED = ANY_SOURCE & ~(1 << SOURCE_TRUETYPE),
};

#define ONE_IMAGE "a single image file"

typedef struct OptionRule {
    const char *word;
    OptionReader *read;
    uint32_t lines, sources; /* where it may stand; `sources` has a bit for each SourceKind */
    const char *purpose;     /* the same in words, to follow "is for" */
    uint32_t needs;          /* a bit for each option that must be given with it */
    uint32_t excludes;       /* and for each that must not */
    IntegerRule integers[MAX_INTEGERS + 1];
    const char *operands, *summary; /* for editors to show */
} OptionRule;

static const OptionRule rules[ENTRY_OPTION_COUNT] = {
    [OPTION_PIVOT] =
        {"pivot", read_pivot, FOR_SPRITES, ANY_SOURCE, .purpose = "sprites, not fonts",
         .operands = "x y",
         .summary =
             "The point that lands on a draw's x and y. Words such as `center bottom` serve too."},
    [OPTION_TICKS] =
        {"ticks", read_integer_list, FOR_SPRITES, ANY_SOURCE, "sprites, not fonts",
         .integers = {{"ticks", 1, MAX_TICKS}}, .operands = "n ...",
         .summary =
             "For how many steps each sprite is shown: one number for all, or one for each."},
    [OPTION_FPS] = {"fps", read_rate, FOR_SPRITES, ANY_SOURCE, "sprites, not fonts",
                    .excludes = 1 << OPTION_TICKS, .operands = "n",
                    .summary = "How many sprites are shown in a second."},
    [OPTION_FRAMES] = {"frames", read_frames, FOR_BOTH | FOR_MARKS, NOT_BAKED,
                       .purpose = "sprites; the glyphs of a TTF font are chosen with chars",
                       .operands = "n a..b ...",
                       .summary = "Picks, orders and repeats sprites, counting from 0."},
    [OPTION_NEAREST] = {"nearest", read_integers, FOR_BOTH, ANY_SOURCE,
                        .purpose = "sprites and fonts", .operands = "",
                        .summary = "Draws without smoothing, for pixel art."},
    [OPTION_NINE] = {"nine", read_integers, FOR_SPRITES, ANY_SOURCE, "sprites, not fonts",
                     .integers = {{"the left border", 0, MAX_SIDE},
                                  {"the top border", 0, MAX_SIDE},
                                  {"the right border", 0, MAX_SIDE},
                                  {"the bottom border", 0, MAX_SIDE}},
                     .operands = "left top right bottom",
                     .summary = "The widths of a panel's borders."},
    [OPTION_KEY] = {"key", read_colors, FOR_BOTH, NOT_BAKED & ~(1 << SOURCE_RECTANGLE),
                    .purpose = "images that are packed, not for textures or TTF fonts",
                    .operands = "color ...", .summary = "That colour is transparent."},
    [OPTION_RECT] = {"rect", read_integers, FOR_BOTH, 1 << SOURCE_IMAGE, ONE_IMAGE,
                     .integers = {{"left", 0, MAX_SIDE},
                                  {"top", 0, MAX_SIDE},
                                  {"right", 0, MAX_SIDE},
                                  {"bottom", 0, MAX_SIDE}},
                     .operands = "left top right bottom",
                     .summary = "Takes that part of the image."},
    [OPTION_GRID] = {"grid", read_integers, FOR_BOTH, 1 << SOURCE_IMAGE, ONE_IMAGE,
                     .integers = {{"a cell's width", 1, MAX_SIDE},
                                  {"a cell's height", 1, MAX_SIDE}},
                     .operands = "width height",
                     .summary = "Cuts the image into cells of that size."},
    [OPTION_COUNT] = {"count", read_integers, FOR_BOTH, 1 << SOURCE_IMAGE, "a grid",
                      .needs = 1 << OPTION_GRID, .integers = {{"count", 1, ACC_MAX_SPRITES}},
                      .operands = "n", .summary = "Takes only the first cells of the grid."},
    [OPTION_MARGIN] = {"margin", read_integer_pair, FOR_BOTH, 1 << SOURCE_IMAGE, "a grid",
                       .needs = 1 << OPTION_GRID, .integers = {{"a margin", 0, MAX_SIDE}},
                       .operands = "x [y]", .summary = "The pixels around the grid."},
    [OPTION_GAP] = {"gap", read_integer_pair, FOR_BOTH, 1 << SOURCE_IMAGE, "a grid",
                    .needs = 1 << OPTION_GRID, .integers = {{"a gap", 0, MAX_SIDE}},
                    .operands = "x [y]", .summary = "The pixels between the grid's cells."},
    [OPTION_ISLANDS] = {"islands", read_optional_integer, FOR_BOTH, 1 << SOURCE_IMAGE, ONE_IMAGE,
                        .excludes = 1 << OPTION_GRID,
                        .integers = {{"the gap within an island", 0, MAX_ISLAND_GAP}},
                        .operands = "[gap]",
                        .summary = "Makes a sprite of each patch of visible pixels."},
    [OPTION_EXCEPT] = {"except", read_patterns, FOR_BOTH, SEARCHES,
                       .purpose = "a folder or a pattern", .operands = "pattern ...",
                       .summary = "Leaves those files out."},
    [OPTION_TYPES] = {"types", read_types, FOR_BOTH, SEARCHES, .purpose = "a folder or a pattern",
                      .operands = "extension ...",
                      .summary = "The kinds of file that a folder or a pattern gives."},
    [OPTION_MARK_POINTS] = {"at", read_points, FOR_MARKS, ANY_SOURCE,
                            .purpose = "a mark, as in: mark hand walk at 6 -30",
                            .operands = "x y ...",
                            .summary =
                                "The mark's point: one for all the sprites, or one for each."},
    [OPTION_MARK_RECTS] = {"rect", read_rectangles, FOR_MARKS, ANY_SOURCE, .purpose = "a mark",
                           .operands = "left top right bottom ...",
                           .summary =
                               "The mark's rectangle: one for all the sprites, or one for each."},
    [OPTION_CHARS] = {"chars", read_characters, FOR_FONTS, ANY_SOURCE, .purpose = "fonts",
                      .operands = "\"characters\"", .summary = "The font's characters."},
    [OPTION_CHARSFROM] = {"charsfrom", read_text_path, FOR_FONTS, ANY_SOURCE, .purpose = "fonts",
                          .operands = "file",
                          .summary = "Takes the font's characters from a UTF-8 file."},
    [OPTION_SPACING] = {"spacing", read_integers, FOR_FONTS, ANY_SOURCE, "fonts",
                        .integers = {{"spacing", -MAX_SIDE, MAX_SIDE}}, .operands = "n",
                        .summary = "Pixels added between glyphs; may be negative."},
    [OPTION_SIZE] = {"size", read_integers, FOR_FONTS, 1 << SOURCE_TRUETYPE, "TTF fonts",
                     .integers = {{"size", 1, MAX_FONT_SIZE}}, .operands = "n",
                     .summary = "Pixels to the em."},
    [OPTION_WEIGHT] = {"weight", read_integers, FOR_FONTS, 1 << SOURCE_TRUETYPE, "TTF fonts",
                       .integers = {{"weight", 1, 1000}}, .operands = "n",
                       .summary = "For a variable font: 400 is regular and 700 bold."},
    [OPTION_FACE] = {"face", read_integers, FOR_FONTS, 1 << SOURCE_TRUETYPE, "TTF fonts",
                     .integers = {{"face", 0, UINT16_MAX}}, .operands = "n",
                     .summary = "Which font of a collection, from 0."},
    [OPTION_OUTLINE] = {"outline", read_outline, FOR_FONTS, 1 << SOURCE_TRUETYPE, "TTF fonts",
                        .integers = {{"an outline's width", 1, 64}}, .operands = "width color",
                        .summary = "A border of that many pixels around each glyph."},
    [OPTION_LAYERS] = {"layers", read_layer_names, FOR_BOTH, IMAGE_FILES,
                       .purpose = ".aseprite files", .operands = "\"name\" ...",
                       .summary = "Shows only these layers of an Aseprite file."},
    [OPTION_WITHOUT] = {"without", read_layer_names, FOR_BOTH, IMAGE_FILES,
                        .purpose = ".aseprite files", .operands = "\"name\" ...",
                        .summary = "Hides these layers of an Aseprite file."},
};

_Static_assert(ENTRY_OPTION_COUNT < 32, "each option has a bit");

static uint32_t kind_bit(ListLineKind kind) {
    return kind == LINE_FONT ? FOR_FONTS : kind == LINE_MARK ? FOR_MARKS : FOR_SPRITES;
}

static uint32_t line_bit(const Entry *entry) {
    return kind_bit(entry->line->kind);
}

bool entry_option_help(EntryOption option, ListLineKind kind, OptionHelp *help) {
    const OptionRule *rule = &rules[option];
    *help = (OptionHelp){rule->word, rule->operands, rule->summary};
    return rule->lines & kind_bit(kind);
}

/* ENTRY_OPTION_COUNT if there is none. Of two options with one word, it gives that for the line. */
static EntryOption option_named(const ListValue *word, uint32_t line) {
    EntryOption found = ENTRY_OPTION_COUNT;
    for (EntryOption option = 0; option < ENTRY_OPTION_COUNT; option++)
        if (value_is_word(word, rules[option].word) &&
            (found == ENTRY_OPTION_COUNT || rules[option].lines & line))
            found = option;
    return found;
}

bool is_option_word(const ListValue *value) {
    return option_named(value, 0) != ENTRY_OPTION_COUNT;
}

static bool report_unknown_option(const Entry *entry, const ListValue *word,
                                  Diagnostics *diagnostics) {
    if (word->kind == LIST_NUMBER)
        return report(diagnostics, word->place,
                      "the option before this number has all that it takes");
    if (word->kind != LIST_WORD)
        return report(diagnostics, word->place,
                      "expected an option; a line's files all come before its options");
    char *wanted = value_text(word);
    Nearest nearest = {.wanted = wanted};
    for (size_t i = 0; i < ENTRY_OPTION_COUNT; i++)
        if (rules[i].lines & line_bit(entry))
            nearest_offer(&nearest, rules[i].word);
    bool follows_path =
        word == entry->line->options.items && entry->path && entry->line->kind != LINE_MARK;
    if (value_is_word(word, "exclude"))
        nearest.best = "except";
    value_report_unknown(word, "option", &nearest,
                         follows_path ? "; a path with spaces needs quotes" : "", diagnostics);
    if (follows_path && value_is_word(&entry->line->name, "mark"))
        report_note(diagnostics, NO_PLACE,
                    "a mark needs at or rect, as in: mark hand walk at 6 -30");
    free(wanted);
    return false;
}

bool entry_read_options(Entry *entry, Diagnostics *diagnostics) {
    Cursor cursor = {.next = entry->line->options.items, .diagnostics = diagnostics};
    while (cursor.next->kind != LIST_NOTHING) {
        const ListValue *word = cursor.next++;
        EntryOption option = option_named(word, line_bit(entry));
        if (option == ENTRY_OPTION_COUNT)
            return report_unknown_option(entry, word, diagnostics);
        if (entry_has(entry, option))
            return report(diagnostics, word->place, "'%s' is given twice", rules[option].word);
        cursor.integers = rules[option].integers;
        cursor.values = &entry->options[option];
        cursor.values->place = word->place;
        if (!rules[option].read(&cursor))
            return false;
    }
    return true;
}

bool entry_check_options(const Entry *entry, SourceKind source, Diagnostics *diagnostics) {
    uint32_t line = line_bit(entry), given = 0;
    if (source == SOURCE_TRUETYPE && (line != FOR_FONTS || !entry_has(entry, OPTION_SIZE)))
        return report(diagnostics, entry->place, "a TTF font is listed as: font %s %s size 24",
                      entry->name, entry->path);
    for (EntryOption option = 0; option < ENTRY_OPTION_COUNT; option++)
        given |= (uint32_t)entry_has(entry, option) << option;
    for (EntryOption option = 0; option < ENTRY_OPTION_COUNT; option++) {
        const OptionRule *rule = &rules[option];
        bool suits = rule->lines & line && rule->sources & 1U << source && !(rule->needs & ~given);
        Place place = entry->options[option].place;
        if (!entry_has(entry, option))
            continue;
        if (!suits && line == FOR_MARKS)
            return report(diagnostics, place,
                          "'%s' is not for a mark, which takes frames, at and rect", rule->word);
        if (!suits)
            return report(diagnostics, place, "'%s' is for %s", rule->word, rule->purpose);
        for (EntryOption other = 0; other < ENTRY_OPTION_COUNT; other++)
            if (rule->excludes & given & 1U << other)
                return report(diagnostics, place, "a line may have '%s' or '%s', but not both",
                              rules[other].word, rule->word);
    }
    return true;
}
