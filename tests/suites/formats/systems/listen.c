#include "fort/systems/listen.h"

static inline void fort_listen(const fort_listen_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.howl.count; i++) {
        ctx->res.tally->howls += ctx->events.howl.items[i].volume;
    }
    ctx->res.score->points++;
    ctx->local->runs++;
    ctx->counter.local->turns++;
}
