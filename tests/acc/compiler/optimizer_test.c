/* Optimised code does exactly what the plain code does, and the optimiser keeps to its limits. */
#include "acc/compiler/script.h"
#include "runtime/format/program.h"
#include "tests/acc/compiler/random_script.h"
#include "tests/support/scripts.h"

#include <stdlib.h>
#include <string.h>

enum { OBJECTS = 16 };

static const acc_sprites *sprites;

typedef struct Build {
    Buffer bytes;
    acc_program program;
    void *memory;
    acc_world world;
} Build;

static bool compile(const char *values, const char *body, bool is_plain, Buffer *bytes) {
    if (!sprites)
        sprites = program_with_art("on A { frameend }\n")->sprites;
    Diagnostics diagnostics = {0};
    const char *problem = NULL;
    char *script = text_format("const %s\n%s", values, body);
    const Source *source =
        sources_add(&diagnostics.sources, "obj.txt", script, strlen(script), &problem);
    ScriptRequest request = {.sprites = sprites, .skips_optimizer = is_plain};
    bool compiles = script_compile(source, &request, &diagnostics, bytes);
    diagnostics_free(&diagnostics);
    return compiles;
}

static void build(Build *made, const char *values, const char *body, bool is_plain) {
    *made = (Build){0};
    ck_assert(compile(values, body, is_plain, &made->bytes));
    ck_assert_int_eq(
        acc_program_open(&made->program, made->bytes.items, made->bytes.count, sprites), ACC_OK);
    acc_world_options options = {.objects = OBJECTS, .draws = 200, .boxes = 50};
    size_t size = acc_world_size(&made->program, &options);
    made->memory = malloc(size);
    ck_assert(acc_world_init(&made->world, &made->program, &options, made->memory, size));
}

static void build_free(Build *made) {
    free(made->bytes.items);
    free(made->memory);
}

static void count_opcodes(const Build *made, uint32_t counts[ACC_OP_COUNT]) {
    acc_table code = made->program.tables[ACC_PROGRAM_CODE];
    for (uint32_t at = 0; at < code.count; at += acc_instruction_forms[code.bytes[at]].size)
        counts[code.bytes[at]]++;
}

/* All that the last step made, with no padding. */
static void describe_step(const acc_world *world, Buffer *bytes) {
    bytes->count = 0;
    uint32_t counts[] = {acc_object_count(world), world->draws.dropped,  world->boxes.dropped,
                         world->cues.dropped,     world->faults.dropped, world->dropped_spawns};
    buffer_append(bytes, counts, sizeof counts);
    buffer_append(bytes, world->draws.items, world->draws.count * sizeof(acc_draw));
    buffer_append(bytes, world->draws.clips.items, world->draws.clips.count * sizeof(acc_rect));
    for (uint32_t i = 0; i < world->boxes.count; i++)
        buffer_append(bytes, &world->boxes.items[i], offsetof(acc_box, kind));
    for (uint32_t i = 0; i < world->cues.count; i++)
        buffer_append(bytes, &world->cues.items[i], offsetof(acc_cue, cue));
    for (uint32_t i = 0; i < world->data.count; i++)
        buffer_append(bytes, &world->data.items[i], offsetof(acc_datum, slot));
    for (uint32_t i = 0; i < world->faults.count; i++) {
        acc_fault fault = world->faults.items[i];
        uint64_t facts[] = {fault.object.id, fault.kind,
                            acc_source_of(world->program, fault.code_offset).line};
        buffer_append(bytes, facts, sizeof facts);
    }
}

/* Plays the same game in both worlds. False as soon as a step differs. */
static bool play_alike(Build pair[2], uint64_t *random, int steps) {
    Buffer made[2] = {{0}, {0}};
    bool is_alike = true;
    for (int step = 0; is_alike && step < steps; step++) {
        uint32_t action = step == 0 ? 0 : random_below(random, 12), which = random_below(random, 2);
        acc_object object = {1 + random_below(random, 4)};
        double value = random_between(random, -3, 9);
        for (int i = 0; i < 2; i++) {
            acc_world *world = &pair[i].world;
            if (action < 2)
                acc_start(world, which, (float)value, 0);
            else if (action == 2)
                acc_fire(world, object, which);
            else if (action == 3)
                acc_set_global(world, 0, value);
            else if (action < 8)
                acc_set_input(world, object, which, value);
            acc_step(world);
            describe_step(world, &made[i]);
        }
        is_alike = made[0].count == made[1].count &&
                   memcmp(made[0].items, made[1].items, made[0].count) == 0;
    }
    free(made[0].items);
    free(made[1].items);
    return is_alike;
}

