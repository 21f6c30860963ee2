#include "game/systems/copy_count.h"

static inline void game_copy_count(const game_copy_count_ctx *ctx) {
    ctx->local->units = game_Unit_count(ctx->main.view);
}
