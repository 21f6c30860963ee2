#include "game/systems/Body_on_unload.h"

static inline void game_Body_on_unload(const game_Body_on_unload_ctx *ctx, weft_entity entity, const game_Body *value) {
    (void)entity;
    engine_expect(ctx->res.space->object->alive);
    engine_free('b', value->object);
}
