/* The samples in real windows: from the build tree, installed, and built by a customer. With
 * $ACC_RELEASE set, the games of the Windows release are played with Direct3D 9 instead. */
#include "base/png_encode.h"
#include "tests/samples/install.h"
#include "tests/support/display.h"

#include <signal.h>
#include <string.h>

/* Wine may undo a move while it is still showing the window, so wait for a title that the game
 * sets once it runs, not the one that it opens with. */
static pid_t start_game(const char *command, const char *first_title) {
    use_display();
    setenv("SDL_AUDIODRIVER", "none", 0);
    pid_t game = start_process(format_text("%s 2>errors.log", command));
    act(format_text("windowmove %ld 0 0", await_window(first_title)));
    return game;
}

static const char *command_for(const char *game) {
    return getenv("ACC_RELEASE")
               ? format_text("wine \"$ACC_RELEASE/bin/acc-%s.exe\" --backend d3d9", game)
               : format_text("acc-%s --backend=soft", game);
}

static bool is_bright(int x, int y) {
    uint32_t color = pixel_at(x, y);
    return (color >> 16) + (color >> 8 & 0xff) + (color & 0xff) > 400;
}

static void press_for(const char *key, const char *next_title) {
    act(format_text("key %s", key));
    AWAIT(strstr(title(), next_title));
}

static void quit(pid_t game) {
    act("key Escape");
    ck_assert_int_eq(status_of(game), 0);
}

START_TEST(the_rhythm_game_goes_through_its_screens_with_no_audio_device) {
    pid_t game = start_game(command_for("rhythm"), "choose a song");
    act("key Left");
    press_for("Return", "OVERDRIVE");
    const char *const keys[] = {"d", "f", "space", "j", "k"};
    const int lanes[] = {68, 124, 190, 256, 312};
    for (int i = 0; i < 5; i++) {
        AWAIT(!is_bright(lanes[i], 562));
        act(format_text("keydown %s", keys[i]));
        AWAIT(is_bright(lanes[i], 562));
        act(format_text("keyup %s", keys[i]));
    }
    press_for("Escape", "Neon Keys: result");
    press_for("Return", "Neon Keys: choose a song");
    quit(game);
    ck_assert_ptr_null(strstr(read_file("errors.log", NULL), "error:"));
}

START_TEST(the_shooter_flies_by_the_keys) {
    pid_t game = start_game(command_for("shooter"), "Star Lance: ");
    press_for("Return", "battle");
    /* Where the window has a title bar, it was shrunk to fit the screen. */
    const char *geometry = run_ok("xdotool getwindowgeometry --shell %ld", await_window("battle"));
    double scale = strtod(strstr(geometry, "HEIGHT=") + strlen("HEIGHT="), NULL) / 720;
    act("keydown Left keydown s");
    AWAIT(is_bright(27 * scale, 696 * scale) && is_bright(28 * scale, 666 * scale) &&
          is_bright(20 * scale, 696 * scale));
    act("keyup Left keyup s");
    press_for("Escape", "press Enter");
    quit(game);
}

/* Colours of fox.aseprite. The smear is the arc of a slash. */
enum { TUNIC = 0x4f74d4, SMEAR = 0xd8fff0 };

static Patch fox(void) {
    return patch_of(TUNIC);
}

static bool shows_above(uint32_t color, int y) {
    Patch patch = patch_of(color);
    return patch.count > 0 && patch.top < y;
}

static void start_and_run_left(void) {
    press_for("Return", "Foxfire: night");
    AWAIT(fox().count > 0);
    int start = fox().left;
    act("keydown Left");
    AWAIT(fox().count > 0 && fox().left < start / 4);
    act("keyup Left");
}

static void quit_by_menu(pid_t game) {
    press_for("Escape", "Foxfire: paused");
    act("key Up key Return");
    ck_assert_int_eq(status_of(game), 0);
}

