#include "game/systems/watch_ball.h"

static inline void game_watch_ball(const game_watch_ball_ctx *ctx) {
    (void)ctx;
}
