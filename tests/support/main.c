/* Runs one suite, each test in a folder of its own, and prints a TAP line for each. */
#include "tests/support/support.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char scratch[4096];
static const char *missing_program;

bool have_program(const char *name) {
    bool found = system(format_text("command -v '%s' >/dev/null", name)) == 0;
    if (!found)
        missing_program = name;
    return found;
}

static void enter_new_folder(void) {
    char folder[] = "test-XXXXXX";
    ck_assert(chdir(scratch) == 0 && mkdtemp(folder) && chdir(folder) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

/* Check cannot skip a test, so its TAP lines are passed on with one more for those left out. */
static void print_tap(const char *path, int count) {
    FILE *tap = fopen(path, "r");
    for (char line[4096]; tap && fgets(line, sizeof line, tap);)
        if (strncmp(line, "1..", 3) != 0)
            fputs(line, stdout);
    if (tap)
        fclose(tap);
    if (missing_program)
        printf("ok %d # SKIP the tests that need %s\n", ++count, missing_program);
    printf("1..%d\n", count);
}

int main(int argc, char **argv) {
    (void)argc;
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/acc-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(scratch))
        return EXIT_FAILURE;
    setenv("ACC_SOURCE", ACC_SOURCE_DIR, 1);
    setenv("ACC_BUILD", ACC_BUILD_DIR, 1);
    setenv("PATH", format_text("%s/bin:%s", ACC_BUILD_DIR, getenv("PATH")), 1);
    /* Under nohup this is ignored. The programs that tests start would inherit that. */
    signal(SIGHUP, SIG_DFL);

    TCase *tests = tcase_create("");
    tcase_set_timeout(tests, 300);
    tcase_add_checked_fixture(tests, enter_new_folder, NULL);
    add_tests(tests);
    if (missing_program && getenv("ACC_TEST_EVERYTHING")) {
        printf("Bail out! %s is not installed\n", missing_program);
        return EXIT_FAILURE;
    }

    Suite *suite = suite_create(argv[0]);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    const char *tap = format_text("%s/results.tap", scratch);
    srunner_set_tap(runner, tap);
    srunner_run_all(runner, CK_SILENT);
    print_tap(tap, srunner_ntests_run(runner));
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
