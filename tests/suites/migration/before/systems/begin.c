#include "before/systems/begin.h"

static inline void before_begin(const before_begin_ctx *ctx) {
    ctx->res.flow->volume = 0.5F;
}