static void build_pair(Build pair[2], const char *values, const char *body) {
    for (int i = 0; i < 2; i++)
        build(&pair[i], values, body, i == 0);
}

static const char *const constants[] = {"K = 5, N = 4", "K = -2, N = 7"};

/* Some random scripts break a rule, such as that on a constant's range. */
static bool is_valid(const char *body) {
    Buffer bytes[2] = {{0}, {0}};
    bool valid = compile(constants[0], body, true, &bytes[0]) &&
                 compile(constants[1], body, true, &bytes[1]);
    free(bytes[0].items);
    free(bytes[1].items);
    return valid;
}

/* The script with one more yield, at the start of its first event. The caller frees it. */
static char *with_a_pause(const char *script) {
    const char *body = strstr(script, "on A {") + strlen("on A {");
    return text_format("%.*s\nframeend\n%s", (int)(body - script), script, body);
}

/* Half way through, an edit changes a value and a duration, and may add a yield or take one away.
 * Both worlds then reload. */
static void assert_alike(const char *script, uint64_t seed, uint32_t opcodes[ACC_OP_COUNT]) {
    Build before[2], after[2];
    uint64_t random = seed;
    char *paused = with_a_pause(script);
    build_pair(before, constants[seed % 2], seed % 5 == 0 ? paused : script);
    build_pair(after, constants[1 - seed % 2], seed % 5 == 1 ? paused : script);
    free(paused);
    count_opcodes(&before[1], opcodes);
    ck_assert_msg(play_alike(before, &random, 24), "seed %d:\n%.3000s", (int)seed, script);
    for (int i = 0; i < 2; i++)
        acc_world_adopt(&after[i].world, &before[i].world);
    ck_assert_msg(play_alike(after, &random, 12), "seed %d, reloaded:\n%.3000s", (int)seed, script);
    for (int i = 0; i < 2; i++) {
        build_free(&before[i]);
        build_free(&after[i]);
    }
}

START_TEST(random_scripts_make_the_same_bits_and_faults) {
    uint32_t opcodes[ACC_OP_COUNT] = {0};
    for (uint64_t seed = 1; seed <= (getenv("ACC_TEST_EVERYTHING") ? 4000 : 1000); seed++) {
        Buffer script = {0};
        write_random_script(&script, seed);
        if (is_valid(script.items))
            assert_alike(script.items, seed, opcodes);
        free(script.items);
    }
    for (int opcode = ACC_OP_ROW; opcode <= ACC_OP_ROW_BY_TIME; opcode++)
        ck_assert_msg(opcodes[opcode] >= 20 || opcode == ACC_OP_SNAP, "too few have %s",
                      acc_mnemonics[opcode]);
}
END_TEST

static const char *repeated(const char *text, int count) {
    char *all = lasting(count * strlen(text));
    for (int i = 0; i < count; i++)
        strcpy(all + i * strlen(text), text); // NOLINT(clang-analyzer-security.insecureAPI.strcpy)
    return all;
}

/* Each size crosses one of the limits: on a row's width, a table's, loops, nodes and temporaries.
 */
