#include "game/systems/weigh.h"

static inline void game_weigh(const game_weigh_ctx *ctx, game_weigh_row row) {
    game_Census_energy_sum(ctx->sum.census.energy, (uint32_t)row.energy->value);
}
