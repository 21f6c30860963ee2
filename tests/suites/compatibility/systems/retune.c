#include "game/systems/retune.h"

static inline void game_retune(const game_retune_ctx *ctx) {
    weft_string_append(ctx->heap, &ctx->res.log->text, "retune ");
}
