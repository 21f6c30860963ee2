#include "game/systems/tick.h"

static inline void game_tick(const game_tick_ctx *ctx) {
    ctx->res.options->speed++;
}
