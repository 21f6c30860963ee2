#include "game/systems/third.h"

#include "stage.h"

static inline void game_third(const game_third_ctx *ctx) {
    perform(2, &ctx->hands);
}
