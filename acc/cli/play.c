/* acc play. */
#include "acc/cli/command.h"

static int run(const Arguments *arguments) {
    return usage_error(arguments, "this command is not written yet");
}

const Command play_command = {
    .name = "play", .synopsis = "", .summary = "", .example = "", .run = run};
