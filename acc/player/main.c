/* acc-player: reads its command line, and runs the window. */
#include "acc/player/inbox.h"
#include "acc/player/player.h"
#include "acc/run/options.h"
#include "acc/run/player_process.h"
#include "base/console.h"

static Player player_new(const Arguments *arguments, const RunOptions *options) {
    const char *folder = arguments->operands.items[0], *name = option_value(arguments, "name");
    Camera camera = {.zoom = 1, .scale = 1, .closest = CLOSEST_FIT};
    bool transparent = options->background >> 24 == 0;
    return (Player){
        .name = name ? name : folder,
        .linked = option_value(arguments, "linked"),
        .build.folder = folder,
        .event = {{.run = options->run, .tracks_draws = true}, camera, FIT_ALWAYS},
        .sequence.preview = {{.tracks_draws = true}, camera, FIT_ALWAYS},
        .atlas.camera = camera,
        .onion_spacing = 4,
        .screen = {0, 0, options->width, options->height},
        .shows = {[SHOW_BOXES] = true, [SHOW_SOURCE] = true},
        .backgrounds = {transparent ? DEFAULT_BACKGROUND : options->background | 0xff000000,
                        0xff232634, 0xff000000, 0xff808080, 0xffffffff},
        .background = transparent ? CHECKERBOARD : 0,
        .scroll_to_selection = true,
    };
}

static void player_free(Player *player) {
    inputs_reset(player);
    playback_free(&player->event.playback);
    playback_free(&player->sequence.preview.playback);
    free(player->sequence.bytes);
    backdrop_free(&player->backdrop);
    onion_free(&player->onion);
    live_build_free(&player->build);
    free(player->slider_ranges.items);
    free(player->atlas.selected);
    source_pane_free(&player->source);
    field_free(&player->filter);
    field_free(&player->value);
    free(player->typed_input);
    free(player->notice);
    free(player->title);
}

static int fail(const char *text) {
    fprintf(stderr, "acc-player: error: %s\n", text);
    return EXIT_FAILURE;
}

static int run_loop(Player *player) {
    if (!inbox_open(player->app, player->build.folder, player->linked))
        return fail("cannot start a thread");
    if (!player->linked) {
        player_reload(player);
        if (player->build.load_error)
            return fail(player->build.load_error);
    }
    acc_state state = player_state(player);
    acc_error error;
    return acc_app_run(player->app, &state, &error) ? EXIT_SUCCESS : fail(error.text);
}

/* An export outlasts the window, and then has only the terminal to say how it went. */
static void finish_export(Player *player) {
    if (!player->export)
        return;
    export_finish(player);
    if (player->notice)
        fprintf(stderr, "acc-player: %s\n", player->notice);
}

static int run_window(Player *player, const char *backend) {
    acc_app_options window = {
        .title = "acc", .width = 1200, .height = 740, .min_width = 640, .min_height = 460};
    if (backend)
        acc_app_find_backend(backend, &window.backend);
    acc_error error;
    player->app = acc_app_open(&window, &error);
    if (!player->app)
        return fail(acc_app_has_display()
                        ? error.text
                        : "there is no display to open a window on\n"
                          "'acc render' makes pictures without one: acc render -o preview.gif");
    int status = ui_open(&player->ui, player->app, player)
                     ? run_loop(player)
                     : fail("there is no font for the interface; install one, such as DejaVu");
    inbox_close();
    ui_close(&player->ui);
    acc_app_close(player->app);
    finish_export(player);
    return status;
}

static int read_backdrop(Player *player, const char *path) {
    char *problem = backdrop_read(player, path);
    player->shows[SHOW_BACKDROP] = !problem;
    if (problem)
        fprintf(stderr, "%s: error: %s\n", path, problem);
    free(problem);
    return player->shows[SHOW_BACKDROP] ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}

static int play(const Arguments *arguments) {
    RunOptions options;
    int status = run_options_read(arguments, &options);
    Player player = player_new(arguments, &options);
    if (status == EXIT_SUCCESS && option_value(arguments, "backdrop"))
        status = read_backdrop(&player, option_value(arguments, "backdrop"));
    if (status == EXIT_SUCCESS)
        status = run_window(&player, options.backend);
    player_free(&player);
    return status;
}

static const Command player_command = {
    .name = "acc-player",
    .is_program = true,
    .synopsis = "FOLDER [OPTIONS]",
    .summary = "Shows a built folder, and follows it when it is built again.",
    .details = "To work on a project, use 'acc play', which also builds. In the window, ? lists "
               "the keys.",
    .example = "acc-player build --event KeyDown --at 30:KeyUp",
    .options = {run_options, window_options, player_options},
    .min_operands = 1,
    .max_operands = 1,
    .run = play,
};

int main(int argc, char **argv) {
    console_start(&argc, &argv);
    if (argc > 1 && strcmp(argv[1], "--version") == 0)
        return puts("acc-player " PACKAGE_VERSION) == EOF;
    return command_run(&player_command, argc, argv);
}
