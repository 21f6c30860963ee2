#include "keep/systems/crown.h"

static inline void keep_crown(const keep_crown_ctx *ctx) {
    ctx->res.game->sum += 1000;
}