START_TEST(the_platformer_runs_jumps_strikes_and_pauses_by_the_keys) {
    pid_t game = start_game(command_for("platformer"), "Foxfire: ");
    start_and_run_left();
    int ground = fox().top;
    act("keydown d");
    AWAIT(fox().left > 100);
    act("keyup d");

    /* These last a moment, so press again if a busy machine did not show it in time. */
    AWAIT((act("keyup space keydown space"), shows_above(TUNIC, ground - 30)));
    act("keyup space");
    AWAIT((act("key x"), shows_above(SMEAR, ground)));

    press_for("Escape", "Foxfire: paused");
    AWAIT(fox().count == 0); /* it is dimmed */
    act("key Down");
    press_for("Return", "Foxfire: press Enter");
    quit_by_menu(game);
    ck_assert_ptr_null(strstr(read_file("errors.log", NULL), "error:"));
}

START_TEST(the_platformer_plays_on_through_saves_of_its_script_and_its_art) {
    install();
    pid_t game = start_game("usr/bin/acc-platformer --backend soft", "Foxfire: ");
    start_and_run_left();
    int ground = fox().top;

    const char *project = "usr/share/acc/samples/platformer";
    run_ok("cd %s && sed -i 's/ground -1 26 11/ground -1 26 9/' level.txt && acc build", project);
    AWAIT(shows_above(TUNIC, ground - 50)); /* it stands on the raised ground */

    Buffer png = {0};
    uint8_t pixels[8 * 4 * 4];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (const uint8_t[]){0x12, 0x34, 0x56, 0xff}[i % 4];
    png_encode(&png, &(acc_image){8, 4, pixels}, 1);
    write_bytes(format_text("%s/art/sword.png", project), png.items, png.count);
    free(png.items);
    run_ok("cd %s && acc build", project);
    ck_assert_int_lt(fox().left, 100); /* where it had run to */
    act("keydown Right");
    AWAIT(patch_of(0x123456).count > 200 && fox().left > 100);
    act("keyup Right");
    assert_contains(title(), "Foxfire: night");
    quit_by_menu(game);
    ck_assert_str_eq(read_file("errors.log", NULL), "");
}

static bool was_loud(void) {
    size_t size = 0;
    const char *bytes = file_exists("sound.raw") ? read_file("sound.raw", &size) : "";
    float sample = 0;
    for (size_t at = 0; at + sizeof sample <= size && sample < 0.05f; at += sizeof sample)
        memcpy(&sample, bytes + at, sizeof sample);
    return sample >= 0.05f && sample <= 1;
}

START_TEST(the_shooter_plays_itself_aloud) {
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "sound.raw", 1);
    pid_t game = start_game("acc-shooter --autoplay", "Star Lance: ");
    AWAIT(strstr(title(), "battle"));
    AWAIT(was_loud());
    press_for("Escape", "Star Lance: press Enter");
    quit(game);
}

static void rebuild_title(const char *before, const char *color) {
    run_ok("cd moved/share/acc/samples/shooter && "
           "sed 's/^on Ship/%s\\n&/; s/^ *draw logo .*/rect 200 0 220 10 %s/' "
           "\"$ACC_SOURCE/samples/shooter/obj.txt\" >obj.txt && acc build",
           before, color);
}

START_TEST(an_installed_game_can_be_moved_and_reloads_its_art) {
    install();
    run_ok("mv usr moved");
    pid_t game = start_game("moved/bin/acc-shooter", "Star Lance: ");
    rebuild_title("", "0xff123456");
    AWAIT(patch_of(0x123456).count == 200);
    /* This moves every event in the file, but the game's numbers still name the same ones. */
    rebuild_title("on First { end }", "0xff654321");
    AWAIT(patch_of(0x654321).count == 200);
    ck_assert_str_eq(read_file("errors.log", NULL), "");
    quit(game);
}

