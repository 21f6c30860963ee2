#include "game/systems/open_market.h"

static inline void game_open_market(const game_open_market_ctx *ctx) {
    game_Pedlar_queue_spawn(ctx->spawn.pedlar, NULL);
}
