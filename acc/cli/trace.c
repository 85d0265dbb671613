/* acc trace. */
#include "acc/cli/command.h"

static int run(const Arguments *arguments) {
    return usage_error(arguments, "this command is not written yet");
}

const Command trace_command = {
    .name = "trace", .synopsis = "", .summary = "", .example = "", .run = run};
