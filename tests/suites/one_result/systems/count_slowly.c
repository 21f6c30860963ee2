#include "game/systems/count_slowly.h"

void game_count_slowly(const game_count_slowly_ctx *ctx) {
    ctx->res.seen->slow_births += ctx->events.created.count;
    ctx->res.seen->slow_pings += ctx->events.ping.count;
}
