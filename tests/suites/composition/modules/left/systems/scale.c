#include "left/systems/scale.h"

static inline void left_scale(const left_scale_ctx *ctx) {
    ctx->res.count->value *= 2;
}
