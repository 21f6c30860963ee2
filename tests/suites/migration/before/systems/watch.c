#include "before/systems/watch.h"

static inline void before_watch(const before_watch_ctx *ctx) {
    ctx->local->runs++;
    before_Knock_emit(ctx->emit.knock, (before_Knock){-3});
}
