/* The runtime as its customers get it: headers, packages, symbols and size. */
#include "tests/samples/install.h"

#include <string.h>

#define STRICT "-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -Wundef -Werror"

/* Each twice, and with no other header before it. */
static void compile_headers(const char *compiler) {
    ck_assert_str_eq(
        run_ok("for header in \"$ACC_SOURCE\"/runtime/include/*.h; do "
               "printf '#include <%%s>\\n' ${header##*/} ${header##*/} | %s " STRICT
               " -I\"$ACC_SOURCE/runtime/include\" -fsyntax-only - 2>&1 || echo $header; done",
               compiler),
        "");
}

START_TEST(the_headers_compile_cleanly_as_c99) {
    compile_headers(COMPILER " -x c -std=c99");
}

START_TEST(the_headers_compile_cleanly_as_cxx) {
    compile_headers("c++ -x c++ -std=c++11 -Wold-style-cast");
    compile_headers("c++ -x c++ -std=c++20");
}

/* As a release build does, whatever CFLAGS this build has. */
static void compile_core(void) {
    run_ok("for file in " CORE_SOURCES "; do case $file in *.c) " COMPILER
           " -O2 -std=c11 -ffp-contract=off " CORE_FLAGS " "
           "-fno-math-errno -fno-stack-protector -U_FORTIFY_SOURCE -I\"$ACC_SOURCE\" "
           "-I\"$ACC_SOURCE/runtime/include\" -c \"$ACC_SOURCE/$file\" || exit; esac; done; "
           "ld -r -o core *.o && ar rc core.a *.o");
}

/* The bytes of code and constants that are left when the linker has done with these options. The
 * C library is left out. */
static long linked_size(const char *options) {
    return strtol(run_ok("ld -o linked -e acc_step --unresolved-symbols=ignore-all %s && "
                         "size linked | awk 'NR == 2 { print $1 }'",
                         options),
                  NULL, 10);
}

#define ORDINARY_GAME                                                                           \
    "-u acc_sprites_open -u acc_program_open -u acc_world_size -u acc_world_init -u acc_start " \
    "-u acc_step -u acc_fire -u acc_set_input -u acc_overlaps -u acc_make_batches core.a"

/* Bytes on x86-64, a little above what each compiler makes today: of what an ordinary game links
 * with --gc-sections, of what it links without, and of the whole core. */
#ifdef __clang__
enum { MOST_COLLECTED = 74000, MOST_LINKED = 84500, MOST_WHOLE = 101000 };
#else
enum { MOST_COLLECTED = 65536, MOST_LINKED = 75000, MOST_WHOLE = 87500 };
#endif

static void assert_size(const char *options, long most) {
    long size = linked_size(options);
    ck_assert_msg(size > most / 2 && size < most, "%ld bytes for %s", size, options);
}

static void assert_game_lacks(const char *options, const char *symbols) {
    linked_size(options);
    assert_contains(run_ok("nm linked"), " acc_step\n");
    ck_assert_str_eq(run_ok("for name in %s; do nm core | grep -qw $name || echo no $name; "
                            "nm linked | grep -w $name; done; true",
                            symbols),
                     "");
}

START_TEST(the_core_is_small_and_needs_no_allocation_io_or_inexact_maths) {
    compile_core();
    assert_size("--gc-sections " ORDINARY_GAME, MOST_COLLECTED);
    assert_size(ORDINARY_GAME, MOST_LINKED);
    assert_size("core", MOST_WHOLE);
    assert_game_lacks("core.a", "acc_overlaps acc_make_batches acc_world_adopt acc_blend_steps");
    assert_game_lacks("--gc-sections " ORDINARY_GAME,
                      "acc_world_adopt acc_blend_steps acc_exact_patches acc_add_text acc_set_text "
                      "acc_inspect acc_origin_of acc_fault_text");

    assert_contains(run_ok("nm -u core"), "memcpy");
    ck_assert_str_eq(
        run("nm -uP core | cut -d' ' -f1 | grep -vxE 'mem(cmp|cpy|move|set)|bcmp|str(cmp|len)|"
            "sqrt|floor|rint|fmod|_GLOBAL_OFFSET_TABLE_'")
            .out,
        "");
    ck_assert_str_eq(run("size -A core | grep -E '^\\.t?(data|bss)[^ ]* +[1-9]'").out, "");
}

