/* Writes assets.h. */
#include "acc/build/header.h"

#include "acc/build/c_literals.h"
#include "acc/pack/table.h"
#include "base/spelling.h"
#include "runtime/assets/first_sprites.h"
#include "runtime/vm/arithmetic.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>
#include <xxhash.h>

typedef struct Constant {
    const char *name;
    char *identifier;
    uint32_t value;
    bool repeats; /* an earlier one has the same name */
} Constant;

typedef ARRAY(Constant) Constants;

/* Letters that every edition of C since 1999, and of C++, allows in an identifier. */
static bool is_portable_letter(int32_t character) {
    static const int32_t ranges[][2] = {
        {0x00c0, 0x00d6}, {0x00d8, 0x00f6}, {0x00f8, 0x01f5}, /* Latin */
        {0x0391, 0x03a1}, {0x03a3, 0x03ce},                   /* Greek */
        {0x0401, 0x040c}, {0x040e, 0x044f}, {0x0451, 0x045c}, /* Cyrillic */
        {0x3041, 0x3093}, {0x30a1, 0x30f6}, {0x30fc, 0x30fc}, /* kana */
        {0x4e00, 0x9fa5},                                     /* Han */
        {0xac00, 0xd7a3},                                     /* Hangul */
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (character >= ranges[i][0] && character <= ranges[i][1])
            return true;
    return false;
}

/* Portable letters are escaped, which leaves them the same letters in any source encoding. The
 * rest lose the backslash, and become ASCII. */
static char *identifier_of(const char *name) {
    Buffer identifier = {0};
    for (;;) {
        size_t plain = 0;
        while (isalnum((uint8_t)name[plain]) || name[plain] == '_')
            plain++;
        buffer_append(&identifier, name, plain);
        name += plain;
        if (!*name)
            return identifier.items;
        int32_t character = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)name, -1, &character);
        buffer_format(&identifier, "%su%04X", is_portable_letter(character) ? "\\" : "",
                      (unsigned)character);
        name += MAX(size, 1);
    }
}

static void add(Constants *constants, const char *name, uint32_t value) {
    if (*name)
        ARRAY_PUSH(constants, (Constant){name, identifier_of(name), value, false});
}

static int compare_constants(const void *left, const void *right) {
    const Constant *a = *(Constant *const *)left, *b = *(Constant *const *)right;
    int order = strcmp(a->identifier, b->identifier);
    return order ? order : (a > b) - (a < b);
}

static bool find_repeats(Constants *constants, const char *kind, Diagnostics *diagnostics) {
    Constant **sorted = memory_zeroed(constants->count, sizeof *sorted);
    for (size_t i = 0; i < constants->count; i++)
        sorted[i] = &constants->items[i];
    qsort(sorted, constants->count, sizeof *sorted, compare_constants);
    bool fine = true;
    for (size_t i = 1; i < constants->count; i++) {
        sorted[i]->repeats = strcmp(sorted[i - 1]->identifier, sorted[i]->identifier) == 0;
        if (sorted[i]->repeats && strcmp(sorted[i - 1]->name, sorted[i]->name) != 0)
            fine = report_file(diagnostics, HEADER_NAME, "'%s' and '%s' would both be %s_%s",
                               sorted[i - 1]->name, sorted[i]->name, kind, sorted[i]->identifier);
    }
    free(sorted);
    return fine;
}

/* Leaves the constants empty. */
static bool write_group(Constants *constants, const char *prefix, const char *kind,
                        Diagnostics *diagnostics, Buffer *text) {
    if (constants->count == 0)
        return true;
    bool fine = find_repeats(constants, kind, diagnostics);
    buffer_format(text, "\n");
    for (size_t i = 0; i < constants->count; i++) {
        const Constant *constant = &constants->items[i];
        if (!constant->repeats && strcmp(constant->name, constant->identifier) == 0)
            buffer_format(text, "    %s%s_%s = %u,\n", prefix, kind, constant->name,
                          constant->value);
        else if (!constant->repeats)
            buffer_format(text, "    %s%s_%s = %u, /* %s */\n", prefix, kind, constant->identifier,
                          constant->value, constant->name);
        free(constant->identifier);
    }
    constants->count = 0;
    return fine;
}

static bool write_enum(const acc_sprites *sprites, const acc_program *program, const char *prefix,
                       Diagnostics *diagnostics, Buffer *text) {
    static const char *const kinds[] = {[ACC_EVENTS] = "EVENT",
                                        [ACC_INPUTS] = "INPUT",
                                        [ACC_CUES] = "CUE",
                                        [ACC_BOX_KINDS] = "BOX",
                                        [ACC_GLOBALS] = "GLOBAL"};
    /* One enum holds them all, because C++20 objects to arithmetic between two. */
    buffer_format(text, "enum {\n    %sASSETS_SPRITE_COUNT = %u,\n", prefix,
                  acc_sprite_count(sprites));
    Constants constants = {0};
    bool fine = true;
    for (acc_name_kind kind = 0; program && kind < COUNT_OF(kinds); kind++) {
        for (uint32_t i = 0; i < acc_name_count(program, kind); i++)
            add(&constants, acc_name(program, kind, i), i);
        fine &= write_group(&constants, prefix, kinds[kind], diagnostics, text);
    }
    for (uint32_t i = 0; i < acc_sequence_count(sprites); i++)
        add(&constants, acc_sequence_at(sprites, i).name, acc_sequence_at(sprites, i).first);
    fine &= write_group(&constants, prefix, "SPRITE", diagnostics, text);
    for (uint32_t i = 0; fine && i < acc_sequence_count(sprites); i++)
        if (acc_sequence_at(sprites, i).count > 1)
            add(&constants, acc_sequence_at(sprites, i).name, acc_sequence_at(sprites, i).count);
    fine &= write_group(&constants, prefix, "LENGTH", diagnostics, text);
    for (uint32_t i = 0; i < acc_font_count(sprites); i++)
        add(&constants, acc_font_at(sprites, i).name, i);
    fine &= write_group(&constants, prefix, "FONT", diagnostics, text);
    for (uint32_t i = 0; i < acc_mark_name_count(sprites); i++)
        add(&constants, acc_mark_name(sprites, i), i);
    fine &= write_group(&constants, prefix, "MARK", diagnostics, text);
    buffer_format(text, "};\n");
    free(constants.items);
    return fine;
}

