#include "game/systems/strike.h"

static inline void game_strike(const game_strike_ctx *ctx, game_strike_row row) {
    game_Source source = *row.source;
    game_Wound_taken_sum(ctx->sum.wound.taken, source.who, source.amount);
    game_Wound_taken_sum(ctx->sum.wound.taken, source.who, 0.1F);
    game_Wound_hits_sum(ctx->sum.wound.hits, source.who, 7);
    game_Wound_parts_sum(ctx->sum.wound.parts, source.who, source.slot < 200 ? source.slot % 3 : 3, -1);
    game_Wound_least_min(ctx->min.wound.least, source.who, (int64_t)source.slot - 100);
    game_Scars_depths_max(ctx->max.scars.depths, source.who, 1, (uint16_t)source.slot);
}
