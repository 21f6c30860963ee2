#include "game/systems/draw.h"

static inline void game_draw(const game_draw_ctx *ctx) {
    weft_string_append(ctx->heap, &ctx->res.log->text, "draw ");
}
