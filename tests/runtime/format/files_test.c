/* Built files that are damaged, forged or old. */
#include "runtime/format/program.h"
#include "runtime/format/sprites.h"
#include "runtime/format/textures.h"
#include "tests/support/scripts.h"

#include <math.h>
#include <stdlib.h>

/* With its included files in the place of their lines. */
static const char *gallery_script(void) {
    return run_ok(
        "cd \"$ACC_SOURCE/samples/gallery\" && grep -hv ^include obj.txt effects.txt interface.txt boss.txt");
}

static acc_status open_either(bool is_program, const void *bytes, size_t size) {
    return is_program ? acc_program_open(&(acc_program){0}, bytes, size, NULL)
                      : acc_sprites_open(&(acc_sprites){0}, bytes, size);
}

START_TEST(a_file_cut_short_or_with_any_byte_changed_is_refused) {
    program_with_art("on A { hold { draw ghost 0 frame 0xffffffff } }");
    size_t size = 0;
    char *bytes = read_file(_i ? "project/build/obj.oc" : "project/build/sprites.dat", &size);
    ck_assert_int_eq(open_either(!_i, bytes, size), ACC_WRONG_FILE);
    for (size_t i = 0; i < size; i++) {
        ck_assert_int_ne(open_either(_i, memcpy(lasting(i), bytes, i), i), ACC_OK);
        bytes[i] ^= 1;
        ck_assert_int_ne(open_either(_i, bytes, size), ACC_OK);
        bytes[i] ^= 1;
    }
    bytes[offsetof(acc_container_header, version)]++;
    ck_assert_int_eq(open_either(_i, bytes, size), ACC_NEWER_FILE);
}
END_TEST

START_TEST(the_checksum_is_the_usual_crc32) {
    ck_assert_uint_eq(acc_crc32(acc_crc32(0, "1", 1), "23456789", 8), 0xcbf43926);
}
END_TEST

START_TEST(a_forged_program_is_refused_or_runs_safely) {
    const acc_program *original_program = program_with_art(gallery_script());
    const acc_sprites *sprites = original_program->sprites;
    size_t size = 0;
    const char *original = read_file("project/build/obj.oc", &size);
    uint64_t state = 1;
    int refused = 0, ran = 0;
    for (int trial = 0; trial < 1500; trial++) {
        uint8_t *bytes = memcpy(malloc(size), original, size);
        for (uint32_t i = random_below(&state, 3); i < 3; i++)
            bytes[random_below(&state, (uint32_t)size)] += 1 << random_below(&state, 8);
        acc_container_seal(bytes, size);
        acc_program program;
        if (acc_program_open(&program, bytes, size, sprites) != ACC_OK) {
            refused++;
        } else {
            acc_world *world = world_of(&program, &(acc_world_options){.objects = 32});
            for (uint32_t event = 0; event < acc_name_count(&program, ACC_EVENTS); event++)
                acc_start(world, event, 0, 0);
            for (int frame = 0; frame < 6; frame++)
                acc_step(world);
            for (uint32_t i = 0; i < world->draws.count; i++)
                ck_assert(world->draws.items[i].sprite < acc_sprite_count(sprites) &&
                          isfinite(world->draws.items[i].x));
            /* Live reload reads the tables that the VM does not. */
            acc_world *honest = world_of(original_program, &(acc_world_options){.objects = 32});
            acc_world_adopt(honest, world);
            acc_world_adopt(world_of(&program, &(acc_world_options){.objects = 32}), honest);
            ran++;
        }
        free(bytes);
    }
    ck_assert(refused > 100 && ran > 100);
}
END_TEST

