#include "game/systems/mix.h"

static inline void game_mix(const game_mix_ctx *ctx) {
    ctx->local->volume = 1;
}
