/* What can be told of the HTML export and the web package without a browser. */
#include "acc/export/page.h"
#include "tests/support/support.h"

#include <stdlib.h>
#include <string.h>

START_TEST(the_package_is_under_43_kb_gzipped) {
    long size = 0;
    const char *const scripts[] = {"acc.js", "pixi.js"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        size += strtol(run_ok("gzip -9 <\"$ACC_BUILD/build/web/package/%s\" | wc -c", scripts[i]),
                       NULL, 10);
    ck_assert_int_gt(size, 20 * 1024); /* or it cannot hold the core */
    ck_assert_int_lt(size, 43 * 1024);
}
END_TEST

START_TEST(a_project_and_its_built_folder_give_one_page) {
    run_ok("acc init hello && acc render hello -o out/a.html && acc build hello && "
           "acc render hello/build -o out/b.HTM && cmp out/a.html out/b.HTM");
    assert_contains(read_file("out/a.html", NULL), "<!doctype html>");
}
END_TEST

START_TEST(no_text_of_the_project_is_in_the_markup) {
    run_ok("acc init '<b>folder'");
    write_text("<b>folder/obj.txt", "input words = \"</script>first\"\non Opening { end }\n");
    run_ok("acc render '<b>folder' -o x.html --set 'words=</script>second'");
    const char *page = read_file("x.html", NULL);
    const char *const texts[] = {">folder", ">first", ">second", "Opening"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ck_assert_ptr_null(strstr(page, texts[i]));
}
END_TEST

static const struct {
    const char *options;
    int status;
    const char *message;
} refusals[] = {
    {"--frames 3", 2, "takes no --frames"},     {"--scale 2", 2, "takes no --scale"},
    {"--format godot", 2, "takes no --format"}, {"--event Hopp", 1, "no event 'Hopp'"},
    {"--set jump=high", 1, "takes a number"},
};

START_TEST(a_refusal_leaves_the_earlier_page) {
    run_ok("acc init hello");
    write_text("x.html", "earlier");
    Result result = run("acc render hello -o x.html %s", refusals[_i].options);
    ck_assert_int_eq(result.status, refusals[_i].status);
    assert_contains(result.err, refusals[_i].message);
    ck_assert_str_eq(read_file("x.html", NULL), "earlier");
}
END_TEST

START_TEST(a_build_without_the_tools_says_what_it_lacks) {
    Result result = run("acc init hello && acc render hello -o x.html");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, format_text("cannot make web pages, because %s", page_missing));
    ck_assert(!file_exists("x.html"));
}
END_TEST

void add_tests(TCase *tests) {
    if (!have_program("wasm-opt") || !page_template->bytes) {
        tcase_add_test(tests, a_build_without_the_tools_says_what_it_lacks);
        return;
    }
    tcase_add_test(tests, the_package_is_under_43_kb_gzipped);
    tcase_add_test(tests, a_project_and_its_built_folder_give_one_page);
    tcase_add_test(tests, no_text_of_the_project_is_in_the_markup);
    tcase_add_loop_test(tests, a_refusal_leaves_the_earlier_page, 0, COUNT_OF(refusals));
}
