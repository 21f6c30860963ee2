#include "game/systems/rage.h"

static inline void game_rage(const game_rage_ctx *ctx) {
    ctx->res.tally->sum += 2000;
}