START_TEST(bodies_of_every_size_make_the_same_bits) {
    uint32_t opcodes[ACC_OP_COUNT] = {0};
    for (int size = 1; size < 420; size += 1 + size / 8) {
        Buffer ranges = {0}, sum = {0};
        for (int i = 0; i < size; i++) {
            buffer_format(&ranges, "draw 0 (0..%d) (frame * %d)\n", i, i % 3);
            buffer_format(&sum, "var v%d = a + %d\nemit cue (sin(c * %d) + b * v%d)\n", i, i, i,
                          i / 2);
        }
        const char *bodies[] = {ranges.items, sum.items,
                                repeated("repeat 2 i { emit cue sin(i) }\n", size),
                                repeated("a = b + c\nb = a - c\n", size)};
        for (size_t i = 0; i < COUNT_OF(bodies); i++)
            assert_alike(format_text("input a, b\nvar c = 1\non A { over N {\n%s} }\n", bodies[i]),
                         size, opcodes);
        free(ranges.items);
        free(sum.items);
    }
}
END_TEST

START_TEST(an_object_may_outlive_its_table) {
    Build pair[2];
    build_pair(pair, "N = 0", "on A { hold { emit cue (sin(age / 9) + cos(frame * 2)) } }");
    uint32_t opcodes[ACC_OP_COUNT] = {0};
    count_opcodes(&pair[1], opcodes);
    ck_assert_uint_eq(opcodes[ACC_OP_ROW_BY_TIME], 2);
    for (int i = 0; i < 2; i++)
        acc_start(&pair[i].world, 0, 0, 0);
    for (int step = 0; step < 2 * ACC_ROWS_BY_TIME; step++) {
        for (int i = 0; i < 2; i++) {
            acc_fire(&pair[i].world, (acc_object){step == 99}, 0);
            acc_step(&pair[i].world);
        }
        ck_assert(pair[0].world.cues.items[0].value == pair[1].world.cues.items[0].value);
    }
    build_free(&pair[0]);
    build_free(&pair[1]);
}
END_TEST

START_TEST(an_edit_of_a_hoisted_value_shows_at_once) {
    static const char *const blocks[] = {"hold", "over 99"};
    Build builds[2];
    const char *script = format_text("on A {\nvar v = rand(1, 2)\n%s {\n"
                                     "emit cue v\nemit cue (pow(v, 2) * K)\n}\n}\n",
                                     blocks[_i]);
    build(&builds[0], "K = 2", script, false);
    build(&builds[1], "K = 4", script, false);
    uint32_t opcodes[ACC_OP_COUNT] = {0};
    count_opcodes(&builds[0], opcodes);
    ck_assert_uint_eq(opcodes[ACC_OP_RECALL], 1);
    acc_start(&builds[0].world, 0, 0, 0);
    for (int step = 0; step < 5; step++)
        acc_step(&builds[0].world);
    ck_assert(acc_world_adopt(&builds[1].world, &builds[0].world));
    acc_step(&builds[1].world);
    const acc_cue *cues = builds[1].world.cues.items;
    ck_assert(cues[1].value == cues[0].value * cues[0].value * 4);
    build_free(&builds[0]);
    build_free(&builds[1]);
}
END_TEST

/* The edit comes after each number of steps in turn, so once just as a block is to begin. */
START_TEST(a_block_with_hoisted_values_reloads_as_plain_code_does) {
    static const char *const scripts[] = {
        "on A {\nvar v = rand(1, 2)\nover N { draw 0 0 0 }\n"
        "hold {\ndraw 0 pow(v, 2) 0\nlayer (K + 2)\nself.sx = K\n}\n}\n",
        "on A {\nvar v = rand(1, 2)\nif v > 1.5 { over N { draw 0 0 0 } }\n"
        "hold { draw 0 pow(v, 2) 0 }\n}\n",
        "var c = 1\non A {\nc = c + 1\nover 3 {\nself.sx = pow(c, K)\n}\nhold { draw 0 0 0 }\n}\n"};
    for (int steps = 1; steps < 10; steps++) {
        Build before[2], after[2];
        uint64_t random = 1;
        build_pair(before, constants[0], scripts[_i]);
        build_pair(after, constants[1], scripts[_i]);
        uint32_t opcodes[ACC_OP_COUNT] = {0};
        count_opcodes(&before[1], opcodes);
        ck_assert_uint_eq(opcodes[ACC_OP_RECALL], 1);
        for (int i = 0; i < 2; i++) {
            for (int object = 0; object < 8; object++)
                acc_start(&before[i].world, 0, 0, 0);
            for (int step = 0; step < steps; step++)
                acc_step(&before[i].world);
            ck_assert(acc_world_adopt(&after[i].world, &before[i].world));
        }
        ck_assert_msg(play_alike(after, &random, 4), "after %d steps", steps);
        for (int i = 0; i < 2; i++) {
            build_free(&before[i]);
            build_free(&after[i]);
        }
    }
}
END_TEST

