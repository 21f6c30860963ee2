#include "game/systems/scout.h"

static inline void game_scout(const game_scout_ctx *ctx) {
    weft_string_append(ctx->heap, &ctx->camera.local->log, "look ");
    ctx->res.seen->other = ctx->camera.frame;
    ctx->res.seen->log_length = ctx->camera.local->log.length;
}
