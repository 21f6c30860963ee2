#include "fort/systems/tinker.h"

static inline void fort_tinker(const fort_tinker_ctx *ctx) {
    ctx->res.tally->tools += 1 + (uint32_t)ctx->time.dt;
}
