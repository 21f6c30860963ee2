#include "game/systems/Follower_on_acquire.h"

static inline void game_Follower_on_acquire(const game_Follower_on_acquire_ctx *ctx, weft_entity entity,
                                            game_Follower *value) {
    (void)entity;
    (void)value;
    ctx->res.tally->acquired++;
}
