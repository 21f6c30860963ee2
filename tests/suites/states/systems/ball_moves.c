#include "game/systems/ball_moves.h"

static inline bool game_ball_moves(const game_ball_moves_ctx *ctx) {
    return ctx->state.ball != GAME_BALL_STILL;
}
