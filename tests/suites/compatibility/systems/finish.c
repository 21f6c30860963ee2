#include "game/systems/finish.h"

static inline void game_finish(const game_finish_ctx *ctx) {
    weft_string_append(ctx->heap, &ctx->res.log->text, "finish ");
}
