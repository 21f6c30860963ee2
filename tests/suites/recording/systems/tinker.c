#include "game/systems/tinker.h"

static inline void game_tinker(const game_tinker_ctx *ctx) {
    ctx->res.tally->tools += 1 + (uint32_t)ctx->time.dt;
}