START_TEST(the_installed_sources_build_a_game_which_reports_a_bad_chart) {
    install();
    run_ok("cp -r usr/share/acc/samples/common . && cp -r usr/share/acc/samples/rhythm mine && "
           "acc build mine && printf '\\n0 note 9' >mine/songs/4.txt");
    run_ok(COMPILER " " FLAGS " -o mine/game -Imine/build mine/*.c common/*.c "
                    "$(pkg-config --cflags --libs acc-app)");
    pid_t game = start_game("mine/game", "choose a song");
    assert_contains(read_file("errors.log", NULL), "songs/4.txt:2: error: expected a lane");
    quit(game);
}

static bool shows_each_batch(void) {
    Patch plain = patch_of(0x104080), added = patch_of(0x704080);
    Patch left = patch_of(0xff8000), right = patch_of(0x00c0ff);
    return plain.count == 250 && added.count == 50 && added.left == plain.left + 20 &&
           left.count == 64 && left.left == plain.left + 50 && left.top == plain.top &&
           right.count == 64 && right.left == left.left + 8 && patch_of(0x102438).count == 100;
}

START_TEST(the_embedding_sample_draws_batches_with_sdls_renderer) {
    install();
    run_ok(COMPILER " " FLAGS " usr/share/acc/samples/embed/embed.c -o embed "
                    "\"$ACC_SOURCE/tests/support/keep_loaded.c\" "
                    "$(pkg-config --cflags --libs acc sdl2)");
    write_text("sprites.txt", "pair pair.png nearest\n");
    write_text("obj.txt", "on Other { end }\n"
                          "on Show { hold {\n"
                          "  rect -50 0 -20 10 0xff104080\n"
                          "  draws pair 0 0 8 8 0xffffffff\n"
                          "  setdrawmode add\n"
                          "  draws pair -30 0 5 10 0xff600000\n"
                          "  setdrawmode sub\n"
                          "  rect -50 20 -40 30 0x80200000\n"
                          "  setdrawmode normal\n"
                          "} }\n");
    Buffer png = {0};
    png_encode(&png, &(acc_image){2, 1, (uint8_t[]){255, 128, 0, 255, 0, 192, 255, 255}}, 1);
    write_bytes("pair.png", png.items, png.count);
    free(png.items);
    run_ok("usr/bin/acc build");
    pid_t embed = start_game("env SDL_RENDER_DRIVER=opengl ./embed build Show", "Show");
    AWAIT(shows_each_batch());
    kill(embed, SIGTERM); /* which SDL turns into a request to quit */
    ck_assert_int_eq(status_of(embed), 0);
}

START_TEST(a_game_explains_its_options_and_what_stops_it) {
    assert_contains(run_ok("acc-rhythm --help"), "D F Space J K");
    Result result = run("acc-shooter --backend vulkan");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "unexpected 'vulkan'");
    result = run("env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER acc-shooter");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "display");
}

void add_tests(TCase *tests) {
    if (!have_display())
        return;
    quieten_libraries();
    tcase_add_test(tests, the_rhythm_game_goes_through_its_screens_with_no_audio_device);
    tcase_add_test(tests, the_shooter_flies_by_the_keys);
    tcase_add_test(tests, the_platformer_runs_jumps_strikes_and_pauses_by_the_keys);
    if (getenv("ACC_RELEASE"))
        return;
    tcase_add_test(tests, the_platformer_plays_on_through_saves_of_its_script_and_its_art);
    tcase_add_test(tests, the_shooter_plays_itself_aloud);
    tcase_add_test(tests, an_installed_game_can_be_moved_and_reloads_its_art);
    tcase_add_test(tests, the_installed_sources_build_a_game_which_reports_a_bad_chart);
    tcase_add_test(tests, the_embedding_sample_draws_batches_with_sdls_renderer);
    tcase_add_test(tests, a_game_explains_its_options_and_what_stops_it);
}
