#include "game/systems/inherit.h"

static inline void game_inherit(const game_inherit_ctx *ctx, game_inherit_row row) {
    game_Total above = {0};
    game_Total_lookup(ctx->lookup.total, weft_parent(ctx->entities, row.entity), &above);
    row.total->sum = above.sum + 1;
}
