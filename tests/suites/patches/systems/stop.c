#include "after/systems/stop.h"

static inline void after_stop(const after_stop_ctx *ctx) {
    ctx->res.tally->stops++;
}
