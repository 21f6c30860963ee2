#include "game/systems/Spy_on_release.h"

static inline void game_Spy_on_release(const game_Spy_on_release_ctx *ctx, weft_entity entity, const game_Spy *value) {
    (void)entity;
    (void)value;
    weft_string_append(ctx->heap, &ctx->res.log->text, "release ");
}
