/* Foxfire, a platformer. Start reading at quest.h. */
#include "game.h"

int main(int argc, char **argv) {
    static Game game;
    acc_state state = game_state(&game);
    return host_run(&game.host, argc, argv, &state);
}
