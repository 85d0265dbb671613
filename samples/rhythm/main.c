/* A five-lane rhythm game. These are its four screens: song select, loading, play and result. */
#include "../common/host.h"
#include "assets.h"
#include "play.h"

#include <SDL.h>
#include <stdio.h>

enum { MAX_SONGS = 99, LOADING_FRAMES = 45, AUTOPLAY_PATIENCE = 200 };

static const Binding LEFT = {{ACC_KEY_LEFT}, ACC_PAD_LEFT};
static const Binding RIGHT = {{ACC_KEY_RIGHT}, ACC_PAD_RIGHT};
static const Binding GO_ON = {{ACC_KEY_ENTER}, ACC_PAD_START};
static const Binding BACK = {{ACC_KEY_ESCAPE}, ACC_PAD_BACK};

typedef enum Screen { SELECT, LOADING, PLAY, RESULT } Screen;

typedef struct Game {
    Host host;
    int song, song_count; /* songs/1.txt and on */
    bool readable;        /* whether `chart` holds that song */
    int frames;           /* since this screen was entered */
    acc_object look;      /* of a screen other than play */
    Chart chart;
    Play play;
} Game;

static acc_state state_of(Game *game, Screen screen);

static void go_to(Game *game, Screen screen) {
    acc_state next = state_of(game, screen);
    acc_app_switch(game->host.app, &next);
}

static bool went_down(const Game *game, Binding binding) {
    return host_press(game->host.app, binding).went_down;
}

static bool wants_to_go_on(const Game *game) {
    return went_down(game, GO_ON) || (game->host.autoplay && game->frames == AUTOPLAY_PATIENCE);
}

/* False if there is no such file. A mistake in the file is printed, and clears `readable`. */
static bool read_song(Game *game, int song) {
    char path[sizeof game->host.folder + 32];
    snprintf(path, sizeof path, "%s/songs/%d.txt", game->host.folder, song + 1);
    size_t size;
    void *bytes = SDL_LoadFile(path, &size);
    ChartError error;
    game->readable = bytes && chart_read(&game->chart, bytes, size, &error);
    if (bytes && !game->readable)
        fprintf(stderr, "%s:%lu: error: %s\n", path, (unsigned long)error.line, error.text);
    SDL_free(bytes);
    return bytes;
}

static void set(Game *game, uint32_t input, double value) {
    acc_set_input(&game->host.loaded.world, game->look, input, value);
}

static void begin(Game *game, uint32_t event, const char *caption) {
    game->frames = 0;
    game->look = acc_start(host_empty_world(&game->host), event, 0, 0);
    acc_app_set_title(game->host.app, caption);
}

static const char *title_of(const Game *game) {
    return game->readable ? game->chart.title : "UNREADABLE CHART";
}

static void step(Game *game) {
    game->frames++;
    acc_step(&game->host.loaded.world);
}

static void choose(Game *game, int song) {
    game->song = game->song_count ? (song + game->song_count) % game->song_count : 0;
    read_song(game, game->song);
    set(game, INPUT_song, game->song);
    set(game, INPUT_level, game->chart.level);
    acc_set_global(&game->host.loaded.world, GLOBAL_tempo, game->chart.tempo);
}

static void enter_select(acc_app *app, void *context) {
    (void)app;
    Game *game = context;
    char titles[MAX_SONGS * (MAX_TITLE + 1) + 1] = "";
    int size = 0;
    for (game->song_count = 0; game->song_count < MAX_SONGS && read_song(game, game->song_count);
         game->song_count++)
        size += snprintf(titles + size, sizeof titles - (size_t)size, "%s\n", title_of(game));
    if (game->song_count == 0)
        fprintf(stderr, "%s/songs/1.txt: error: cannot be read\n", game->host.folder);
    begin(game, EVENT_Select, "Neon Keys: choose a song");
    acc_set_text(&game->host.loaded.world, game->look, INPUT_titles, size ? titles : "NO SONGS");
    choose(game, game->song);
}

static void update_select(acc_app *app, void *context) {
    Game *game = context;
    int turn = went_down(game, RIGHT) - went_down(game, LEFT);
    if (turn) {
        choose(game, game->song + turn);
        speaker_play(game->host.speaker, first_sound(game->song % LANES));
    }
    if (wants_to_go_on(game))
        go_to(game, LOADING);
    if (went_down(game, BACK))
        acc_app_quit(app);
    step(game);
}

