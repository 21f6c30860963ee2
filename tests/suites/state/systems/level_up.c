#include "game/systems/level_up.h"

static inline void game_level_up(const game_level_up_ctx *ctx) {
    ctx->res.tally->sum += 1000;
}
