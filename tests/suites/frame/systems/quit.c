#include "game/systems/quit.h"

static inline void game_quit(const game_quit_ctx *ctx) {
    if (ctx->time.frame == ctx->res.script->exit_at) {
        weft_queue_exit(ctx->exit, 7);
        weft_queue_exit(ctx->exit, 8);
    }
}
