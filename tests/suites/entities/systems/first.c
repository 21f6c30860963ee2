#include "game/systems/first.h"

#include "stage.h"

static inline void game_first(const game_first_ctx *ctx) {
    perform(0, &ctx->hands);
}
