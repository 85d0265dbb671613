/* What holds for the source tree as a whole: its layers, and what each program links. */
#include "base/memory.h"
#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Layer {
    const char *folder;
    const char *uses; /* folders and headers, with all that those may use */
    const char *also; /* headers that it alone may include */
} Layer;

/* The table of docs/architecture.md. A file belongs to the deepest folder that holds it. A row
 * uses only rows above it, so includes cannot run in a circle. */
static const Layer layers[] = {
    {"runtime/include/", "acc.h", "d3d9.h"},
    {"runtime/format/", "acc.h", ""},
    {"runtime/format/writing.c", "runtime/format/", "libdeflate.h"}, /* only the tool links it */
    {"runtime/vm/", "runtime/format/", ""},
    {"runtime/io/", "acc.h", "png.h zlib.h libdeflate.h"},
    {"runtime/assets/", "runtime/format/ runtime/io/", ""},
    {"runtime/render/", "runtime/vm/ acc_soft.h acc_d3d9.h acc_gl.h", ""},
    {"runtime/render/soft/", "runtime/render/ runtime/io/", ""},
    {"runtime/render/gl/", "runtime/render/", ""},
    {"runtime/render/d3d9/", "runtime/render/", "d3d9.h"},
    {"runtime/app/", "runtime/render/gl/ acc_app.h", "SDL d3d9.h"},
    {"runtime/link/", "acc.h acc_app.h acc_soft.h acc_gl.h", ""},
    {"base/", "runtime/assets/ runtime/render/", "png.h zlib.h libdeflate.h"},
    {"grammar/", "base/", ""},
    {"acc/compiler/", "grammar/", ""},
    {"acc/pack/", "base/", ""},
    {"acc/art/", "grammar/ acc/pack/", "libdeflate.h"},
    {"acc/build/", "acc/compiler/ acc/art/", ""},
    {"acc/run/", "base/", ""},
    {"acc/export/", "acc/run/ acc/pack/", ""},
    {"acc/editor/", "acc/build/", ""},
    {"acc/player/ui/", "base/ acc_app.h", "SDL"},
    {"acc/player/", "acc/export/ acc/art/ acc/player/ui/", ""},
    {"acc/page/", "acc/player/", "bindings/web/core/"},
    {"acc/cli/", "acc/editor/ acc/export/", ""},
    {"samples/", "acc.h acc_app.h ../common/", "SDL"},
};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const Layer *layer_of(const char *path) {
    const Layer *deepest = NULL;
    for (const Layer *layer = layers; layer < layers + COUNT_OF(layers); layer++)
        if (starts_with(path, layer->folder) &&
            (!deepest || starts_with(layer->folder, deepest->folder)))
            deepest = layer;
    return deepest;
}

/* Whether a word of `list` names the header, or names a layer that may use it. */
static bool list_allows(const Layer *user, const char *list, const char *header) {
    char word[64];
    for (int length; sscanf(list, "%63s%n", word, &length) == 1; list += length) {
        const Layer *used = layer_of(word);
        ck_assert_msg(!used || used < user, "%s uses a row below it", user->folder);
        if (used ? used == layer_of(header) || list_allows(used, used->uses, header)
                 : starts_with(header, word))
            return true;
    }
    return false;
}

/* Our own headers, and those of the libraries that only some layers may use. */
static bool is_restricted(const char *header) {
    return layer_of(header) ||
           list_allows(layers, "../ tests/ acc SDL d3d png.h zlib.h libdeflate.h", header);
}

static bool may_include(const char *path, const char *header) {
    const Layer *layer = layer_of(path);
    ck_assert_msg(layer, "%s is in no layer", path);
    return !is_restricted(header) || layer == layer_of(header) ||
           list_allows(layer, layer->uses, header) || list_allows(layer, layer->also, header);
}

START_TEST(a_folder_includes_only_the_layers_below_it) {
    const char *includes =
        run_ok("cd \"$ACC_SOURCE\" && grep -rE --include='*.[chly]' '^ *# *include' "
               "runtime base grammar acc samples | sed -E 's/:.*include *[\"<]([^\">]*).*/ \\1/'");
    const char *strays = "";
    char path[256], header[256];
    size_t count = 0;
    for (int length; sscanf(includes, "%255s %255s%n", path, header, &length) == 2;
         includes += length, count++)
        if (!may_include(path, header))
            strays = format_text("%s\n%s includes %s", strays, path, header);
    ck_assert_uint_gt(count, 100);
    ck_assert_msg(!*strays, "%.1500s", strays);
}
END_TEST

START_TEST(the_layers_refuse_an_include_that_goes_up_or_across) {
    ck_assert(may_include("acc/cli/build.c", "grammar/list.h"));
    ck_assert(!may_include("acc/cli/play.c", "acc_app.h"));
    ck_assert(!may_include("acc/cli/play.c", "acc/player/player.h"));
    ck_assert(!may_include("acc/player/ui/ui.c", "acc/player/player.h"));
    ck_assert(!may_include("acc/compiler/script.c", "acc/build/project.h"));
    ck_assert(!may_include("acc/pack/formats/json.c", "acc/art/catalog.h"));
    ck_assert(!may_include("runtime/app/loop.c", "base/memory.h"));
    ck_assert(!may_include("runtime/render/quad.c", "runtime/render/soft/soft.h"));
    ck_assert(!may_include("runtime/vm/run.c", "zlib.h"));
    ck_assert(!may_include("samples/shooter/main.c", "runtime/vm/state.h"));
}
END_TEST

START_TEST(the_acc_command_does_not_link_sdl) {
    const char *libraries = run_ok("ldd \"$ACC_BUILD/bin/acc\"");
    assert_contains(libraries, "libc.");
    ck_assert_ptr_null(strstr(libraries, "SDL"));
}
END_TEST

START_TEST(the_library_of_games_neither_writes_files_nor_holds_the_tool) {
    const char *defined = run_ok("nm -gP --defined-only \"$ACC_BUILD/libacc.a\" | grep ' [TDRB] '");
    assert_contains(defined, "acc_assets_load ");
    /* Names that start with __ are the sanitizers'. */
    ck_assert_str_eq(
        run_ok("nm -gP \"$ACC_BUILD/libacc.a\" | awk '$2 ~ /^[TDRB]$/ && "
               "($1 !~ /^(acc_|__)/ || $1 ~ /write|encode|rename|lock$|watch|console/)'"),
        "");
    ck_assert_str_eq(run_ok("nm -uP \"$ACC_BUILD/libacc.a\" | awk '$1 ~ /^(fwrite|rename|remove|"
                            "mkdir|opendir|flock|inotify_init1|isatty|exit)$|deflate_compress/'"),
                     "");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_library_of_games_neither_writes_files_nor_holds_the_tool);
    tcase_add_test(tests, a_folder_includes_only_the_layers_below_it);
    tcase_add_test(tests, the_layers_refuse_an_include_that_goes_up_or_across);
    tcase_add_test(tests, the_acc_command_does_not_link_sdl);
}
