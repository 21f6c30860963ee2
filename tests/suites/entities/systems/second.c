#include "game/systems/second.h"

#include "stage.h"

static inline void game_second(const game_second_ctx *ctx) {
    perform(1, &ctx->hands);
}
