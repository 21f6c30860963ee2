#include "game/systems/count.h"

static inline void game_count(const game_count_ctx *ctx, game_count_row row) {
    game_Source source = *row.source;
    game_Census_wide_sum(ctx->sum.census.wide, (double)source.amount / 3);
    game_Census_count_sum(ctx->sum.census.count, 1);
    game_Census_bins_sum(ctx->sum.census.bins, source.slot % 2, source.slot % 4, source.amount);
    game_Census_grid_sum(ctx->sum.census.grid, source.slot, source.amount);
    game_Census_cells_mass_sum(ctx->sum.census.cells.mass, source.slot / 2, source.amount);
    game_Census_cells_claim_min(ctx->min.census.cells.claim, source.slot / 2, row.entity.index);
    game_Census_low_min(ctx->min.census.low, source.amount);
    game_Census_high_max(ctx->max.census.high, (double)source.amount);
    game_Bonus_points_sum(ctx->sum.bonus.points, 2);
    game_Bonus_many_sum(ctx->sum.bonus.many, source.slot % 100, 1);
}
