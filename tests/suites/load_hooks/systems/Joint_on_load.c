#include "game/systems/Joint_on_load.h"

static inline void game_Joint_on_load(const game_Joint_on_load_ctx *ctx, weft_entity entity, game_Joint *value) {
    (void)entity;
    const game_Body *body = game_Body_lookup_pointer(ctx->lookup.body, value->to);
    engine_expect(!value->object && (!body || body->object->alive));
    value->object = engine_make('J');
}
