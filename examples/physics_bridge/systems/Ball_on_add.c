#include "game/systems/Ball_on_add.h"

static inline void game_Ball_on_add(const game_Ball_on_add_ctx *ctx, weft_entity entity, game_Ball *value) {
    game_Position position = game_Position_default();
    game_Position_lookup(ctx->lookup.position, entity, &position);
    value->handle = engine_add(ctx->res.physics->engine, position.at, value->launch);
}
