#include "game/systems/tally.h"

static inline void game_tally(const game_tally_ctx *ctx) {
    ctx->local->runs++;
    ctx->res.score->points = (int32_t)((uint32_t)ctx->res.score->points + (uint32_t)ctx->events.hit.count);
}
