#include "game/systems/count_deaths.h"

static inline void game_count_deaths(const game_count_deaths_ctx *ctx) {
    ctx->res.request->deaths += (uint32_t)ctx->events.destroyed.count;
}