/* For each kind of operand that has a rule, the first value that breaks it. */
static const struct {
    const char *script;
    acc_opcode opcode;
    int operand;
    double value;
} forgeries[] = {
    {"drawr 0 0 0 1 0", ACC_OP_DRAWR, 3, INFINITY},
    {"setdrawmode add", ACC_OP_SETDRAWMODE, 0, ACC_MODE_COUNT},
    {"setdrawmode add", ACC_OP_SETDRAWMODE, 1, 16},
    {"end", ACC_OP_GOTO, 0, 1},
    {"hold { inccount }", ACC_OP_HOLD, 0, -3},
    {"hold { }", ACC_OP_HOLD, 0, 1},
    {"emit e 1", ACC_OP_EMIT, 0, 1},
    {"emit e 1", ACC_OP_EMIT, 1, ACC_FIRST_CONSTANT + 1},
    {"emit e frame", ACC_OP_EMIT, 1, 1},
    {"emit e (frame + 1)", ACC_OP_ADD, 0, ACC_FIRST_CONSTANT},
    {"var v\nv = 1", ACC_OP_SET, 0, 1},
    {"on A { var v }", ACC_OP_SET_LOCAL, 0, 1},
    {"over 2 { }", ACC_OP_OVER, 0, 1},
    {"over age { emit e (0..1) }", ACC_OP_EASE, 2, ACC_EASE_COUNT},
    {"over 2 { emit e (0..1) }", ACC_OP_ROW, 0, 1},
    {"over 2 { emit e (0..1) }", ACC_OP_ROW, 2, ACC_FIRST_CONSTANT - 1},
    {"var u, v\nemit e (u + v)", ACC_OP_GATHER, 4, 2},
    {"spawn 0 0 0", ACC_OP_SPAWN, 0, 1},
    {"self.x = 1", ACC_OP_SET_SELF, 0, ACC_FIELD_COUNT},
    {"global g\nemit e g", ACC_OP_GET_GLOBAL, 1, 1},
    {"box b 0 0 1 1", ACC_OP_BOX, 0, 1},
    {"text digits \"1\" 0 0 1 0", ACC_OP_TEXT, 0, 2},
    {"text digits \"1\" 0 0 1 0", ACC_OP_SAY, 0, 99},
};

START_TEST(the_verifier_checks_every_kind_of_operand) {
    const acc_program *program = program_with_art(forgeries[_i].script);
    uint8_t *code = (uint8_t *)program->tables[ACC_PROGRAM_CODE].bytes;
    acc_instruction instruction;
    for (size_t size; size = acc_decode(code, ACC_MAX_INSTRUCTION_SIZE, &instruction),
                      instruction.opcode != forgeries[_i].opcode;)
        code += size;
    instruction.operands[forgeries[_i].operand] = forgeries[_i].value;
    acc_encode(instruction.opcode, instruction.operands, code);

    size_t size = acc_container_size(&acc_program_container, program->tables);
    uint8_t *bytes = lasting(size);
    acc_container_write(&acc_program_container, program->tables, bytes);
    ck_assert_int_eq(acc_program_open(&(acc_program){0}, bytes, size, program->sprites),
                     ACC_INVALID_FILE);
}
END_TEST

/* Only the VM knows a block's index, so it is the VM that keeps a row within the constants. */
START_TEST(a_row_past_the_constants_is_a_fault) {
    const acc_program *program = program_of("over 3 { emit e (0..1) }");
    uint8_t *code = (uint8_t *)program->tables[ACC_PROGRAM_CODE].bytes;
    while (*code != ACC_OP_ROW)
        code += acc_instruction_forms[*code].size;
    code[acc_instruction_forms[ACC_OP_ROW].size - 1] = 2; /* the table's width, which was 1 */
    acc_world *world = world_of(program, NULL);
    acc_start(world, 0, 0, 0);
    for (uint32_t frame = 0; frame < 3; frame++) {
        acc_step(world);
        ck_assert_uint_eq(world->faults.count, frame == 2);
    }
    ck_assert_int_eq(world->faults.items[0].kind, ACC_FAULT_OUT_OF_RANGE);
}
END_TEST

START_TEST(a_program_for_another_sprite_table_is_refused) {
    program_with_art("draw ghost 0 0 0xffffffff");
    Result result =
        run("cd project && cp build/obj.oc . && echo 'more art/key.png' >>sprites.txt && "
            "acc build && cp obj.oc build && acc trace build");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "obj.oc");
    assert_contains(result.err, "another sprite table");
}
END_TEST

