/* Linking an installed runtime: shared libraries, plug-ins and CMake. */
#include "tests/samples/install.h"

#include <acc.h>

#define CC COMPILER " " FLAGS

static const char game[] =
    "#include \"assets.h\"\n#include <acc.h>\n#include <stdio.h>\n"
    "static char memory[4 << 20];\n"
    "int main(int argc, char **argv) {\n"
    "    acc_assets *assets = acc_assets_load_named(argv[argc - 1], ACC_ASSET_NAMES, 0);\n    acc_world world;\n"
    "    acc_world_init(&world, acc_assets_program(assets), 0, memory, sizeof memory);\n"
    "    acc_start(&world, EVENT_Dot, 100, 0);\n    acc_step(&world);\n"
    "    printf(\"%g\", world.draws.items[0].x);\n    acc_assets_free(assets);\n"
    "}\n";

static void write_game(void) {
    run_ok("acc init 'my art'");
    write_text("my art/obj.txt", "on Dot { draw 0 23 0 }\n");
    write_text("game.c", game);
}

/* The functions that the headers declare, by name, less those of any header that they include. */
static const char *declared_in(const char *headers) {
    return run_ok("cd usr/include && cat %s | grep -vE '^(#include|typedef .*;)' | " COMPILER
                  " -E -P - | "
                  "grep -oE '\\<acc_[a-z0-9_]+\\([^*]' | cut -d'(' -f1 | sort -u",
                  headers);
}

/* Names that begin with an underscore are the compiler's, as for a sanitizer. */
static const char *exported_by(const char *library) {
    return run_ok("nm -DP --defined-only %s | cut -d' ' -f1 | grep -v '^_' | sort", library);
}

START_TEST(a_shared_library_exports_just_what_its_headers_declare) {
    install();
    const char *declared = declared_in("$(ls acc*.h | grep -v acc_app.h)");
    assert_contains(declared, "acc_step\n");
    ck_assert_str_eq(exported_by("usr/lib/libacc-shared.so"), declared);
    if (file_exists("usr/include/acc_app.h"))
        ck_assert_str_eq(exported_by("usr/lib/libacc-app-shared.so"), declared_in("acc_app.h"));

    run_ok("sed -i '/^[a-z].*[ *]acc_assets_[a-z_]*(/d' usr/include/acc.h");
    ck_assert_str_eq(exported_by("usr/lib/libacc-core-shared.so"), declared_in("acc.h"));
    ck_assert_str_eq(run("objdump -p usr/lib/libacc-core-shared.so | grep -E 'png|SDL'").out, "");
}

START_TEST(a_plug_in_links_the_static_libraries_and_shows_no_private_name) {
    install();
    write_text("plug.c", "#include <acc.h>\n"
                         "void plug(acc_world *w) { acc_assets_load(\".\", 0); acc_step(w); }\n");
    run_ok(CC " -shared -fPIC plug.c $(pkg-config --cflags --libs acc) -o plug.so");
    write_text("declared", declared_in("*.h"));
    write_text("exported", exported_by("plug.so"));
    assert_contains(read_file("exported", NULL), "acc_step\n");
    ck_assert_str_eq(run_ok("comm -13 declared exported"), "plug\n");
}

START_TEST(a_package_is_static_unless_its_name_says_shared) {
    install();
    write_game();
    run_ok("acc build 'my art' -o out && " CC " -Iout game.c $(pkg-config --cflags --libs %s)",
           _i ? "acc-shared" : "acc");
    ck_assert_str_eq(run_ok("./a.out out"), "123");
    ck_assert_int_eq(run("objdump -p a.out | grep 'NEEDED *libacc'").status, _i ? 0 : 1);
}

static void compile_game_in_tree(void) {
    run_ok("acc build 'my art' -o out && " CC " -Iout -I\"$ACC_SOURCE/runtime/include\" game.c "
           "\"$ACC_BUILD/libacc.a\" \"$ACC_BUILD/libacc-core.a\" "
           "$(pkg-config --libs libpng zlib libdeflate) -lm -pthread");
}

START_TEST(a_game_that_is_older_than_its_art_still_starts_the_right_event) {
    write_game();
    write_text("my art/obj.txt", "on 한글 { emit a }\non Gone { end }\non Dot { draw 0 23 0 }\n");
    compile_game_in_tree();
    write_text("my art/obj.txt",
               "on Dot { draw 0 45 0 }\non New { draw 0 1 0 }\non 한글 { draw 0 2 0 }\n");
    ck_assert_str_eq(run_ok("acc build 'my art' -o out && ./a.out out"), "145");

    acc_error error;
    const char *const others[] = {"zebra", "h\0", "h1 walk\0"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        ck_assert_ptr_null(acc_assets_load_named("out", others[i], &error));
        assert_contains(error.text, "not an ACC_ASSET_NAMES");
    }
}