/* The #define of one of the script's constants. */
typedef struct Definition {
    char *identifier;
    const ScriptConstant *constant;
} Definition;

static int compare_definitions(const void *left, const void *right) {
    const Definition *a = left, *b = right;
    int order = strcmp(a->identifier, b->identifier);
    return order ? order : strcmp(a->constant->name, b->constant->name);
}

static void write_definition(Definition definition, const char *prefix, Buffer *text) {
    const ScriptConstant *constant = definition.constant;
    buffer_format(text, "#define %sACC_CONST_%s ", prefix, definition.identifier);
    if (constant->text)
        append_c_string(text, constant->text);
    else if (constant->is_color && acc_is_color(constant->number))
        buffer_format(text, "0x%08" PRIx32 "u", (uint32_t)acc_color_bits(constant->number));
    else
        append_c_number(text, constant->number);
    if (strcmp(constant->name, definition.identifier) != 0)
        buffer_format(text, " /* %s */", constant->name);
    buffer_append(text, "\n", 1);
}

/* Their names start with ACC_, which no game's own do. They are sorted, so that moving a line of
 * the script does not change the header. A script may never have been meant for C, so two names
 * with one identifier are no error here. */
static void write_script_constants(const ScriptConstants *constants, const char *prefix,
                                   Buffer *text) {
    size_t count = constants ? constants->all.count : 0;
    if (count == 0)
        return;
    Definition *definitions = memory_zeroed(count, sizeof *definitions);
    for (size_t i = 0; i < count; i++)
        definitions[i] =
            (Definition){identifier_of(constants->all.items[i].name), &constants->all.items[i]};
    qsort(definitions, count, sizeof *definitions, compare_definitions);
    buffer_format(text, "\n/* The script's constants. A live reload does not change them. */\n");
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && strcmp(definitions[i - 1].identifier, definitions[i].identifier) == 0)
            buffer_format(text, "/* %s is left out, as it would have the same name. */\n",
                          definitions[i].constant->name);
        else
            write_definition(definitions[i], prefix, text);
    }
    for (size_t i = 0; i < count; i++)
        free(definitions[i].identifier);
    free(definitions);
}

static void write_name(const char *name, Buffer *text) {
    append_c_string(text, name ? name : "");
    spell(text, " \"\\0\"");
}

/* For acc_assets_load_named. */
static void write_names(const acc_sprites *sprites, const acc_program *program, const char *prefix,
                        Buffer *text) {
    buffer_format(text, "\n/* For acc_assets_load_named. */\n#define %sACC_ASSET_NAMES \"\"",
                  prefix);
    for (int kind = 0; kind < ACC_NUMBERED_KINDS; kind++) {
        acc_named_table table =
            acc_names_of_kind(program ? program : &(acc_program){0}, sprites, kind);
        for (uint32_t i = 0; i < table.records.count; i++) {
            buffer_format(text, " \\\n    \"%c\" ", ACC_FIRST_KIND_LETTER + kind);
            write_name(acc_record_name(&table, i), text);
        }
    }
    for (uint32_t i = 0; i < acc_sequence_count(sprites); i++) {
        acc_sequence sequence = acc_sequence_at(sprites, i);
        buffer_format(text, " \\\n    \"%c%u %u \" ", ACC_SEQUENCE_LETTER, sequence.first,
                      sequence.count);
        write_name(sequence.name, text);
    }
    buffer_format(text, "\n");
}

/* The include guard holds a digest of the constants, to tell this header from that of another set
 * with the same prefix. */
bool header_write(const acc_sprites *sprites, const acc_program *program,
                  const ScriptConstants *script_constants, const char *prefix,
                  Diagnostics *diagnostics, Buffer *text) {
    Buffer constants = {0};
    bool fine = write_enum(sprites, program, prefix, diagnostics, &constants);
    write_names(sprites, program, prefix, &constants);
    write_script_constants(script_constants, prefix, &constants);
    uint64_t digest = XXH3_64bits(constants.items, constants.count) >> 1;
    buffer_format(text,
                  "/* Written by acc build. SPRITE_x is the first sprite of x, and LENGTH_x is how "
                  "many it has\n * if that is more than one. */\n"
                  "#ifndef %sACC_ASSETS_ID\n#define %sACC_ASSETS_ID 0x%" PRIx64 "\n\n%s\n",
                  prefix, prefix, digest, constants.items);
    buffer_format(text,
                  "#elif %sACC_ASSETS_ID != 0x%" PRIx64 "\n"
                  "#error \"the assets.h of another set is already included; give each set its own "
                  "names, as with acc build --prefix L1_\"\n#endif\n",
                  prefix, digest);
    free(constants.items);
    return fine;
}