/* The chart is read afresh, so that an edit to it needs no restart. */
static void enter_loading(acc_app *app, void *context) {
    (void)app;
    Game *game = context;
    read_song(game, game->song);
    begin(game, EVENT_Loading, "Neon Keys: loading");
    acc_set_global_text(&game->host.loaded.world, GLOBAL_title, title_of(game));
}

static void update_loading(acc_app *app, void *context) {
    (void)app;
    Game *game = context;
    acc_set_global(&game->host.loaded.world, GLOBAL_progress,
                   game->frames / (double)LOADING_FRAMES);
    if (game->frames == LOADING_FRAMES)
        go_to(game, game->readable ? PLAY : SELECT);
    step(game);
}

static void enter_play(acc_app *app, void *context) {
    Game *game = context;
    play_start(&game->play, host_empty_world(&game->host), &game->chart);
    acc_app_set_title(app, game->chart.title);
}

static Buttons read_buttons(acc_app *app) {
    static const Binding lanes[LANES] = {{{'d'}, ACC_PAD_LEFT_TRIGGER},
                                         {{'f'}, ACC_PAD_LEFT_SHOULDER},
                                         {{ACC_KEY_SPACE}, ACC_PAD_SOUTH},
                                         {{'j'}, ACC_PAD_RIGHT_SHOULDER},
                                         {{'k'}, ACC_PAD_RIGHT_TRIGGER}};
    Buttons buttons = {0};
    for (int lane = 0; lane < LANES; lane++) {
        acc_press key = host_press(app, lanes[lane]);
        buttons.held |= (uint32_t)key.held << lane;
        buttons.pressed |= (uint32_t)key.went_down << lane;
    }
    return buttons;
}

static void update_play(acc_app *app, void *context) {
    Game *game = context;
    Play *play = &game->play;
    Buttons buttons = game->host.autoplay ? play_perfectly(play, &game->chart) : read_buttons(app);
    play_step(play, &game->host.loaded.world, &game->chart, buttons);
    for (uint32_t i = 0; i < play->heard_count; i++)
        speaker_play(game->host.speaker, play->heard[i]);
    if (play_is_over(play, &game->chart) || went_down(game, BACK))
        go_to(game, RESULT);
}

static void enter_result(acc_app *app, void *context) {
    (void)app;
    static const uint32_t inputs[GRADES] = {INPUT_perfects, INPUT_greats, INPUT_goods, INPUT_bads,
                                            INPUT_misses};
    Game *game = context;
    const Play *play = &game->play;
    begin(game, EVENT_Result, "Neon Keys: result");
    for (int grade = 0; grade < GRADES; grade++)
        set(game, inputs[grade], play->counts[grade]);
    play_show_status(play, &game->host.loaded.world, &game->chart);
    set(game, INPUT_accuracy, play_accuracy(play, &game->chart));
}

static void update_result(acc_app *app, void *context) {
    (void)app;
    Game *game = context;
    if (wants_to_go_on(game) || went_down(game, BACK)) {
        game->song += game->host.autoplay;
        go_to(game, SELECT);
    }
    step(game);
}

static acc_state state_of(Game *game, Screen screen) {
    static const acc_state states[] = {
        [SELECT] = {.enter = enter_select, .update = update_select},
        [LOADING] = {.enter = enter_loading, .update = update_loading},
        [PLAY] = {.enter = enter_play, .update = update_play},
        [RESULT] = {.enter = enter_result, .update = update_result},
    };
    acc_state state = states[screen];
    state.context = game;
    state.draw = host_draw;
    state.finish = host_reload;
    return state;
}

int main(int argc, char **argv) {
    static Game game;
    game.host.setup = (HostSetup){
        .name = "rhythm",
        .help =
            "Neon Keys, a five-lane rhythm game. Left and Right choose a song, Enter starts it,\n"
            "D F Space J K are the lanes, and Escape goes back. On a gamepad, Start starts, and the\n"
            "lanes are the triggers, the shoulder buttons and A.",
        .window = {.title = "Neon Keys", .width = 800, .height = 600, .fixed_size = true},
    };
    acc_state first = state_of(&game, SELECT);
    return host_run(&game.host, argc, argv, &first);
}
