#include "mixed/systems/is_built.h"

static inline bool mixed_is_built(const mixed_is_built_ctx *ctx) {
    return ctx->res.tally->built;
}
