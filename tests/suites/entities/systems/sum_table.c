#include "game/systems/sum_table.h"

/* Adds two to the previous row's sum, if it sees both that row's write and its own. */
static inline void game_sum_table(const game_sum_table_ctx *ctx, game_sum_table_row row) {
    game_Total found = {0};
    game_Total_lookup(ctx->lookup.total, row.total->previous, &found);
    row.total->sum = found.sum + 1;
    game_Total_lookup(ctx->lookup.total, row.entity, &found);
    row.total->sum = found.sum + 1;
}
