#include "game/systems/step_clock.h"

#include "journal.h"

static inline void game_step_clock(const game_step_clock_ctx *ctx) {
    note("step(%g,%g,%d)", (double)ctx->time.dt, ctx->time.elapsed, (int)ctx->time.tick);
}
