#include "game/systems/first.h"

#include "shared.h"

static inline void game_first(const game_first_ctx *ctx) {
    call_action(0, &ctx->handles);
}
