#include "game/systems/listen.h"

void game_listen(const game_listen_ctx *ctx) {
    (void)ctx;
}
