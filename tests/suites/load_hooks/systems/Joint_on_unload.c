#include "game/systems/Joint_on_unload.h"

static inline void game_Joint_on_unload(const game_Joint_on_unload_ctx *ctx, weft_entity entity,
                                        const game_Joint *value) {
    (void)entity;
    const game_Body *body = game_Body_lookup_pointer(ctx->lookup.body, value->to);
    engine_expect(!body || body->object->alive);
    engine_free('j', value->object);
}
