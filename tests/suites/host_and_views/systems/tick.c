#include "game/systems/tick.h"

static inline void game_tick(const game_tick_ctx *ctx) {
    ctx->local->runs++;
    ctx->local->dt = ctx->time.dt;
    ctx->rig.counter.local->runs += 2;
}
