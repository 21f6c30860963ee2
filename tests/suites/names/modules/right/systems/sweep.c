#include "right/systems/sweep.h"

static inline void right_sweep(const right_sweep_ctx *ctx) {
    ctx->local->runs++;
}
