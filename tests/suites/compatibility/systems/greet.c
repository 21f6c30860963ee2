#include "game/systems/greet.h"

static inline void game_greet(const game_greet_ctx *ctx) {
    weft_string_append(ctx->heap, &ctx->res.log->text, "greet ");
}
