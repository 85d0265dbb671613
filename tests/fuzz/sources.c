/* The targets that take what a designer writes. */
#include "acc/build/header.h"
#include "acc/build/script_files.h"
#include "base/files.h"
#include "runtime/format/program.h"
#include "tests/fuzz/sandbox.h"

#include <stdlib.h>
#include <string.h>

static void write_header(const acc_sprites *sprites, const acc_program *program) {
    Diagnostics diagnostics = {0};
    Buffer text = {0};
    finish_work(&diagnostics, header_write(sprites, program, NULL, "", &diagnostics, &text));
    free(text.items);
}

/* What compiles must verify. */
static bool compile(const char *path, const acc_sprites *sprites, Buffer *bytes,
                    acc_program *program) {
    Diagnostics diagnostics = {0};
    bool compiled =
        script_compile_file(path, NULL, &(ScriptRequest){.sprites = sprites}, &diagnostics, bytes);
    finish_work(&diagnostics, compiled);
    REQUIRE(!compiled || acc_program_open(program, bytes->items, bytes->count, sprites) == ACC_OK);
    return compiled;
}

/* Whether the original language could have made this code, in which labels are numbered as they
 * are first jumped to. */
static bool is_original(acc_table code) {
    uint32_t labels = 0;
    for (size_t offset = 0; offset < code.count;) {
        acc_instruction instruction;
        offset += acc_decode(code.bytes + offset, code.count - offset, &instruction);
        const char *signature = acc_instruction_forms[instruction.opcode].signature;
        const char *label = strchr(signature, ACC_OPERAND_LABEL);
        double number = label ? instruction.operands[label - signature] : -1;
        if (instruction.opcode > ACC_OP_COUNTJUMP || number > labels)
            return false;
        labels += number == labels;
    }
    return true;
}

static void compile_listing(const acc_program *program) {
    Buffer text = {0}, bytes = {0};
    script_list(program, &text);
    char *path = sandbox_write("listing.txt", (Bytes){(uint8_t *)text.items, text.count});
    acc_program again;
    REQUIRE(compile(path, NULL, &bytes, &again));
    acc_table code = program->tables[ACC_PROGRAM_CODE], same = again.tables[ACC_PROGRAM_CODE];
    REQUIRE(code.count == same.count && memcmp(code.bytes, same.bytes, code.count) == 0);
    file_remove(path);
    free(path);
    free(bytes.items);
    free(text.items);
}

static bool compile_and_play(const char *path, const acc_assets *assets) {
    Buffer bytes = {0};
    acc_program program;
    bool compiled = compile(path, assets ? acc_assets_sprites(assets) : NULL, &bytes, &program);
    if (compiled && assets)
        write_header(program.sprites, &program);
    if (compiled && acc_name_count(&program, ACC_EVENTS) > 0 &&
        is_original(program.tables[ACC_PROGRAM_CODE]))
        compile_listing(&program);
    if (compiled)
        play(&program, assets);
    free(bytes.items);
    return compiled;
}

void take_script(Bytes input) {
    char *path = sandbox_write_part("obj.txt", &input);
    free(sandbox_write("more.txt", input));
    if (!compile_and_play(path, sandbox_assets()))
        compile_and_play(path, NULL);
    free(path);
}

/* Frees both paths. */
static void build_and_describe(char *textures_path, char *sprites_path) {
    Output output = {0};
    acc_assets *assets = build_lists(textures_path, sprites_path, &output);
    if (assets)
        write_header(acc_assets_sprites(assets), NULL);
    acc_assets_free(assets);
    output_free(&output);
    free(textures_path);
    free(sprites_path);
}

void take_lists(Bytes input) {
    char *sprites_path = sandbox_write_part("sprites.txt", &input);
    build_and_describe(sandbox_write("textures.txt", input), sprites_path);
}

void take_aseprite(Bytes input) {
    static const char list[] = "hero export.json\n";
    free(sandbox_write("export.json", input));
    build_and_describe(NULL, sandbox_write("sprites.txt", (Bytes){(uint8_t *)list, strlen(list)}));
}
