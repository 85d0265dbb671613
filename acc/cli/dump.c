/* acc dump. */
#include "acc/cli/command.h"

static int run(const Arguments *arguments) {
    return usage_error(arguments, "this command is not written yet");
}

const Command dump_command = {
    .name = "dump", .synopsis = "", .summary = "", .example = "", .run = run};
