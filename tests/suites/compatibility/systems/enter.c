#include "game/systems/enter.h"

static inline void game_enter(const game_enter_ctx *ctx) {
    weft_string_append(ctx->heap, &ctx->res.log->text, "enter ");
}
