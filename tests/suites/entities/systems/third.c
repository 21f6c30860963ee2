#include "game/systems/third.h"

#include "shared.h"

static inline void game_third(const game_third_ctx *ctx) {
    call_action(2, &ctx->handles);
}
