#include "game/systems/add_whole.h"

static inline void game_add_whole(const game_add_whole_ctx *ctx, game_add_whole_row row) {
    /* The system and its param take turns, and the field stays as it was until the system ends. */
    bool own = row.source->slot % 2 == 0;
    float amount = ctx->res.total->value == 1 ? row.source->amount : 0;
    game_Total_value_sum(own ? ctx->sum.total.value : ctx->adding.sum.total.value, amount);
}
