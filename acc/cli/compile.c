/* acc compile. */
#include "acc/cli/command.h"

static int run(const Arguments *arguments) {
    return usage_error(arguments, "this command is not written yet");
}

const Command compile_command = {
    .name = "compile", .synopsis = "", .summary = "", .example = "", .run = run};
