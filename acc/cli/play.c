/* acc play: builds a project whenever it is saved, and tells the player. */
#include "acc/build/preview.h"
#include "acc/run/options.h"
#include "acc/run/player_process.h"
#include "base/folder_kind.h"
#include "base/interrupts.h"
#include "base/path.h"

#include <stdlib.h>

enum { POLL_MILLISECONDS = 200 }; /* between checks of whether the window has been closed */

/* A set with no script can still be shown as an atlas, unless the options ask for a run. */
static bool check_run(const Arguments *arguments, Run *run, const acc_program *program,
                      Diagnostics *diagnostics) {
    bool asks_for_run = option_value(arguments, "event") || run->settings.count || run->fires.count;
    return (!program && !asks_for_run) || run_check(run, program, diagnostics);
}

/* It reads the script alone, as loading the whole set would decode every page. */
static bool check_run_in(const Arguments *arguments, Run *run, const char *built,
                         Diagnostics *diagnostics) {
    char *path = path_join(built, "obj.oc");
    size_t size = 0;
    void *bytes = acc_file_read(path, SIZE_MAX, &size);
    acc_program program;
    bool opened = bytes && acc_program_open(&program, bytes, size, NULL) == ACC_OK;
    bool good = check_run(arguments, run, opened ? &program : NULL, diagnostics);
    free(bytes);
    free(path);
    return good;
}

/* The messages go to the terminal too, where an editor can follow them. */
static void send_outcome(Process *player, const Project *project, Diagnostics *diagnostics) {
    BuildMessage message = {.state = diagnostics->error_count ? BUILD_FAILED : BUILD_SUCCEEDED};
    build_message_add_diagnostics(&message, diagnostics, project->folder);
    for (size_t i = 0; message.state == BUILD_SUCCEEDED && i < project->watch.script_count; i++)
        build_message_add_script(&message, project->watch.inputs.all.items[i].path,
                                 project->folder);
    player_process_send(player, &message);
    build_message_free(&message);
    diagnostics_finish(diagnostics);
}

/* A first build that fails still opens the window, where the designer watches it get mended. */
static Process *watch_project(const Arguments *arguments, Run *run, const char *folder,
                              Preview *preview, Diagnostics *diagnostics) {
    Progress progress = progress_start();
    bool built = preview_open(preview, folder, &progress, diagnostics);
    progress_clear(&progress);
    const Project *project = preview->shown;
    if (!project || interrupt_is_pending() ||
        (built && !check_run_in(arguments, run, project->out, diagnostics)))
        return NULL;
    Process *player = player_process_start(arguments, project->folder, project->out, diagnostics);
    if (!player)
        return NULL;

    send_outcome(player, project, diagnostics);
    while (player_process_runs(player, 0)) {
        if (preview_wait(preview, POLL_MILLISECONDS)) {
            player_process_send(player, &(BuildMessage){.state = BUILD_STARTED});
            preview_build(preview, diagnostics);
            send_outcome(player, project, diagnostics);
        }
    }
    return player;
}

/* This and play_built give the player's exit status, or 0 if it was not started. */
static int play_project(const Arguments *arguments, Run *run, const char *folder,
                        Diagnostics *diagnostics) {
    Preview preview;
    Process *player = watch_project(arguments, run, folder, &preview, diagnostics);
    int status = player_process_finish(player, diagnostics);
    preview_close(&preview);
    return status;
}

/* The player itself notices when someone else builds the folder again. */
static int play_built(const Arguments *arguments, Run *run, const char *folder,
                      Diagnostics *diagnostics) {
    acc_assets *assets = project_open(folder, NULL, diagnostics);
    bool good = assets && check_run(arguments, run, acc_assets_program(assets), diagnostics);
    acc_assets_free(assets);
    Process *player = good ? player_process_start(arguments, folder, folder, diagnostics) : NULL;
    if (player)
        player_process_send(player, &(BuildMessage){.state = BUILD_SUCCEEDED});
    while (player && player_process_runs(player, POLL_MILLISECONDS))
        continue;
    return player_process_finish(player, diagnostics);
}

static int play(const Arguments *arguments) {
    const char *source = arguments->operands.count ? arguments->operands.items[0] : ".";
    RunOptions options;
    Diagnostics diagnostics = {0};
    int status = run_options_read(arguments, &options);
    if (status == EXIT_SUCCESS)
        status = (folder_kind(source) == FOLDER_PROJECT ? play_project : play_built)(
            arguments, &options.run, source, &diagnostics);
    run_free(&options.run);
    int reported = diagnostics_finish(&diagnostics);
    return status ? status : reported;
}

const Command play_command = {
    .name = "play",
    .synopsis = "[SOURCE] [OPTIONS]",
    .summary = "Shows a project in a window, and follows each save.",
    .details = "SOURCE is a project folder (default .) or a built folder. In the window, ? lists "
               "the keys.",
    .example = "acc play hello --event KeyDown --at 30:KeyUp",
    .options = {run_options, window_options},
    .max_operands = 1,
    .run = play,
};