START_TEST(a_game_that_is_older_than_its_art_still_finds_its_sprites_through_reloads) {
    write_game();
    write_text("game.c",
               "#include \"assets.h\"\n#include <acc.h>\n#include <stdio.h>\n"
               "static void show(const acc_assets *assets) {\n"
               "    printf(\"%d %d %d;\", acc_assets_sprite(assets, SPRITE_dot),\n"
               "           acc_assets_sprite(assets, SPRITE_walk + 1),\n"
               "           acc_assets_sprite(assets, SPRITE_lost));\n}\n"
               "int main(void) {\n"
               "    acc_assets *first = acc_assets_load_named(\"out\", ACC_ASSET_NAMES, 0);\n"
               "    acc_assets *next = acc_assets_reload(first, 0);\n"
               "    show(first);\n    acc_assets_free(first);\n"
               "    show(next);\n    acc_assets_free(next);\n}\n");
    write_text("my art/sprites.txt",
               "dot art/spark.png\nlost art/spark.png\nwalk art/spark.png art/shadow.png\n");
    compile_game_in_tree();
    ck_assert_str_eq(run_ok("./a.out"), "0 3 1;0 3 1;");
    write_text("my art/sprites.txt", "new art/spark.png\nwalk art/spark.png art/shadow.png "
                                     "art/spark.png\ndot art/spark.png\n");
    ck_assert_str_eq(run_ok("acc build 'my art' -o out && ./a.out"), "4 2 -1;4 2 -1;");
}

START_TEST(the_header_the_library_and_the_tool_have_one_version) {
    const char *version =
        format_text("%d.%d.%d", ACC_VERSION_MAJOR, ACC_VERSION_MINOR, ACC_VERSION_PATCH);
    ck_assert_str_eq(version, PACKAGE_VERSION);
    ck_assert_uint_eq(acc_version(), ACC_VERSION);
}

/* The lines of the manual, in an installation that has been moved. */
START_TEST(cmake_builds_the_project_with_the_game_and_again_after_an_edit) {
    install();
    write_game();
    run_ok("mv usr 'moved here' && mv 'my art' art && awk '/^```/ { on = /cmake/; next } on' "
           "\"$ACC_SOURCE/docs/linking.md\" >CMakeLists.txt");
    write_text("core.c", "#include \"art/assets.h\"\n#include <acc.h>\n"
                         "int main(void) { return !acc_version(); }\n");
    write_text("app.c", "#include <acc_app.h>\nint main(void) { acc_app_close(0); }\n");
    run_ok("for part in core $(test -f moved*/include/acc_app.h && echo app); do "
           "echo \"add_executable($part $part.c)\ntarget_link_libraries($part acc::$part art)\"; "
           "done >>CMakeLists.txt");
    run_ok("CC='" COMPILER "' CFLAGS='" FLAGS "' cmake -S . -B out -G '%s' -Dacc_SHARED=%d "
           "-DCMAKE_PREFIX_PATH=\"$PWD/moved here\" && MAKEFLAGS= cmake --build out",
           _i ? "Ninja" : "Unix Makefiles", _i);
    ck_assert_str_eq(run_ok("out/core && out/game out/art"), "123");
    ck_assert_int_eq(run("objdump -p out/game | grep 'NEEDED *libacc'").status, _i ? 0 : 1);

    write_text("art/obj.txt", "on First { draw 0 1 0 }\non Dot { draw 0 45 0 }\n");
    ck_assert_str_eq(run_ok("MAKEFLAGS= cmake --build out >log && out/game out/art"), "145");
    write_text("art/obj.txt", "on Dot { drow 0 45 0 }\n");
    Result failed = run("MAKEFLAGS= cmake --build out 2>&1");
    ck_assert_int_ne(failed.status, 0);
    assert_contains(failed.out, "obj.txt:1:10: error");
}

START_TEST(every_link_of_the_installed_manual_leads_to_a_file) {
    install();
    const char *links = "cd usr/share/doc/acc && grep -ohE ']\\([^)#:]+[)#]' *.md | "
                        "sed 's/^..//; s/.$//' | sort -u";
    assert_contains(run_ok("%s", links), "include/acc.h\n");
    ck_assert_str_eq(
        run_ok("%s | while read -r to; do test -e \"$to\" || echo \"$to\"; done", links), "");
}

START_TEST(the_installed_index_lists_every_page) {
    install();
    ck_assert_str_eq(run_ok("cd usr/share/doc/acc && for page in *.md; do "
                            "grep -qF \"]($page)\" index.md || echo \"$page\"; done"),
                     "index.md\n");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_plug_in_links_the_static_libraries_and_shows_no_private_name);
    tcase_add_test(tests, the_header_the_library_and_the_tool_have_one_version);
    tcase_add_test(tests, the_installed_index_lists_every_page);
    tcase_add_test(tests, every_link_of_the_installed_manual_leads_to_a_file);
    tcase_add_test(tests, a_game_that_is_older_than_its_art_still_starts_the_right_event);
    tcase_add_test(tests,
                   a_game_that_is_older_than_its_art_still_finds_its_sprites_through_reloads);
    int kinds = 1;
#ifdef HAS_SHARED_LIBRARIES
    kinds++;
    tcase_add_test(tests, a_shared_library_exports_just_what_its_headers_declare);
#endif
    tcase_add_loop_test(tests, a_package_is_static_unless_its_name_says_shared, 0, kinds);
    if (have_program("cmake") && have_program("ninja"))
        tcase_add_loop_test(tests, cmake_builds_the_project_with_the_game_and_again_after_an_edit,
                            0, kinds);
}
