#include "game/systems/Spy_on_enable.h"

static inline void game_Spy_on_enable(const game_Spy_on_enable_ctx *ctx, weft_entity entity, game_Spy *value) {
    (void)entity;
    (void)value;
    weft_string_append(ctx->heap, &ctx->res.log->text, "enable ");
}
