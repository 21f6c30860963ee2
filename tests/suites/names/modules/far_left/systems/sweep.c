#include "far_left/systems/sweep.h"

static inline void far_left_sweep(const far_left_sweep_ctx *ctx) {
    ctx->local->runs++;
}
