#include "game/systems/listen.h"

static inline void game_listen(const game_listen_ctx *ctx) {
    ctx->local->runs++;
    for (size_t i = 0; i < ctx->events.cheer.count; i++) {
        ctx->res.tally->cheers += ctx->events.cheer.items[i].loudness;
    }
}
