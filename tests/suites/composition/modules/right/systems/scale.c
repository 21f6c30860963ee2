#include "right/systems/scale.h"

static inline void right_scale(const right_scale_ctx *ctx) {
    ctx->res.count->value *= 5;
}