START_TEST(textures_str_is_counted_utf16) {
    static const char expected[] = "\2\0\0\0"
                                   "\2\0\0\0"
                                   "a\0\x5c\xd5"
                                   "\2\0\0\0"
                                   "\x3c\xd8\xb5\xdf";
    const char *paths[] = {"a\xed\x95\x9c", "\xf0\x9f\x8e\xb5"};
    uint8_t bytes[sizeof expected - 1];
    ck_assert_uint_eq(acc_textures_write(paths, 2, NULL), sizeof bytes);
    acc_textures_write(paths, 2, bytes);
    ck_assert_mem_eq(bytes, expected, sizeof bytes);
    write_bytes("textures.str", bytes, sizeof bytes);
    ck_assert_str_eq(run_ok("acc dump textures.str"),
                     format_text("texture 0: \"%s\"\ntexture 1: \"%s\"\n", paths[0], paths[1]));
    for (size_t size = 0; size < sizeof bytes; size++)
        ck_assert_int_ne(acc_textures_open(&(acc_textures_reader){0}, bytes, size), ACC_OK);

    write_bytes("textures.str", "\1\0\0\0\2\0\0\0a\0\0\0", 12);
    ck_assert_str_eq(run_ok("acc dump textures.str"), "texture 0: \"a\"\n");
}
END_TEST

/* version1/ was built by acc 0.1.0 and must never be built again. Its script uses every opcode. */
START_TEST(a_set_of_format_version_1_loads_and_runs_as_it_did) {
    run_ok(
        "set=\"$ACC_SOURCE/tests/runtime/format/version1\" && "
        /* Version 1 drew mirrored text backwards. The same glyphs now run forwards from the anchor.
         */
        "sed -E 's/at (66|46|26) -25 scale -1 1/at \\1 -25/; s/at 66 -25/at 4 -25/; s/at 46 -25/at 24 -25/; s/at 26 -25/at 44 -25/' "
        "\"$set/trace.txt\" >expected && acc trace \"$set/built\" --seed 1 | diff expected - && "
        "acc dump \"$set/built/sprites.dat\" | diff \"$set/sprites.dump\" - && acc render \"$set/built\" -o out.png");
}
END_TEST

/* version2/make.sh says how it was built, and until when it may be built again. */
START_TEST(a_set_of_format_version_2_loads_and_runs_as_it_did) {
    run_ok("cp -R \"$ACC_SOURCE\"/tests/runtime/format/version2/* . && chmod -R u+w . && "
           "acc trace built --seed 1 | diff trace.txt - && "
           "acc dump built/sprites.dat | diff sprites.dump - && acc render built -o out.png && "
           "acc trace optimized/built | diff optimized/trace.txt -");
    const char *listing = run_ok("acc dump built/obj.oc && acc dump optimized/built/obj.oc");
    for (int opcode = 0; opcode < ACC_OP_COUNT; opcode++)
        assert_contains(listing, format_text("\n    %s ", acc_mnemonics[opcode]));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_file_cut_short_or_with_any_byte_changed_is_refused, 0, 2);
    tcase_add_test(tests, the_checksum_is_the_usual_crc32);
    tcase_add_test(tests, a_forged_program_is_refused_or_runs_safely);
    tcase_add_loop_test(tests, the_verifier_checks_every_kind_of_operand, 0,
                        sizeof forgeries / sizeof forgeries[0]);
    tcase_add_test(tests, a_row_past_the_constants_is_a_fault);
    tcase_add_test(tests, a_program_for_another_sprite_table_is_refused);
    tcase_add_test(tests, textures_str_is_counted_utf16);
    tcase_add_test(tests, a_set_of_format_version_1_loads_and_runs_as_it_did);
    tcase_add_test(tests, a_set_of_format_version_2_loads_and_runs_as_it_did);
}
