#include "game/systems/watch.h"

void game_watch(const game_watch_ctx *ctx) {
    ctx->res.log->births += (uint32_t)ctx->events.created.count;
    WEFT_EACH(game_watch_changed, row, ctx) {
        ctx->res.log->changes++;
    }
}
