#include "after/systems/explore.h"

static inline void after_explore(const after_explore_ctx *ctx) {
    ctx->res.tally->frames++;
}
