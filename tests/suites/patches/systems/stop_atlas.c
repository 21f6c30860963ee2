#include "after/systems/stop_atlas.h"

static inline void after_stop_atlas(const after_stop_atlas_ctx *ctx) {
    ctx->res.tally->stops++;
}
