#include "after/systems/start_atlas.h"

static inline void after_start_atlas(const after_start_atlas_ctx *ctx) {
    ctx->res.tally->starts++;
}
