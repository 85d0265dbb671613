/* A vertical shooter. These are its two screens: the title and the battle. */
#include "../common/host.h"
#include "assets.h"
#include "battle.h"

enum { AUTOPLAY_PATIENCE = 200 };

static const Binding LEFT = {{ACC_KEY_LEFT, 'a'}, ACC_PAD_LEFT};
static const Binding RIGHT = {{ACC_KEY_RIGHT, 'd'}, ACC_PAD_RIGHT};
static const Binding UP = {{ACC_KEY_UP, 'w'}, ACC_PAD_UP};
static const Binding DOWN = {{ACC_KEY_DOWN, 's'}, ACC_PAD_DOWN};
static const Binding FIRE = {{ACC_KEY_SPACE, 'z'}, ACC_PAD_SOUTH};
static const Binding GO_ON = {{ACC_KEY_ENTER}, ACC_PAD_START};
static const Binding BACK = {{ACC_KEY_ESCAPE}, ACC_PAD_BACK};

typedef enum Screen { TITLE, BATTLE } Screen;

typedef struct Game {
    Host host;
    int waited; /* frames at the title, or since the battle ended */
    Battle battle;
} Game;

static acc_state state_of(Game *game, Screen screen);

static void go_to(Game *game, Screen screen) {
    acc_state next = state_of(game, screen);
    acc_app_switch(game->host.app, &next);
    game->waited = 0;
}

static bool wants_to_go_on(Game *game) {
    return host_press(game->host.app, GO_ON).went_down ||
           (game->host.autoplay && ++game->waited == AUTOPLAY_PATIENCE);
}

static void enter_title(acc_app *app, void *context) {
    Game *game = context;
    acc_world *world = host_empty_world(&game->host);
    acc_start(world, EVENT_Space, 0, 0);
    acc_start(world, EVENT_Title, WIDTH / 2.0f, HEIGHT / 2.0f);
    acc_app_set_title(app, "Star Lance: press Enter");
}

static void update_title(acc_app *app, void *context) {
    Game *game = context;
    if (wants_to_go_on(game))
        go_to(game, BATTLE);
    if (host_press(app, BACK).went_down)
        acc_app_quit(app);
    acc_step(&game->host.loaded.world);
}

static void enter_battle(acc_app *app, void *context) {
    Game *game = context;
    battle_start(&game->battle, host_empty_world(&game->host));
    acc_app_set_title(app, "Star Lance: battle");
}

static Controls read_controls(acc_app *app) {
    return (Controls){.x = host_is_down(app, RIGHT) - host_is_down(app, LEFT),
                      .y = host_is_down(app, DOWN) - host_is_down(app, UP),
                      .fire = host_is_down(app, FIRE)};
}

/* The script says when a sound belongs, as with `emit boom`. */
static const CueSound sounds[] = {
    {CUE_zap, VOICE_ZAP}, {CUE_tick, VOICE_HAT}, {CUE_boom, VOICE_BOOM}, {CUE_chime, VOICE_BELL}};

static void update_battle(acc_app *app, void *context) {
    Game *game = context;
    Battle *battle = &game->battle;
    acc_world *world = &game->host.loaded.world;
    battle_step(battle, world, game->host.autoplay ? pilot(battle, world) : read_controls(app));
    host_play_cues(&game->host, world, sounds, sizeof sounds / sizeof *sounds);
    if ((battle->outcome != FIGHTING && wants_to_go_on(game)) || host_press(app, BACK).went_down)
        go_to(game, TITLE);
}

static acc_state state_of(Game *game, Screen screen) {
    return (acc_state){.context = game,
                       .enter = screen == TITLE ? enter_title : enter_battle,
                       .update = screen == TITLE ? update_title : update_battle,
                       .draw = host_draw,
                       .finish = host_reload};
}

int main(int argc, char **argv) {
    static Game game;
    game.host.setup = (HostSetup){
        .name = "shooter",
        .help =
            "Star Lance, a vertical shooter. Enter starts, the arrows or W A S D fly, Space or Z\n"
            "fires, and Escape goes back. On a gamepad, Start starts and A fires.",
        .window = {.title = "Star Lance", .width = WIDTH, .height = HEIGHT, .fixed_size = true},
    };
    acc_state first = state_of(&game, TITLE);
    return host_run(&game.host, argc, argv, &first);
}
