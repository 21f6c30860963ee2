#include "after/systems/greet.h"

static inline void after_greet(const after_greet_ctx *ctx) {
    ctx->res.seen->fresh = (uint32_t)after_greet_fresh_count(ctx);
    ctx->res.seen->overheard = (uint32_t)ctx->events.bang.count;
}
