#include "game/systems/Landing_on_add.h"

static inline void game_Landing_on_add(const game_Landing_on_add_ctx *ctx, weft_entity entity, game_Landing *value) {
    weft_transform_World2D placed;
    if (weft_transform_World2D_lookup(ctx->lookup.world2d, entity, &placed)) {
        value->at = placed.pose.position;
    }
}
