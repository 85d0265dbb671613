/* Reads, merges and digests the packer's options. */
#include "acc/pack/options.h"

#include "acc/pack/formats/formats.h"
#include "acc/pack/formats/names.h"
#include "acc/pack/page_file.h"
#include "acc/pack/variants.h"
#include "base/manifest.h"
#include "runtime/io/parallel.h"
#include "runtime/io/png.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>
#include <xxhash.h>

typedef struct Rule {
    /* Gives a value other than 0; or gives 0, and appends what the text must be. */
    uint32_t (*read)(const struct Rule *rule, const char *text, Buffer *expected);
    uint32_t least, most, by_default;
} Rule;

static uint32_t read_switch(const Rule *rule, const char *text, Buffer *expected) {
    (void)rule, (void)text, (void)expected;
    return 1;
}

static uint32_t read_number(const Rule *rule, const char *text, Buffer *expected) {
    char *end = NULL;
    double number = strtod(text, &end);
    if (!*end && number == floor(number) && number >= rule->least && number <= rule->most)
        return (uint32_t)number;
    buffer_format(expected, "a whole number from %u to %u", rule->least, rule->most);
    return 0;
}

static uint32_t read_format(const Rule *rule, const char *text, Buffer *expected) {
    (void)rule;
    uint32_t number = atlas_format_number(text);
    if (!number)
        atlas_format_list(expected);
    return number;
}

/* It goes into the names of files on every system, and into URLs that engines do not escape. */
static uint32_t read_name(const Rule *rule, const char *text, Buffer *expected) {
    char *path = name_as_path(text, ".png");
    size_t length = strlen(text);
    bool is_good = length >= rule->least && length <= rule->most && strcmp(path, text) == 0 &&
                   !strpbrk(text, "/#") &&
                   utf8proc_decompose((const uint8_t *)text, 0, NULL, 0, UTF8PROC_NULLTERM) >= 0;
    free(path);
    if (!is_good)
        buffer_format(
            expected,
            "a name of up to %u bytes that a file can have on every system, without # or %%",
            rule->most);
    return is_good;
}

static uint32_t read_prefix(const Rule *rule, const char *text, Buffer *expected) {
    size_t length = 0;
    while (isalpha((uint8_t)text[length]) || text[length] == '_' ||
           (length > 0 && isdigit((uint8_t)text[length])))
        length++;
    if (!text[length] && length >= rule->least && length <= rule->most)
        return 1;
    buffer_format(
        expected,
        "the start of a C name: up to %u ASCII letters, digits and _, with no digit first",
        rule->most);
    return 0;
}

static uint32_t read_scales(const Rule *rule, const char *text, Buffer *expected) {
    (void)rule;
    return scales_parse(text, &(Scales){0}, expected);
}

static uint32_t read_maps(const Rule *rule, const char *text, Buffer *expected) {
    (void)rule;
    return map_suffixes_parse(text, &(MapSuffixes){0}, expected);
}

static uint32_t read_texture(const Rule *rule, const char *text, Buffer *expected) {
    (void)rule;
    for (uint32_t i = 0; page_file_kinds[i].name; i++)
        if (strcasecmp(text, page_file_kinds[i].name) == 0)
            return i + 1;
    for (const PageFileKind *kind = page_file_kinds; kind->name; kind++)
        buffer_format(expected, "%s%s",
                      kind == page_file_kinds ? ""
                      : kind[1].name          ? ", "
                                              : " or ",
                      kind->name);
    return 0;
}

#define AS_RULE(constant, name, letter, value, read, least, most, by_default, help) \
    {read, least, most, by_default},
static const Rule rules[] = {PACK_SETTINGS(AS_RULE)};

#define AS_OPTION(constant, name, letter, value, read, least, most, by_default, help) \
    {name, letter, value, help},
const Option pack_options[] = {PACK_SETTINGS(AS_OPTION){0}};

bool pack_options_set(PackOptions *options, PackSetting setting, const char *text,
                      Buffer *expected) {
    uint32_t value = rules[setting].read(&rules[setting], text, expected);
    options->values[setting] = value;
    options->texts[setting] = value ? text : NULL;
    return value;
}

bool pack_options_read(const Arguments *arguments, PackOptions *options) {
    *options = (PackOptions){0};
    for (PackSetting setting = 0; setting < PACK_SETTING_COUNT; setting++) {
        const char *name = pack_options[setting].name, *text = option_value(arguments, name);
        Buffer expected = {0};
        if (text && !pack_options_set(options, setting, text, &expected)) {
            usage_error(arguments, "--%s takes %s, not '%s'", name, expected.items, text);
            free(expected.items);
            return false;
        }
    }
    return true;
}

uint32_t pack_setting(const PackOptions *options, PackSetting setting) {
    return options->values[setting] ? options->values[setting] : rules[setting].by_default;
}

const char *pack_atlas_name(const PackOptions *options) {
    return options->texts[PACK_NAME] ? options->texts[PACK_NAME] : DEFAULT_ATLAS_NAME;
}

bool pack_setting_shapes_result(PackSetting setting) {
    return setting != PACK_JOBS;
}

PackOptions pack_options_merge(const PackOptions *first, const PackOptions *second) {
    PackOptions merged = *first;
    for (PackSetting setting = 0; setting < PACK_SETTING_COUNT; setting++) {
        const char *text = second->texts[setting];
        if (!merged.values[setting]) {
            merged.values[setting] = second->values[setting];
            merged.texts[setting] = text;
        }
        if (text && merged.texts[setting] && strcmp(text, merged.texts[setting]) == 0)
            merged.places[setting] = second->places[setting];
    }
    return merged;
}

uint64_t pack_options_digest(const PackOptions *options) {
    uint64_t digest = 0;
    for (PackSetting setting = 0; setting < PACK_SETTING_COUNT; setting++) {
        if (!pack_setting_shapes_result(setting) || setting == PACK_PREFIX)
            continue;
        const char *text = options->texts[setting] ? options->texts[setting] : "";
        digest = XXH3_64bits_withSeed(text, strlen(text), digest + options->values[setting]);
    }
    return digest;
}
