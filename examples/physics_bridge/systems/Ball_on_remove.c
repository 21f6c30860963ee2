#include "game/systems/Ball_on_remove.h"

static inline void game_Ball_on_remove(const game_Ball_on_remove_ctx *ctx, weft_entity entity, const game_Ball *value) {
    (void)entity;
    engine_remove(ctx->res.physics->engine, value->handle);
}
