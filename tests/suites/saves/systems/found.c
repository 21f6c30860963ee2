#include "keep/systems/found.h"

static inline void keep_found(const keep_found_ctx *ctx) {
    ctx->res.game->sum += 300000;
}
