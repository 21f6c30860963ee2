#include "game/systems/visit.h"

static inline void game_visit(const game_visit_ctx *ctx) {
    ctx->res.calls->visited = ++ctx->local->visited[GAME_SIDE / 2 - 1][GAME_SIDE - 1];
}
