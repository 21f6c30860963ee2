#include "game/systems/deal.h"

static inline void game_deal(const game_deal_ctx *ctx, game_deal_row row) {
    game_i32_list16_push(&ctx->res.seen->ids, row.card->id);
    row.card->id = -row.card->id;
}
