/* acc render. */
#include "acc/cli/command.h"

static int run(const Arguments *arguments) {
    return usage_error(arguments, "this command is not written yet");
}

const Command render_command = {
    .name = "render", .synopsis = "", .summary = "", .example = "", .run = run};
