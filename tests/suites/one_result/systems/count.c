#include "game/systems/count.h"

void game_count(const game_count_ctx *ctx) {
    ctx->res.seen->births += ctx->events.created.count;
    ctx->res.seen->pings += ctx->events.ping.count;
}
