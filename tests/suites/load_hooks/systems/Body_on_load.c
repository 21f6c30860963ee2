#include "game/systems/Body_on_load.h"

static inline void game_Body_on_load(const game_Body_on_load_ctx *ctx, weft_entity entity, game_Body *value) {
    (void)entity;
    engine_expect(!value->object && ctx->res.space->object->alive);
    value->object = engine_make('B');
}
