#include "game/systems/Box_on_remove.h"

#include "bridge.h"

static inline void game_Box_on_remove(const game_Box_on_remove_ctx *ctx, weft_entity entity, const game_Box *value) {
    (void)entity;
    free_box(ctx->res.physics->space, value->shape);
}
