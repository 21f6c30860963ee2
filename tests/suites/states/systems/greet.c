#include "game/systems/greet.h"

#include "../script.h"

static inline void game_greet(const game_greet_ctx *ctx) {
    note("greet(%s, dt %g)", game_Screen_name(ctx->state.screen), (double)ctx->time.dt);
}
