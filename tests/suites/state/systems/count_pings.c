#include "game/systems/count_pings.h"

static inline void game_count_pings(const game_count_pings_ctx *ctx) {
    ctx->res.tally->pings += (uint32_t)ctx->events.ping.count;
}
