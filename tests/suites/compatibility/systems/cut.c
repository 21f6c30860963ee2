#include "game/systems/cut.h"

static inline void game_cut(const game_cut_ctx *ctx) {
    weft_string_append(ctx->heap, &ctx->res.log->text, "cut ");
}
