/* The compiler as an editor calls it: on text that is on no disk, with errors as values. */
#include "acc/compiler/script.h"
#include "tests/support/support.h"

#include <stdlib.h>
#include <string.h>

static Diagnostics diagnostics;
static DiagnosticList list;
static Buffer bytes;

static void free_all(void) {
    diagnostic_list_free(&list);
    diagnostics_free(&diagnostics);
    free(bytes.items);
    bytes = (Buffer){0};
}

static const Source *source_of(const char *path, const char *text) {
    const char *problem = NULL;
    return sources_add(&diagnostics.sources, path, text_format("%s", text), strlen(text), &problem);
}

static const Source *open_library(void *library, const Source *from, const char *path,
                                  Place place) {
    ck_assert_str_eq(from->path, "unsaved/obj.txt");
    if (strcmp(path, "lib.txt") == 0)
        return *(const Source **)library;
    report(&diagnostics, place, "no such buffer");
    return NULL;
}

static bool compile(const char *script, const char *library_text) {
    const Source *source = source_of("unsaved/obj.txt", script);
    const Source *library = source_of("unsaved/lib.txt", library_text);
    ScriptRequest request = {.open_include = open_library, .include_context = &library};
    bool compiled = script_compile(source, &request, &diagnostics, &bytes);
    list = diagnostics_list(&diagnostics);
    return compiled;
}

/* Where an error is, what it would put there, and how many notes it has. */
static const char *summary(size_t index) {
    ck_assert_uint_lt(index, list.count);
    const Diagnostic *error = &list.items[index];
    return format_text("%s %u:%u-%u:%u %s %zu", error->path, error->start.line, error->start.column,
                       error->end.line, error->end.column,
                       error->replacement ? error->replacement : "-", error->note_count);
}

START_TEST(text_from_a_callback_compiles_to_the_same_bytes_as_files) {
    const char *script = "on A { flash }\ninclude \"lib.txt\"\ninclude \"lib.txt\"\n";
    const char *library = "macro flash { over 3 { draw 0 0 0..9 0xffffffff } }\n";
    ck_assert(compile(script, library));
    write_bytes("from-memory.oc", bytes.items, bytes.count);
    write_text("obj.txt", script);
    write_text("lib.txt", library);
    run_ok("acc compile obj.txt && cmp obj.oc from-memory.oc");
}
END_TEST

START_TEST(an_error_covers_what_is_wrong_and_offers_its_mend) {
    ck_assert(!compile("include \"lib.txt\"\nvar speed\nlayer (1 + sped)\nlayer (200 + 100)\n"
                       "draw 0 0 0 #Fa0 \n",
                       "\xed\x95\x9c: drwa\n"));
    ck_assert_uint_eq(list.count, 4);
    ck_assert_str_eq(summary(0), "unsaved/obj.txt 3:12-3:16 speed 0");
    ck_assert_str_eq(summary(1), "unsaved/obj.txt 4:7-4:18 - 0");
    ck_assert_str_eq(summary(2), "unsaved/obj.txt 5:12-5:16 0xffffaa00 0");
    ck_assert_str_eq(summary(3), "unsaved/lib.txt 1:4-1:8 draw 1");
}
END_TEST

START_TEST(an_include_that_the_callback_refuses_is_the_only_error) {
    ck_assert(!compile("include \"gone.txt\"\nlayer FROM_THERE\n", ""));
    ck_assert_uint_eq(list.count, 1);
    ck_assert_str_eq(list.items[0].message, "no such buffer");
}
END_TEST

START_TEST(a_file_in_place_of_a_sprite_leads_to_the_list) {
    ck_assert(!compile("draw \"slime.png\" 0 0\nplay \"slime.png\" 0 0\n", ""));
    ck_assert_uint_eq(list.count, 2);
    for (size_t i = 0; i < list.count; i++)
        assert_contains(list.items[i].message, "expected a sprite's name, with no quotes");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, free_all);
    tcase_add_test(tests, a_file_in_place_of_a_sprite_leads_to_the_list);
    tcase_add_test(tests, text_from_a_callback_compiles_to_the_same_bytes_as_files);
    tcase_add_test(tests, an_error_covers_what_is_wrong_and_offers_its_mend);
    tcase_add_test(tests, an_include_that_the_callback_refuses_is_the_only_error);
}