START_TEST(every_exported_symbol_starts_with_acc) {
    install();
    run_ok("nm -gP --defined-only usr/lib/libacc*.a | grep -v ':$' | cut -d' ' -f1 >symbols");
    assert_contains(read_file("symbols", NULL), "acc_step\n");
    assert_contains(read_file("symbols", NULL), "acc_make_batches\n");
    /* Names that begin with two underscores are the compiler's, as for a sanitizer. */
    ck_assert_str_eq(run("grep -vE '^(acc_|__|$)' symbols").out, "");
}

START_TEST(a_program_links_with_the_core_package_alone) {
    install();
    write_text(
        "main.c",
        "#include <acc.h>\n#include <stdio.h>\n"
        "static char bytes[4096], memory[1 << 20];\n"
        "int main(void) {\n"
        "    acc_program program;\n    acc_world world;\n"
        "    if (acc_program_open(&program, bytes, fread(bytes, 1, sizeof bytes, stdin), 0) ||\n"
        "        !acc_world_init(&world, &program, 0, memory, sizeof memory))\n"
        "        return 1;\n"
        "    acc_start(&world, 0, 100, 0);\n    acc_step(&world);\n"
        "    printf(\"%d at %g\", world.draws.items[0].sprite, world.draws.items[0].x);\n"
        "}\n");
    write_text("obj.txt", "draw 7 23 0 0xffffffff\n");
    ck_assert_str_eq(run_ok(COMPILER " " FLAGS " main.c $(pkg-config --cflags --libs acc-core) && "
                                     "usr/bin/acc compile obj.txt -o obj.oc && ./a.out <obj.oc"),
                     "7 at 123");
}

START_TEST(the_manuals_example_of_poses_does_as_it_says) {
    install();
    run_ok("awk '/^## / { here = /Poses/ } /^```/ { file = substr($0, 4); next } "
           "here && file { print > (\"example.\" file) }' \"$ACC_SOURCE/docs/embedding.md\" && "
           "usr/bin/acc init game && cp example.acc game/obj.txt && usr/bin/acc build game");
    write_text(
        "main.c",
        "#include \"game/build/assets.h\"\n#include <acc.h>\n#include <stdio.h>\n"
        "static char memory[1 << 20];\n"
        "int main(void) {\n"
        "    acc_assets *assets = acc_assets_load(\"game/build\", 0);\n    acc_world world;\n"
        "    acc_world_init(&world, acc_assets_program(assets), 0, memory, sizeof memory);\n"
        "#include \"example.c\"\n"
        "    acc_draw *flame = &world.draws.items[1];\n"
        "    printf(\"%g %g %g %.2f %u\", flame->x, flame->y, flame->sx, flame->rot,\n"
        "           acc_object_count(&world));\n"
        "    acc_assets_free(assets);\n"
        "}\n");
    ck_assert_str_eq(
        run_ok(COMPILER " " FLAGS " main.c $(pkg-config --cflags --libs acc) && ./a.out"),
        "100 260 2 1.77 0");
}

START_TEST(the_manuals_camera_follows_with_parallax_and_its_shake_dies_away) {
    run_ok("awk '/^##/ { here = /camera/ } /^```/ { on = !on; next } here && on' "
           "\"$ACC_SOURCE/docs/embedding.md\" >example.c");
    write_text("main.c", "#include <acc.h>\n#include <stdio.h>\n#include \"example.c\"\n"
                         "int main(void) {\n"
                         "    Camera camera = {.shake = 10};\n    acc_point at[ACC_LAYERS];\n"
                         "    for (int step = 0; step <= 200; step++) {\n"
                         "        follow(&camera, (acc_point){160, 8});\n"
                         "        const acc_point *o = view_of(&camera, 0.5f, at).layer_offsets;\n"
                         "        if (step % 200 == 0)\n"
                         "            printf(\"%.1f %.1f,%.1f; \", o[0].x, o[2].x, o[2].y);\n"
                         "    }\n}\n");
    ck_assert_str_eq(run_ok(COMPILER " -I\"$ACC_SOURCE/runtime/include\" main.c && ./a.out"),
                     "-1.5 -6.0,-0.5; -40.0 -160.0,-8.0; ");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_headers_compile_cleanly_as_c99);
    if (have_program("c++"))
        tcase_add_test(tests, the_headers_compile_cleanly_as_cxx);
    tcase_add_test(tests, the_core_is_small_and_needs_no_allocation_io_or_inexact_maths);
    tcase_add_test(tests, every_exported_symbol_starts_with_acc);
    tcase_add_test(tests, a_program_links_with_the_core_package_alone);
    tcase_add_test(tests, the_manuals_example_of_poses_does_as_it_says);
    tcase_add_test(tests, the_manuals_camera_follows_with_parallax_and_its_shake_dies_away);
}
