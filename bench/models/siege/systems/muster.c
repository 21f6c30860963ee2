#include "game/systems/muster.h"

static inline void game_muster(const game_muster_ctx *ctx, game_muster_row row) {
    game_Strength_total_sum(ctx->sum.strength.total, row.member->leader, row.health->points);
}
