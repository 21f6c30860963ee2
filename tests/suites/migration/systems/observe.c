#include "after/systems/observe.h"

static inline void after_observe(const after_observe_ctx *ctx) {
    ctx->res.seen->runs = ++ctx->local->runs;
    ctx->res.seen->touched = (uint32_t)after_observe_touched_count(ctx);
    for (size_t i = 0; i < ctx->events.bang.count; i++) {
        ctx->res.seen->knocks += ctx->events.bang.items[i].echo + ctx->events.bang.items[i].force;
    }
}
