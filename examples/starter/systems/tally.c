#include "game/systems/tally.h"

static inline void game_tally(const game_tally_ctx *ctx) {
    ctx->res.statistics->blows += (uint32_t)ctx->events.hit.count;
    ctx->res.statistics->slain += (uint32_t)ctx->events.slain.count;
}
