/* The whole platformer on an imagined 144 Hz display, whose every frame can be read, with a virtual
 * gamepad. It plays a copy of its project, to which each test adds patches of plain colour. */
#include "assets.h"
#include "samples/platformer/game.h"
#include "tests/support/support.h"

#include <SDL.h>
#include <math.h>
#include <stdlib.h>

enum {
    MAX_FRAMES = 256,
    PATCH_HEIGHT = 10 * ZOOM,
    RUN_SPEED = 2 * ZOOM /* in pixels of the frame, a step */
};

/* The columns at which the patches of three colours begin, in one frame. */
typedef struct Sighting {
    int fox, ground, pines;
} Sighting;

static Game game;
static acc_state real;
static SDL_Joystick *pad;
static void (*direct)(acc_app *app, int turn);
static bool watching;
static Sighting seen[MAX_FRAMES];
static int turn, frames;

static void hold(SDL_GameControllerButton button, bool down) {
    ck_assert_int_eq(SDL_JoystickSetVirtualButton(pad, button, down), 0);
}

static int column_of(const acc_image *frame, uint32_t color) {
    for (size_t y = 0; y < frame->height; y += PATCH_HEIGHT) {
        for (size_t x = 0; x < frame->width; x++) {
            const uint8_t *pixel = frame->pixels + 4 * (y * frame->width + x);
            if ((uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == color)
                return (int)x;
        }
    }
    return -1;
}

static void update(acc_app *app, void *context) {
    real.update(app, context);
    if (turn == 0) {
        pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                         SDL_CONTROLLER_AXIS_MAX,
                                                         SDL_CONTROLLER_BUTTON_MAX, 0));
        ck_assert_msg(pad, "%s", SDL_GetError());
    }
    hold(SDL_CONTROLLER_BUTTON_A, turn == 2); /* which leaves the title */
    direct(app, turn++);
}

/* To save time, only the frames that a test watches are drawn. */
static void draw(acc_app *app, void *context) {
    if (!watching)
        return;
    real.draw(app, context);
    acc_image frame;
    ck_assert(acc_app_read(app, &frame));
    ck_assert_int_lt(frames, MAX_FRAMES);
    seen[frames++] = (Sighting){column_of(&frame, 0xff0001), column_of(&frame, 0xff0002),
                                column_of(&frame, 0xff0003)};
    free(frame.pixels);
}

static void play(void (*director)(acc_app *app, int turn)) {
    run_ok("mkdir platformer && cd platformer && from=\"$ACC_SOURCE/samples/platformer\" && "
           "cp -R \"$from\"/*.txt \"$from/art\" . && chmod -R u+w . && "
           "sed -i 's/^ *box body cel/&\\nlayer MENUS\\nrect 0 -50 4 -40 0xffff0001/' fox.txt && "
           "sed -i '/put Beetle/d; s/^ *box water .*/&\\nlayer MENUS\\n"
           "rect 380 20 384 30 0xffff0002/' level.txt && "
           "sed -i 's/^ *draw night .*/&\\nplane 99 32\\nrect 380 40 384 50 0xffff0003/' "
           "scenery.txt && acc build");
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "none", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    setenv("ACC_DISPLAY_RATE", "144", 1);
    direct = director;
    acc_state state = real = game_state(&game);
    state.update = update;
    state.draw = draw;
    ck_assert_int_eq(host_run(&game.host, 1, (char *[]){"acc-platformer", NULL}, &state), 0);
}

/* Fails unless a move from one frame to the next is the even one, rounded either way. */
static void assert_moved(int pixels, double even) {
    ck_assert_msg(fabs(pixels - even) <= 1, "it moved %d pixels in a frame, not %.2f", pixels,
                  even);
}

static int slowness;

static void run_right(acc_app *app, int now) {
    hold(SDL_CONTROLLER_BUTTON_DPAD_RIGHT, now > 3);
    if (now == 6) {
        for (int i = 0; i < 125; i++) /* until the camera has caught up with the fox */
            real.update(app, &game);
        game.quest.slow_turns = slowness > 1 ? 1000 : 0;
    }
    watching = now >= 10;
    if (now == 20)
        acc_app_quit(app);
}

