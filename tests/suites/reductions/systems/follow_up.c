#include "game/systems/follow_up.h"

static inline void game_follow_up(const game_follow_up_ctx *ctx, game_follow_up_row row) {
    (void)row;
    game_Wound_taken_sum(ctx->opening.sum.wound.taken, (weft_entity){1, 1}, ctx->opening.amount);
    game_Total_value_sum(ctx->opening.sum.total.value, ctx->opening.amount);
}
