#include "game/systems/shuffle.h"

static inline void game_shuffle(const game_shuffle_ctx *ctx) {
    weft_string_append(ctx->heap, &ctx->res.log->text, "shuffle ");
}
