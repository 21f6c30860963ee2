#include "game/systems/score.h"

static inline void game_score(const game_score_ctx *ctx) {
    ctx->res.score->points++;
}
