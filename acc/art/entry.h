/* An entry is a line of sprites.txt that asks for sprites, a font or a mark, with its parts
 * checked. */
#ifndef ACC_ART_ENTRY_H
#define ACC_ART_ENTRY_H

#include "grammar/list.h"

enum { MAX_TICKS = 65535 }; /* of one sprite, so that the total fits 32 bits */

/* A pivot lies at x + across * width, and likewise for y. */
typedef struct Pivot {
    float x, y, across, down;
} Pivot;

/* What a line takes its sprites from. */
typedef enum SourceKind {
    SOURCE_RECTANGLE,
    SOURCE_IMAGE,
    SOURCE_PATTERN,
    SOURCE_FOLDER,
    SOURCE_SEVERAL, /* more than one path, each of a file, a pattern or a folder */
    SOURCE_SPRITES, /* on a `mark` line, the sprites of another line */
    SOURCE_ANIMATION,
    SOURCE_TRUETYPE,
} SourceKind;

/* Each has a row in entry_options.c, which says what values it takes and on which lines. */
typedef enum EntryOption {
    OPTION_PIVOT,
    OPTION_TICKS,
    OPTION_FPS,
    OPTION_FRAMES, /* the first and the last number of each range */
    OPTION_NEAREST,
    OPTION_NINE,
    OPTION_KEY,
    OPTION_RECT,
    OPTION_GRID,
    OPTION_COUNT,
    OPTION_MARGIN, /* across and down, as is the next */
    OPTION_GAP,
    OPTION_ISLANDS,
    OPTION_EXCEPT,
    OPTION_TYPES, /* extensions, each with its dot */
    OPTION_MARK_POINTS,
    OPTION_MARK_RECTS,
    OPTION_CHARS,
    OPTION_CHARSFROM,
    OPTION_SPACING,
    OPTION_SIZE,
    OPTION_WEIGHT,
    OPTION_FACE,
    OPTION_OUTLINE, /* a width and a colour */
    OPTION_LAYERS,
    OPTION_WITHOUT,
    ENTRY_OPTION_COUNT
} EntryOption;

/* The values that follow an option's word, in the order written. An option may have any number. */
typedef struct OptionValues {
    Place place; /* of the word; NO_PLACE if the option is not given */
    ARRAY(double) numbers;
    ARRAY(char *) texts;
    ARRAY(Place) places; /* of each range of `frames`, pattern of `except` and name of a layer */
} OptionValues;

typedef ARRAY(uint32_t) Characters;

typedef struct Entry {
    const ListLine *line;
    Place place; /* of the path or the rectangle */
    char *name;  /* or NULL */
    char *path;  /* the first, as written, but with / between the parts */
    OptionValues options[ENTRY_OPTION_COUNT];
    Characters characters; /* for a font, those of `chars` and then those of `charsfrom` */
} Entry;

/* False after an error. Free the entry either way. */
bool entry_read(Entry *entry, const ListLine *line, Diagnostics *diagnostics);
void entry_free(Entry *entry);

/* Reads the options of the entry's line, as entry_read does. */
bool entry_read_options(Entry *entry, Diagnostics *diagnostics);

/* Reports an option that does not suit what the entry's path turned out to be. */
bool entry_check_options(const Entry *entry, SourceKind source, Diagnostics *diagnostics);

typedef struct OptionHelp {
    const char *word, *operands, *summary;
} OptionHelp;

/* Says how an option is written, and whether it may stand on that kind of line. */
bool entry_option_help(EntryOption option, ListLineKind kind, OptionHelp *help);

/* All the paths of a line that has one. */
size_t entry_path_count(const Entry *entry);
const ListValue *entry_path_value(const Entry *entry, size_t index);

bool entry_has(const Entry *entry, EntryOption option);

/* One of an option's whole numbers, or 0 if the option is not given. */
int32_t entry_integer(const Entry *entry, EntryOption option, size_t index);

/* An option's first text, or NULL if the option is not given. */
const char *entry_text(const Entry *entry, EntryOption option);

Pivot entry_pivot(const Entry *entry);

#endif
