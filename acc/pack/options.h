/* The packer's options. One table serves the command line, --help and the `pack` line of a list. */
#ifndef ACC_PACK_OPTIONS_H
#define ACC_PACK_OPTIONS_H

#include "base/command_line.h"
#include "base/source.h"

/* A row holds: the constant; the name, the letter and what --help calls the value; the function
 * in options.c that reads the value; its least, most and default; and the line for --help.
 *
 * An option whose value is text or a list needs a reader that checks it. The packer then finds the
 * text in PackOptions.texts. */
#define PACK_SETTINGS(ROW)                                                                       \
    ROW(PACK_PREFIX, "prefix", 0, "TEXT", read_prefix, 1, 32, 0,                                 \
        "start the names in assets.h with this, as in L1_EVENT_Boss")                            \
    ROW(PACK_JOBS, "jobs", 'j', "N", read_number, 1, ACC_MAX_THREADS, 0,                         \
        "use N threads (default: all cores)")                                                    \
    ROW(PACK_FORMAT, "format", 0, "NAME", read_format, 0, 0, 1,                                  \
        "acc (default), json-hash, json-array, phaser, sparrow, libgdx, godot, lua or css")      \
    ROW(PACK_NAME, "name", 0, "NAME", read_name, 1, 100, 0,                                      \
        "what the files' names start with (default atlas)")                                      \
    ROW(PACK_MAX_SIZE, "max-size", 0, "N", read_number, 4, ACC_PNG_MAX_SIDE, 4096,               \
        "the longest side of a page (default 4096)")                                             \
    ROW(PACK_PADDING, "padding", 0, "N", read_number, 2, 1024, 2,                                \
        "texels between sprites (default 2, also the least)")                                    \
    ROW(PACK_POT, "pot", 0, NULL, read_switch, 0, 1, 0, "make the sides of pages powers of two") \
    ROW(PACK_ROTATE, "rotate", 0, NULL, read_switch, 0, 1, 0,                                    \
        "turn sprites where that saves room")                                                    \
    ROW(PACK_NO_TRIM, "no-trim", 0, NULL, read_switch, 0, 1, 0, "keep transparent margins")      \
    ROW(PACK_BLEED, "bleed", 0, NULL, read_switch, 0, 1, 0,                                      \
        "spread colour under transparent texels, for straight-alpha engines")                    \
    ROW(PACK_SCALE, "scale", 0, "LIST", read_scales, 0, 0, 0,                                    \
        "make a set for each scale, as in 1,0.5")                                                \
    ROW(PACK_TEXTURE, "texture", 0, "KIND", read_texture, 0, 0, 1,                               \
        "write pages as png (default), png8 or webp")                                            \
    ROW(PACK_MAPS, "maps", 0, "LIST", read_maps, 0, 0, 0,                                        \
        "with _n, hero_n.png goes on a second page, laid out as hero.png")

#define PACK_SETTING_CONSTANT(constant, ...) constant,
typedef enum PackSetting { PACK_SETTINGS(PACK_SETTING_CONSTANT) PACK_SETTING_COUNT } PackSetting;

/* The table as a command takes it, indexed by PackSetting. */
extern const Option pack_options[PACK_SETTING_COUNT + 1];

/* The table without its first row, for the commands that write no assets.h. */
#define ATLAS_OPTIONS (pack_options + PACK_PREFIX + 1)

/* Zeroed, it gives no option. */
typedef struct PackOptions {
    uint32_t values[PACK_SETTING_COUNT];   /* 0 for an option not given, and 1 for a switch given */
    const char *texts[PACK_SETTING_COUNT]; /* the values as they were typed, or NULL */
    Place places[PACK_SETTING_COUNT];      /* on a `pack` line, for messages; or NO_PLACE */
} PackOptions;

/* Sets an option from its typed value, which is "" for a switch and must outlast the options.
 * For a bad value it gives false and appends what the value must be, as in "a whole number". */
bool pack_options_set(PackOptions *options, PackSetting setting, const char *text,
                      Buffer *expected);

/* Reads the options of a command line. False after a message about bad usage. */
bool pack_options_read(const Arguments *arguments, PackOptions *options);

/* The value given, or else the default. For PACK_JOBS that is 0, which stands for all cores. */
uint32_t pack_setting(const PackOptions *options, PackSetting setting);

/* The value of --name, or else the default. */
const char *pack_atlas_name(const PackOptions *options);

/* Whether the option can change the bytes of an output. Only such options go on a `pack` line. */
bool pack_setting_shapes_result(PackSetting setting);

/* What `first` gives, and otherwise what `second` gives. An option that both give alike has the
 * place that it has in `second`. */
PackOptions pack_options_merge(const PackOptions *first, const PackOptions *second);

/* A digest of the options that shape the atlas, by which a cache tells that they have changed. */
uint64_t pack_options_digest(const PackOptions *options);

#endif
