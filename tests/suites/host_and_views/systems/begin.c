#include "game/systems/begin.h"

static inline void game_begin(const game_begin_ctx *ctx) {
    ctx->local->units = ctx->current_schedule ? game_Unit_count(ctx->view) : 0;
}
