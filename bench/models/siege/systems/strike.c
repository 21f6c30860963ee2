#include "game/systems/strike.h"

static inline void game_strike(const game_strike_ctx *ctx, game_strike_row row) {
    game_Strength strength = {0};
    game_Strength_lookup(ctx->lookup.strength, row.member->leader, &strength);
    int32_t damage = 1 + (int32_t)((row.identity->number + (uint32_t)ctx->time.tick) % 4) + (strength.total >> 10);
    game_Health_points_sum(ctx->sum.health.points, row.target->who, -damage);
}
