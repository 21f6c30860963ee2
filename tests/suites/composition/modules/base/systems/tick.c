#include "base/systems/tick.h"

static inline void base_tick(const base_tick_ctx *ctx) {
    ctx->res.count->value++;
}
