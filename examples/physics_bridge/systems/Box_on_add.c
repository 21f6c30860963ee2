#include "game/systems/Box_on_add.h"

#include "bridge.h"

static inline void game_Box_on_add(const game_Box_on_add_ctx *ctx, weft_entity entity, game_Box *value) {
    value->shape = build_box(ctx->res.physics->space, value, game_Motion_lookup_pointer(ctx->lookup.motion, entity));
}