/* Each divisor is a power of 2 but the last. The inverses of the two before that are not normal. */
START_TEST(a_division_becomes_a_product_only_where_that_is_exact) {
    static const double values[] = {3, -0.0, 0x1.8p-1070, 0x1.fffffffffffffp1023, 0.1};
    Build pair[2];
    build_pair(pair, "N = 0",
               "input a\non A { hold {\nemit cue (a / 64)\nemit cue (a / -0.5)\n"
               "emit cue (1 * a / 1)\nemit cue (a / pow(2, 1023))\n"
               "emit cue (a / pow(2, -1060))\nemit cue (a / 10)\n} }\n");
    uint32_t opcodes[ACC_OP_COUNT] = {0};
    count_opcodes(&pair[1], opcodes);
    ck_assert_uint_eq(opcodes[ACC_OP_DIVIDE], 3);
    ck_assert_uint_eq(opcodes[ACC_OP_MULTIPLY], 2);
    Buffer made[2] = {{0}, {0}};
    for (size_t value = 0; value < COUNT_OF(values); value++) {
        for (int i = 0; i < 2; i++) {
            acc_world *world = &pair[i].world;
            acc_set_input(world, acc_start(world, 0, 0, 0), 0, values[value]);
            acc_step(world);
            describe_step(world, &made[i]);
        }
        ck_assert_uint_eq(made[0].count, made[1].count);
        ck_assert_mem_eq(made[0].items, made[1].items, made[0].count);
    }
    for (int i = 0; i < 2; i++) {
        free(made[i].items);
        build_free(&pair[i]);
    }
}
END_TEST

START_TEST(an_old_object_skips_what_a_condition_guards) {
    program_of("input a\non A { hold { if a { emit cue sin(age / 9) } } }");
    assert_contains(run_ok("acc dump script.oc | cut -d' ' -f5 | tr '\\n' ' '"),
                    " get jump.unless age divide sin emit hold ");
}
END_TEST

START_TEST(a_tween_is_one_row_and_a_draw) {
    program_of(
        "on A { over 30 out_quad { draws 0 0 (9..0) 1..2 1..2 alpha(0xffff0000, 255..0) } }");
    assert_contains(run_ok("acc dump script.oc | cut -d' ' -f5 | tr '\\n' ' '"),
                    " begin row draws.v over ");
}
END_TEST

START_TEST(tables_stop_growing_at_half_a_mebibyte) {
    Build pair[2];
    const char *blocks = repeated("over 4000 { emit cue sin(0..9) }\n", 100);
    build_pair(pair, "N = 0", format_text("on A {\nover 1e9 { emit cue (0..1) }\n%s}\n", blocks));
    ck_assert_uint_gt(pair[1].bytes.count, pair[0].bytes.count + (480 << 10));
    ck_assert_uint_lt(pair[1].bytes.count, pair[0].bytes.count + (512 << 10));
    build_free(&pair[0]);
    build_free(&pair[1]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, random_scripts_make_the_same_bits_and_faults);
    tcase_add_test(tests, bodies_of_every_size_make_the_same_bits);
    tcase_add_test(tests, an_object_may_outlive_its_table);
    tcase_add_loop_test(tests, an_edit_of_a_hoisted_value_shows_at_once, 0, 2);
    tcase_add_loop_test(tests, a_block_with_hoisted_values_reloads_as_plain_code_does, 0, 3);
    tcase_add_test(tests, a_division_becomes_a_product_only_where_that_is_exact);
    tcase_add_test(tests, an_old_object_skips_what_a_condition_guards);
    tcase_add_test(tests, a_tween_is_one_row_and_a_draw);
    tcase_add_test(tests, tables_stop_growing_at_half_a_mebibyte);
}
