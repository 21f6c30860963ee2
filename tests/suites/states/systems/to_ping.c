#include "game/systems/to_ping.h"

#include "../script.h"

static inline void game_to_ping(const game_to_ping_ctx *ctx) {
    if (script.rally) {
        game_Ball_queue_enter(ctx->enter.ball, GAME_BALL_PING);
    }
}
