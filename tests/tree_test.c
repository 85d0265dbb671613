/* What holds for the source tree as a whole. */
#include "tests/support/support.h"

#include <string.h>

/* Each folder, and what its files may include besides its own and <acc.h>. */
static const struct {
    const char *folder, *allowed;
} layers[] = {
    {"runtime/include", ""},
    {"runtime/format", ""},
    {"runtime/vm", "runtime/format"},
    {"runtime/io", "png|zlib|libdeflate"},
    {"runtime/assets", "runtime/format|runtime/io"},
    {"runtime/render", "runtime/format|acc_soft|acc_d3d9|d3d9"},
    {"runtime/replay", "runtime/vm"},
    {"runtime/app", "runtime/render|acc_|SDL|d3d9"},
    {"runtime/player", "runtime|acc_|SDL"},
    {"grammar", "runtime/io"},
    {"acc", "grammar|runtime/(format|vm|io|assets|render|replay)|acc_soft|acc_d3d9"},
    {"samples", "\\.\\./common/|acc_|SDL"},
};

START_TEST(a_folder_includes_only_the_layers_below_it) {
    const char *includes =
        run_ok("cd \"$ACC_SOURCE\" && grep -rE --include='*.[chly]' '^ *# *include' %s",
               layers[_i].folder);
    write_text("includes", includes);
    Result strays = run(
        "grep -E 'include *[\"<](\\.\\.|(acc|grammar|runtime|samples|tests)/|acc_|SDL|png\\.|zlib|libdeflate|d3d)' includes | "
        "grep -vE 'include *[\"<](%s%s%s)'",
        layers[_i].folder, *layers[_i].allowed ? "|" : "", layers[_i].allowed);
    ck_assert_str_eq(strays.out, "");
}
END_TEST

START_TEST(the_acc_command_does_not_link_sdl) {
    const char *libraries = run_ok("ldd \"$ACC_BUILD/bin/acc\"");
    assert_contains(libraries, "libc.");
    ck_assert_ptr_null(strstr(libraries, "SDL"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_folder_includes_only_the_layers_below_it, 0,
                        sizeof layers / sizeof layers[0]);
    tcase_add_test(tests, the_acc_command_does_not_link_sdl);
}
