#include "game/systems/listen.h"

static inline void game_listen(const game_listen_ctx *ctx) {
    ctx->res.seen->heard += (uint32_t)ctx->events.howl.count;
    ctx->res.seen->deaths += (uint32_t)ctx->events.destroyed.count;
}
