#include "game/systems/follow_balls.h"

static inline void game_follow_balls(const game_follow_balls_ctx *ctx, game_follow_balls_row row) {
    row.position->at = engine_position(ctx->res.physics->engine, row.ball->handle);
}
