#include "game/systems/exit_level.h"

#include "../script.h"

static inline void game_exit_level(const game_exit_level_ctx *ctx) {
    note("-level(%s, %zu)", game_Screen_name(ctx->state.screen), game_exit_level_wolves_count(ctx));
}
