#include "game/systems/direct.h"

#include "../script.h"

static inline void game_direct(const game_direct_ctx *ctx) {
    if (script.direct) {
        script.direct(ctx->world);
    }
}
