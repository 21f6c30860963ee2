#include "game/systems/second.h"

#include "shared.h"

static inline void game_second(const game_second_ctx *ctx) {
    call_action(1, &ctx->handles);
}
