#include "game/systems/watch_display.h"

void game_watch_display(const game_watch_display_ctx *ctx) {
    ctx->res.seen->displays++;
}
