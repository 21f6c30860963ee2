#include "game/systems/enter_pause.h"

#include "../script.h"

static inline void game_enter_pause(const game_enter_pause_ctx *ctx) {
    note("+running");
    ctx->res.seen->wolves = (uint32_t)game_enter_pause_wolves_count(ctx);
}
