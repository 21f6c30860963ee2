#include "game/systems/Boss_on_insert.h"

static inline void game_Boss_on_insert(const game_Boss_on_insert_ctx *ctx, game_Boss *value) {
    (void)value;
    weft_string_append(ctx->heap, &ctx->res.log->text, "crown ");
}