START_TEST(the_fox_the_camera_and_the_parallax_move_evenly_at_144_hz) {
    slowness = _i ? SLOWNESS : 1;
    play(run_right);
    double even = RUN_SPEED * 60.0 / 144 / slowness;
    ck_assert_int_ge(frames, 24);
    for (int i = 1; i < frames; i++) {
        assert_moved(seen[i].fox - seen[i - 1].fox, 0);
        assert_moved(seen[i - 1].ground - seen[i].ground, even);
        assert_moved(seen[i - 1].pines - seen[i].pines, 0.32 * even);
    }
    ck_assert_int_gt(seen[0].fox, 0);
    ck_assert_double_eq_tol(seen[0].ground - seen[frames - 1].ground, even * (frames - 1), 1.5);
    ck_assert_double_eq_tol(seen[0].pines - seen[frames - 1].pines, 0.32 * even * (frames - 1),
                            1.5);
}

static void use_each_button(acc_app *app, int now) {
    const Quest *quest = &game.quest;
    hold(SDL_CONTROLLER_BUTTON_A, now == 2 || now == 10 || now == 50);
    hold(SDL_CONTROLLER_BUTTON_X, now == 20);
    hold(SDL_CONTROLLER_BUTTON_START, now == 30);
    hold(SDL_CONTROLLER_BUTTON_DPAD_UP, now == 40);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, now > 5 ? INT16_MIN : 0);
    if (now == 12)
        ck_assert(quest->fox.velocity.x < 0 && quest->fox.velocity.y < 0);
    if (now == 22)
        ck_assert_uint_eq(quest->fox.slashes, 1);
    ck_assert_msg(now < 55, "the menu did not quit");
    (void)app;
}

START_TEST(a_gamepad_runs_jumps_strikes_and_quits_by_the_menu) {
    play(use_each_button);
    ck_assert_int_eq(game.quest.phase, QUITTING);
}

static int saves;

/* In mid-slash, in slow motion, in the dialogue, and in the last fight. */
static bool is_time_to_save(const Quest *quest) {
    bool due[] = {quest->fox.slashes == 1, quest->slow_turns > 0, quest->phase == TALKING,
                  quest->in_lair && quest->slow_turns > 0, false};
    return due[saves];
}

/* Each turn hurries on to the next save, which the game must load at the end of that turn. */
static void save_now_and_then(acc_app *app, int now) {
    const Quest *quest = &game.quest;
    ck_assert_int_eq(acc_assets_sprite(game.host.loaded.assets, SPRITE_fox), SPRITE_fox + now);
    game.host.autoplay = true;
    for (int i = 0; !is_time_to_save(quest) && quest->phase != WON; i++) {
        ck_assert(i < 6000 && quest->phase != FALLEN);
        real.update(app, &game);
    }
    if (quest->phase == WON) {
        acc_app_quit(app);
        return;
    }
    run_ok(
        "cd platformer && sed -i '1i on Added%d { end }' obj.txt && "
        "sed -i '1i added%d art/orb.png' sprites.txt && "
        "sed -i 's/^ *box \\(body\\|target\\) .*/&\\nrect 0 0 1 1/' fox.txt foes.txt boss.txt && "
        "acc build",
        saves, saves);
    saves++;
}

START_TEST(autoplay_wins_through_saves_that_renumber_every_event_and_sprite) {
    play(save_now_and_then);
    ck_assert(game.quest.phase == WON && saves == 4);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_fox_the_camera_and_the_parallax_move_evenly_at_144_hz, 0, 2);
    tcase_add_test(tests, a_gamepad_runs_jumps_strikes_and_quits_by_the_menu);
    tcase_add_test(tests, autoplay_wins_through_saves_that_renumber_every_event_and_sprite);
}
