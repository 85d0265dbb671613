/* acc build. */
#include "acc/cli/command.h"

static int run(const Arguments *arguments) {
    return usage_error(arguments, "this command is not written yet");
}

const Command build_command = {
    .name = "build", .synopsis = "", .summary = "", .example = "", .run = run};
