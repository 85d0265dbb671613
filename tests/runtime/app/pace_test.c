/* Drawing at the display's rate: in a window on an imagined display, and the clock alone on
 * displays that misbehave. */
#include "base/memory.h"
#include "runtime/app/pace.h"
#include "tests/support/display.h"
#include "tests/support/projects.h"

#include <acc_app.h>
#include <math.h>
#include <stdlib.h>

/* ---- In a window ---- */

enum { FRAMES = 37, WIDTH = 256 };

/* A bar that moves 12 pixels a step. A step lasts `slowness` turns. */
typedef struct Game {
    acc_world world;
    uint32_t slowness, turn, turns, frames;
    int edges[FRAMES];
} Game;

static void update(acc_app *app, void *context) {
    (void)app;
    Game *game = context;
    game->turn = game->turns++ % game->slowness;
    if (game->turn == 0)
        acc_step(&game->world);
}

static void draw(acc_app *app, void *context) {
    Game *game = context;
    float fraction = ((float)game->turn + acc_app_fraction(app)) / (float)game->slowness;
    acc_app_clear(app, 0xff000000);
    acc_app_draw(app, NULL, acc_blend_steps(&game->world, fraction), NULL);
    acc_image frame;
    ck_assert(acc_app_read(app, &frame));
    int edge = 0;
    while (edge < WIDTH && frame.pixels[4 * edge] == 0)
        edge++;
    free(frame.pixels);
    game->edges[game->frames++] = edge;
    if (game->frames == FRAMES)
        acc_app_quit(app);
}

static const struct {
    const char *rate;
    uint32_t slowness, turns;
    int pixels_a_frame;
} displays[] = {
    {"144", 1, 16, 5}, {"144", 5, 16, 1}, {"120", 1, 19, 6}, {"240", 3, 10, 1}, {"60", 2, 37, 6},
};

START_TEST(motion_is_even_at_any_rate_and_in_slow_motion) {
    use_display();
    setenv("ACC_DISPLAY_RATE", displays[_i].rate, true);
    write_text("obj.txt", "on A { hold { move 12 0\n rect 0 0 4 4 0xffffffff } }");
    build_list("");
    const acc_program *program = acc_assets_program(loaded_assets());
    Game game = {.slowness = displays[_i].slowness};
    acc_world_options options = {.track_draws = true};
    size_t size = acc_world_size(program, &options);
    ck_assert(acc_world_init(&game.world, program, &options, lasting(size), size));
    acc_start(&game.world, 0, 0.25F, 0); /* off the centres of pixels */
    acc_step(&game.world);

    acc_app_options window = {
        .width = WIDTH, .height = 8, .backend = ACC_BACKEND_SOFT, .display_rate = true};
    acc_app *app = acc_app_open(&window, NULL);
    ck_assert(
        acc_app_run(app, &(acc_state){.context = &game, .update = update, .draw = draw}, NULL));
    acc_app_close(app);
    ck_assert_uint_eq(game.turns, displays[_i].turns);
    for (int i = 1; i < FRAMES; i++)
        ck_assert_msg(game.edges[i] - game.edges[i - 1] == displays[_i].pixels_a_frame,
                      "frame %d is at %d, after %d", i, game.edges[i], game.edges[i - 1]);
}

/* ---- The clock ---- */

/* Takes a frame, and gives how many turns further it shows things than the frame before. */
static double progress_of_frame(acc_pace *pace, double now, double rate) {
    double before = pace->fraction;
    uint32_t turns = acc_pace_refresh(pace, now, rate);
    ck_assert(pace->fraction > 0 && pace->fraction <= 1);
    return turns + pace->fraction - before;
}

/* The system gives a display's rate as a whole number, and wakes a program late. */
START_TEST(jitter_and_a_rounded_rate_neither_show_nor_change_the_games_speed) {
    static const double rates[][2] = {{143.86, 144}, {59.94, 59}, {59.94, 60}, {164.9, 165}};
    double rate = rates[_i][0], said = rates[_i][1], shown = 0;
    uint64_t seed = 1;
    acc_pace pace = acc_pace_from(0);
    acc_pace_refresh(&pace, 0, said);
    int frames = (int)(60 * rate);
    for (int frame = 1; frame <= frames; frame++) {
        double progress =
            progress_of_frame(&pace, frame / rate + random_between(&seed, 0, 0.002), said);
        ck_assert_double_eq_tol(progress * rate / ACC_STEPS_PER_SECOND, 1, 0.03);
        shown += progress;
    }
    ck_assert_double_eq_tol(shown, frames / rate * ACC_STEPS_PER_SECOND, 0.5);
}

START_TEST(missed_refreshes_are_made_up_at_once_but_a_long_stop_is_not) {
    acc_pace pace = acc_pace_from(0);
    acc_pace_refresh(&pace, 0, 120);
    ck_assert_double_eq_tol(progress_of_frame(&pace, 1.0 / 120, 120), 0.5, 1e-9);
    ck_assert_double_eq_tol(progress_of_frame(&pace, 4.0 / 120, 120), 1.5, 1e-9);
    ck_assert_uint_eq(acc_pace_refresh(&pace, 10, 120), 16);
    ck_assert_double_eq_tol(progress_of_frame(&pace, 10 + 1.0 / 120, 120), 0.5, 1e-9);
}

START_TEST(a_rest_shows_the_last_turn_whole_and_is_followed_by_one_turn) {
    acc_pace pace = acc_pace_from(0);
    acc_pace_refresh(&pace, 0, 144);
    acc_pace_refresh(&pace, 1.0 / 144, 144);
    acc_pace_settle(&pace);
    ck_assert_double_eq(pace.fraction, 1);
    ck_assert_uint_eq(acc_pace_refresh(&pace, 100, 144), 1);
}

void add_tests(TCase *tests) {
    quieten_libraries();
    tcase_add_loop_test(tests, jitter_and_a_rounded_rate_neither_show_nor_change_the_games_speed, 0,
                        4);
    tcase_add_test(tests, missed_refreshes_are_made_up_at_once_but_a_long_stop_is_not);
    tcase_add_test(tests, a_rest_shows_the_last_turn_whole_and_is_followed_by_one_turn);
    if (have_display())
        tcase_add_loop_test(tests, motion_is_even_at_any_rate_and_in_slow_motion, 0,
                            COUNT_OF(displays));
}
