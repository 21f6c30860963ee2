#include "game/systems/crowded.h"

static inline bool game_crowded(const game_crowded_ctx *ctx) {
    return game_crowded_raiders_count(ctx) >= 2 && game_Enemy_lookup(ctx->lookup.enemy, ctx->res.script->target);
}
