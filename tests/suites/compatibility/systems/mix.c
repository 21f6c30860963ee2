#include "game/systems/mix.h"

static inline void game_mix(const game_mix_ctx *ctx) {
    weft_string_append(ctx->heap, &ctx->res.log->text, "mix ");
}
