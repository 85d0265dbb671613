/* acc init. */
#include "acc/cli/command.h"

static int run(const Arguments *arguments) {
    return usage_error(arguments, "this command is not written yet");
}

const Command init_command = {
    .name = "init", .synopsis = "", .summary = "", .example = "", .run = run};
