#include "game/systems/keep_time.h"

static inline void game_keep_time(const game_keep_time_ctx *ctx) {
    ctx->res.clock->seconds += ctx->time.dt;
    ctx->res.clock->report_due = (ctx->time.frame + 1) % 60 == 0;
}
