#include "game/systems/Follower_on_add.h"

static inline void game_Follower_on_add(const game_Follower_on_add_ctx *ctx, weft_entity entity, game_Follower *value) {
    (void)entity;
    value->knew_leader = weft_name(ctx->entities, value->leader) != NULL;
    ctx->res.tally->added++;
}
