#include "before/systems/tick.h"

static inline void before_tick(const before_tick_ctx *ctx) {
    ctx->local->runs++;
}
