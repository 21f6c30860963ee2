#include "game/systems/nudge.h"

static inline void game_nudge(const game_nudge_ctx *ctx, game_nudge_row row) {
    game_Source_slot_sum(ctx->sum.source.slot, row.source->who, row.source->amount > 0);
}
