#include "game/systems/greet.h"

static inline void game_greet(const game_greet_ctx *ctx, game_greet_row row) {
    (void)row;
    game_Totals_greeted_sum(ctx->sum.totals.greeted, 1);
}
