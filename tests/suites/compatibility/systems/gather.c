#include "game/systems/gather.h"

static inline void game_gather(const game_gather_ctx *ctx) {
    game_Health health = {0};
    game_Health_lookup(ctx->main.lookup.health, ctx->main.res.script->target, &health);
    size_t digits = game_gather_foes_count(ctx) * 10 + weft_count(ctx->main.entities);
    ctx->res.script->answer = health.points * 100 + (int64_t)digits;
}
