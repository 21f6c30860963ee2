#include "game/systems/draw.h"

static inline void game_draw(const game_draw_ctx *ctx) {
    ctx->res.tally->sum += 1;
}
