#include "game/systems/tick.h"

static inline void game_tick(const game_tick_ctx *ctx) {
    game_tick_local *local = ctx->local;
    ctx->res.script->answer = ++local->runs * 100 + (int64_t)ctx->events.hit.count;
}
