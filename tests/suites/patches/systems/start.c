#include "after/systems/start.h"

static inline void after_start(const after_start_ctx *ctx) {
    ctx->res.tally->starts++;
}
