#include "game/systems/ring.h"

static inline void game_ring(const game_ring_ctx *ctx) {
    ctx->res.space->gravity +=
        (float)(++ctx->local->turn + ctx->events.key.count + ctx->events.rang.count + game_ring_heavier_count(ctx));
    game_Rang_emit(ctx->emit.rang);
}
