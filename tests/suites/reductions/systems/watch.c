#include "game/systems/watch.h"

static inline void game_watch(const game_watch_ctx *ctx) {
    game_Seen_changed_sum(ctx->sum.seen.changed, (uint32_t)game_watch_changed_count(ctx));
    game_Seen_before_max(ctx->max.seen.before, (float)ctx->res.seen->changed);
}
