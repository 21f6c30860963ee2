#include "game/systems/dismiss.h"

static inline void game_dismiss(const game_dismiss_ctx *ctx) {
    weft_queue_destroy(ctx->destroy, ctx->res.script->target);
    game_Shield_queue_add(ctx->add.shield, ctx->res.script->target, (game_Shield){9});
    weft_queue_destroy(ctx->destroy, ctx->res.script->target);
}
