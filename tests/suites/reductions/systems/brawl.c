#include "game/systems/brawl.h"

static inline void game_brawl(const game_brawl_ctx *ctx, game_brawl_row row) {
    game_Wound_taken_sum(ctx->sum.wound.taken, row.source->who, 1);
    row.wound->seen = row.wound->taken;
    row.wound->taken = 100;
}
