/* The acc command: picks one of the commands below and runs it. */
#include "base/command_line.h"
#include "base/console.h"
#include "base/names.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each is defined in the file of its name. */
extern const Command init_command, build_command, compile_command, pack_command, play_command,
    render_command, trace_command, dump_command, fmt_command, lsp_command;

static const Command *const commands[] = {
    &init_command,   &build_command, &compile_command, &pack_command, &play_command,
    &render_command, &trace_command, &dump_command,    &fmt_command,  &lsp_command,
};

static void print_overview(FILE *stream) {
    fputs("Usage: acc COMMAND [ARGUMENTS]\n"
          "Turns draw scripts and art into files that a 2D game loads, and shows the result.\n\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-8s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n'acc COMMAND --help' tells more, and 'acc --version' gives the version.\n\n"
          "Example:\n  acc init hello && acc play hello\n",
          stream);
}

static int run_named(int argc, char **argv) {
    Nearest nearest = {.wanted = argv[0]};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(argv[0], commands[i]->name) == 0)
            return command_run(commands[i], argc, argv);
        nearest_offer(&nearest, commands[i]->name);
    }
    Buffer message = {0};
    buffer_format(&message, "unknown command '%s'", argv[0]);
    nearest_suggest(&nearest, &message);
    fprintf(stderr, "acc: error: %s\nTry 'acc --help'.\n", message.items);
    free(message.items);
    return EXIT_BAD_USAGE;
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts(PACKAGE_STRING);
        return EXIT_SUCCESS;
    }
    if (strcmp(argv[1], "help") == 0 && argc > 2)
        return run_named(2, (char *[]){argv[2], "--help", NULL});
    if (strcmp(argv[1], "help") == 0 || strcmp(argv[1], "--help") == 0 ||
        strcmp(argv[1], "-h") == 0) {
        print_overview(stdout);
        return EXIT_SUCCESS;
    }
    return run_named(argc - 1, argv + 1);
}

/* A write that failed earlier has left no errno, so one more is tried, to learn why. */
static bool finish_printing(void) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    clearerr(stdout);
    bool still_fails = putchar('\n') == EOF || fflush(stdout) != 0;
    fprintf(stderr, "acc: error: cannot write the output: %s\n",
            still_fails ? strerror(errno) : "a part of it was lost");
    return false;
}

int main(int argc, char **argv) {
    console_start(&argc, &argv);
    int status = dispatch(argc, argv);
    return finish_printing() ? status : EXIT_BAD_INPUT;
}
