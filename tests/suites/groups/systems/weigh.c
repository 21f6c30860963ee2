#include "game/systems/weigh.h"

static inline void game_weigh(const game_weigh_ctx *ctx, game_weigh_row row) {
    game_Digest_health_sum(ctx->sum.digest.health, row.health->points);
}
