#include "game/systems/throw_ball.h"

static inline void game_throw_ball(const game_throw_ball_ctx *ctx) {
    game_Ball ball = game_Ball_default();
    game_Ball_queue_spawn(ctx->spawn.ball, &ball);
}
