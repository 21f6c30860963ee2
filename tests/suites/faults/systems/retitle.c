#include "game/systems/retitle.h"

static inline void game_retitle(const game_retitle_ctx *ctx) {
    game_string_list_push(ctx->heap, &ctx->res.story->chapters, ctx->res.story->title);
}
