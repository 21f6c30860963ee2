#include "game/systems/deal.h"

static inline void game_deal(const game_deal_ctx *ctx) {
    weft_string_append(ctx->heap, &ctx->res.log->text, "deal ");
}
