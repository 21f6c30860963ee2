#include "game/systems/Quad_on_add.h"

void game_Quad_on_add(const game_Quad_on_add_ctx *ctx, weft_entity entity, game_Quad *value) {
    (void)entity;
    for (int i = 0; value->depth != 0 && i < 4; i++) {
        game_Quarter_queue_spawn(ctx->spawn.quarter, &(game_Quarter){.quad.depth = value->depth - 1});
    }
}
