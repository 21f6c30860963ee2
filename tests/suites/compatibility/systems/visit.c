#include "game/systems/visit.h"

static inline void game_visit(const game_visit_ctx *ctx) {
    ctx->res.visits->count++;
    ctx->res.visits->last_dt = ctx->time.dt;
}
