#include "game/systems/Spy_on_remove.h"

static inline void game_Spy_on_remove(const game_Spy_on_remove_ctx *ctx, weft_entity entity, const game_Spy *value) {
    (void)entity;
    (void)value;
    weft_string_append(ctx->heap, &ctx->res.log->text, "remove ");
}
