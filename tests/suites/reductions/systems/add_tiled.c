#include "game/systems/add_tiled.h"

static inline void game_add_tiled(const game_add_tiled_ctx *ctx, game_add_tiled_row row) {
    game_Total_value_sum(ctx->adding.sum.total.value, row.source->amount);
}
