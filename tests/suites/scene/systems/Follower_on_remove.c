#include "game/systems/Follower_on_remove.h"

static inline void game_Follower_on_remove(const game_Follower_on_remove_ctx *ctx, weft_entity entity,
                                           const game_Follower *value) {
    (void)entity;
    (void)value;
    ctx->res.tally->removed++;
}
