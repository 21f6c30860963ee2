#include "arena/systems/settle_shake.h"

#include "weft_math_scalar.h"

static inline void arena_settle_shake(const arena_settle_shake_ctx *ctx) {
    ctx->res.session->shake = weft_max(0, ctx->res.session->shake - 2 * ctx->time.dt);
}
