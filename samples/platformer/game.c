/* Each turn takes the controls to the quest, and its cues to the speaker. */
#include "game.h"

#include "assets.h"

static const Binding LEFT = {{ACC_KEY_LEFT, 'a'}, ACC_PAD_LEFT};
static const Binding RIGHT = {{ACC_KEY_RIGHT, 'd'}, ACC_PAD_RIGHT};
static const Binding UP = {{ACC_KEY_UP, 'w'}, ACC_PAD_UP};
static const Binding DOWN = {{ACC_KEY_DOWN, 's'}, ACC_PAD_DOWN};
static const Binding JUMP = {{ACC_KEY_SPACE, 'z'}, ACC_PAD_SOUTH};
static const Binding STRIKE = {{'x', 'j'}, ACC_PAD_WEST};
static const Binding PAUSE = {{ACC_KEY_ESCAPE, 'p'}, ACC_PAD_START};

static Controls read_controls(acc_app *app) {
    acc_press jump = host_press(app, JUMP);
    return (Controls){.run = host_is_down(app, RIGHT) - host_is_down(app, LEFT),
                      .jump_held = jump.held,
                      .jump = jump.went_down,
                      .strike = host_press(app, STRIKE).went_down,
                      .confirm = jump.went_down || acc_app_key(app, ACC_KEY_ENTER).went_down,
                      .pause = host_press(app, PAUSE).went_down,
                      .menu = host_press(app, DOWN).went_down - host_press(app, UP).went_down};
}

/* The player can still pause, and use the menu. */
static Controls autoplay(const Game *game, Controls player) {
    const Loaded *loaded = &game->host.loaded;
    if (player.pause || acc_alive(&loaded->overlay, game->quest.menu))
        return player;
    return pilot(&game->quest, &loaded->world, &loaded->overlay);
}

static const CueSound sounds[] = {
    {CUE_tap, VOICE_HAT},   {CUE_swish, VOICE_SNARE}, {CUE_thud, VOICE_KICK},
    {CUE_boom, VOICE_BOOM}, {CUE_chime, VOICE_BELL},  {CUE_note, VOICE_LEAD},
};

static void show_title(Game *game) {
    const char *title = acc_alive(&game->host.loaded.overlay, game->quest.menu) ? "Foxfire: paused"
                        : game->quest.phase == TITLE ? "Foxfire: press Enter"
                        : game->quest.phase == WON   ? "Foxfire: good morning"
                                                     : "Foxfire: night";
    if (title != game->title)
        acc_app_set_title(game->host.app, title);
    game->title = title;
}

static void enter(acc_app *app, void *context) {
    (void)app;
    Game *game = context;
    quest_start(&game->quest, host_empty_world(&game->host), &game->host.loaded.overlay);
}

static void update(acc_app *app, void *context) {
    Game *game = context;
    acc_world *level = &game->host.loaded.world, *overlay = &game->host.loaded.overlay;
    if (game->quest.phase == STARTING_OVER)
        enter(app, game);

    bool has_gamepad = acc_app_pad(app, ACC_ANY_PAD).plugged.held;
    acc_set_global(level, GLOBAL_gamepad, has_gamepad);
    acc_set_global(overlay, GLOBAL_gamepad, has_gamepad);
    Controls controls = read_controls(app);
    quest_turn(&game->quest, level, overlay,
               game->host.autoplay ? autoplay(game, controls) : controls);

    if (game->quest.turn == 0) /* or its cues are still those of an earlier turn */
        host_play_cues(&game->host, level, sounds, sizeof sounds / sizeof *sounds);
    host_play_cues(&game->host, overlay, sounds, sizeof sounds / sizeof *sounds);
    show_title(game);
    if (game->quest.phase == QUITTING)
        acc_app_quit(app);
}

/* This runs at the display's rate, and shows each world part of the way through its last step. */
static void draw(acc_app *app, void *context) {
    Game *game = context;
    Loaded *loaded = &game->host.loaded;
    float fraction = acc_app_fraction(app);
    float level_fraction = quest_level_fraction(&game->quest, fraction);

    acc_point offsets[ACC_LAYERS];
    acc_view view = camera_view(&game->quest.camera, &loaded->world, level_fraction, offsets);
    acc_app_clear(app, 0xff000000);
    acc_app_draw(app, loaded->art, acc_blend_steps(&loaded->world, level_fraction), &view);
    acc_app_draw(app, loaded->art, acc_blend_steps(&loaded->overlay, fraction),
                 &(acc_view){.zoom = ZOOM});
}

acc_state game_state(Game *game) {
    game->host.setup = (HostSetup){
        .name = "platformer",
        .help =
            "Foxfire, a platformer. Enter starts, the arrows or A and D run, Space or Z jumps,\n"
            "X or J strikes, and Escape pauses. On a gamepad, A jumps and X strikes.",
        .window = {.title = "Foxfire",
                   .width = WIDTH * ZOOM,
                   .height = HEIGHT * ZOOM,
                   .fixed_size = true},
    };
    return (acc_state){
        .context = game, .enter = enter, .update = update, .draw = draw, .finish = host_reload};
}
