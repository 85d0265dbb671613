/* acc pack. */
#include "acc/cli/command.h"

static int run(const Arguments *arguments) {
    return usage_error(arguments, "this command is not written yet");
}

const Command pack_command = {
    .name = "pack", .synopsis = "", .summary = "", .example = "", .run = run};
