#include "game/systems/Boss_on_remove.h"

static inline void game_Boss_on_remove(const game_Boss_on_remove_ctx *ctx, const game_Boss *value) {
    (void)value;
    weft_string_append(ctx->heap, &ctx->res.log->text, "topple ");
}
