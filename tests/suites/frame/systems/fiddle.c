#include "game/systems/fiddle.h"

static inline void game_fiddle(const game_fiddle_ctx *ctx) {
    ctx->res.settings->audio.volume = 0;
    ctx->res.settings->audio.volume = 0.5F;
    ctx->res.settings->gamma += 1;
}
